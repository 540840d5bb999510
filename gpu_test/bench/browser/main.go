//go:build js && !glint_cpu

// Browser measures how long it takes to record and submit 10,000 draws, each with a bind
// group of its own, beside two peers: the same calls written in JavaScript, and made one
// by one through syscall/js. Run it with
//
//	GOOS=js GOARCH=wasm go run -exec "glintweb exec" ./gpu_test/bench/browser
package main

import (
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

const draws, rounds = 10_000, 40

// The triangles have no area, so that the GPU has nothing to do.
const source = `
@group(0) @binding(0) var<uniform> place: vec4f;
@vertex fn vertex() -> @builtin(position) vec4f { return place; }
@fragment fn fragment() -> @location(0) vec4f { return vec4f(1); }`

//go:embed peer.js
var peerScript string

// A side draws a frame, and waits for the GPU outside of the measured time.
type side struct {
	name        string
	frame, wait func()
}

func main() {
	peer := await(js.Global().Get("Function").New(peerScript).Invoke().Invoke(source, draws))
	wait := func() { await(peer.Get("device").Get("queue").Call("onSubmittedWorkDone")) }
	sides := []side{
		glint(),
		{"the same calls in JavaScript", func() { peer.Call("frame") }, wait},
		{"a syscall/js call for each command", func() { callByCall(peer) }, wait},
	}
	times := make([][]time.Duration, len(sides))
	for range rounds {
		for i, s := range sides {
			start := time.Now()
			s.frame()
			times[i] = append(times[i], time.Since(start))
			s.wait()
		}
	}
	// The least time of each is the one that other work has disturbed least.
	ours := slices.Min(times[0])
	fmt.Println("| 10,000 draws | glint | peer | ratio |\n|---|---|---|---|")
	for i := 1; i < len(sides); i++ {
		theirs := slices.Min(times[i])
		fmt.Printf("| %s | %v | %v | %.2f |\n", sides[i].name, ours.Round(100*time.Microsecond), theirs.Round(100*time.Microsecond), float64(ours)/float64(theirs))
	}
}

func glint() side {
	dev := must(runtime.Open(runtime.Options{Driver: "browser"}))
	target := must(dev.CreateTexture(runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: 1}, Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureRenderAttachment,
	}))
	attachments := []runtime.ColorAttachment{{View: must(target.CreateView(runtime.TextureViewDescriptor{}))}}
	stage := runtime.ProgrammableStage{Module: must(shader.Compile("draw.wgsl", source))}
	render := must(dev.CreateRenderPipeline(runtime.RenderPipelineDescriptor{
		Vertex: stage, Fragment: stage, Targets: []gpu.ColorTargetState{{Format: target.Format()}},
	}))
	var groups [2]*runtime.BindGroup
	for i := range groups {
		place := must(dev.CreateBuffer(runtime.BufferDescriptor{Size: 16, Usage: gpu.BufferUniform}))
		groups[i] = must(dev.CreateBindGroup(runtime.BindGroupDescriptor{
			Layout: render.BindGroupLayout(0), Entries: []runtime.BindGroupEntry{{Buffer: place}},
		}))
	}
	frame := func() {
		encoder := dev.CreateCommandEncoder("")
		pass := encoder.BeginRenderPass(runtime.RenderPassDescriptor{ColorAttachments: attachments})
		pass.SetPipeline(render)
		for i := range draws {
			pass.SetBindGroup(0, groups[i%2])
			pass.Draw(3, 1, 0, 0)
		}
		pass.End()
		check(dev.Submit(must(encoder.Finish())))
	}
	return side{"glint", frame, func() { check(dev.Wait(context.Background())) }}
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
		pass.Call("draw", 3, 1, 0, 0)
	}
	pass.Call("end")
	device.Get("queue").Call("submit", []any{encoder.Call("finish")})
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
