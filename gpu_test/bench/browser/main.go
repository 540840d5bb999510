//go:build js && !glint_cpu

// Browser measures how long it takes to record and submit 10,000 draws that alternate
// between two bind groups, beside two peers: the same calls written in JavaScript, and made
// one by one through syscall/js. Run it with
//
//	GOOS=js GOARCH=wasm go run -exec "glintweb exec" ./gpu_test/bench/browser
package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"log"
	"slices"
	"syscall/js"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// Each draw has a pixel of its own. A row is 256 bytes, as a copy of the target needs.
const (
	draws  = 10_000
	width  = 64
	height = draws/width + 1
)

// The first rounds are not timed, since the browser optimizes only code that has been hot.
const warmUps, rounds = 10, 25

// A draw gives the pixel of its first instance the color of its bind group.
var source = fmt.Sprintf(`
@group(0) @binding(0) var<uniform> color: u32;
@vertex fn vertex(@builtin(instance_index) i: u32) -> @builtin(position) vec4f {
  let pixel = vec2f(vec2(i %% %[1]d, i / %[1]d)) + 0.5;
  return vec4f(pixel / vec2(%[1]d, %[2]d) * vec2(2, -2) + vec2(-1, 1), 0, 1);
}
@fragment fn fragment() -> @location(0) vec4f { return unpack4x8unorm(color); }`, width, height)

var colors = [2][]byte{{1, 2, 3, 4}, {5, 6, 7, 8}}

//go:embed peer.js
var peerScript string

// A side draws a frame. It then waits for the GPU and reads the picture, which is not timed.
type side struct {
	name  string
	frame func()
	read  func(pixels []byte)
	times []time.Duration
}

func main() {
	setUp := js.Global().Get("Function").New(peerScript).Invoke()
	peer := await(setUp.Invoke(source, draws, width, height, bytesToJS(colors[0]), bytesToJS(colors[1])))
	read := func(pixels []byte) { js.CopyBytesToGo(pixels, await(peer.Call("read"))) }
	sides := []*side{
		glint(),
		{name: "the same calls in JavaScript", frame: func() { peer.Call("frame") }, read: read},
		{name: "a syscall/js call for each command", frame: func() { callByCall(peer) }, read: read},
	}
	for range warmUps + rounds {
		for _, s := range sides {
			s.measure()
		}
	}
	// The least time is the one that other work has disturbed least.
	ours, ourMedian := sides[0].summary()
	fmt.Println("| 10,000 draws | glint | peer | ratio | ratio of medians |\n|---|---|---|---|---|")
	for _, s := range sides[1:] {
		theirs, theirMedian := s.summary()
		fmt.Printf("| %s | %.2f ms | %.2f ms | %.2f | %.2f |\n", s.name, ours, theirs, ours/theirs, ourMedian/theirMedian)
	}
}

// measure times a frame, and checks its picture.
func (s *side) measure() {
	start := time.Now()
	s.frame()
	s.times = append(s.times, time.Since(start))

	pixels := make([]byte, 4*width*height)
	s.read(pixels)
	for i := range draws {
		if got, want := pixels[4*i:][:4], colors[i%2]; !bytes.Equal(got, want) {
			log.Fatalf("%s: draw %d has left %v, want %v", s.name, i, got, want)
		}
	}
}

// summary returns the least and the median time, in milliseconds.
func (s *side) summary() (least, median float64) {
	times := slices.Sorted(slices.Values(s.times[warmUps:]))
	return times[0].Seconds() * 1000, times[len(times)/2].Seconds() * 1000
}

func glint() *side {
	dev := must(runtime.Open(runtime.Options{Driver: "browser"}))
	target := must(dev.CreateTexture(runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: width, Height: height}, Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureRenderAttachment | gpu.TextureCopySrc,
	}))
	attachments := []runtime.ColorAttachment{{View: must(target.CreateView(runtime.TextureViewDescriptor{}))}}
	stage := runtime.ProgrammableStage{Module: must(shader.Compile("draw.wgsl", source))}
	render := must(dev.CreateRenderPipeline(runtime.RenderPipelineDescriptor{
		Vertex: stage, Fragment: stage, Targets: []gpu.ColorTargetState{{Format: target.Format()}},
		Primitive: gpu.PrimitiveState{Topology: gpu.PointList},
	}))
	var groups [2]*runtime.BindGroup
	for i := range groups {
		color := must(dev.CreateBuffer(runtime.BufferDescriptor{Contents: colors[i], Usage: gpu.BufferUniform}))
		groups[i] = must(dev.CreateBindGroup(runtime.BindGroupDescriptor{
			Layout: render.BindGroupLayout(0), Entries: []runtime.BindGroupEntry{{Buffer: color}},
		}))
	}
	frame := func() {
		encoder := dev.CreateCommandEncoder("")
		pass := encoder.BeginRenderPass(runtime.RenderPassDescriptor{ColorAttachments: attachments})
		pass.SetPipeline(render)
		for i := range draws {
			pass.SetBindGroup(0, groups[i%2])
			pass.Draw(1, 1, 0, uint32(i))
		}
		pass.End()
		check(dev.Submit(must(encoder.Finish())))
	}
	read := func(pixels []byte) { check(target.Read(context.Background(), runtime.TextureRegion{}, pixels)) }
	return &side{name: "glint", frame: frame, read: read}
}

// callByCall is the frame of peer.js, as other Go bindings would make it.
func callByCall(peer js.Value) {
	device := peer.Get("device")
	groups := [2]js.Value{peer.Get("groups").Index(0), peer.Get("groups").Index(1)}
	encoder := device.Call("createCommandEncoder")
	pass := encoder.Call("beginRenderPass", peer.Get("descriptor"))
	pass.Call("setPipeline", peer.Get("pipeline"))
	for i := range draws {
		pass.Call("setBindGroup", 0, groups[i%2])
		pass.Call("draw", 1, 1, 0, i)
	}
	pass.Call("end")
	device.Get("queue").Call("submit", []any{encoder.Call("finish")})
}

func bytesToJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func await(promise js.Value) js.Value {
	settled := make(chan js.Value, 1)
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0]
		return nil
	})
	defer resolve.Release()
	promise.Call("then", resolve)
	return <-settled
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
