package runtime_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// This doubles the numbers in a buffer. The pipeline's layout comes from the shader.
func Example() {
	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()

	module, err := shader.Compile("double.wgsl", `
		@group(0) @binding(0) var<storage, read_write> data: array<u32>;
		@compute @workgroup_size(3)
		fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= 2; }`)
	check(err)
	double, err := dev.CreateComputePipeline(runtime.ComputePipelineDescriptor{
		Compute: runtime.ProgrammableStage{Module: module},
	})
	check(err)

	data := []byte{1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0}
	buffer, err := dev.CreateBuffer(runtime.BufferDescriptor{
		Usage:    gpu.BufferStorage | gpu.BufferCopySrc,
		Contents: data,
	})
	check(err)
	group, err := dev.CreateBindGroup(runtime.BindGroupDescriptor{
		Layout:  double.BindGroupLayout(0),
		Entries: []runtime.BindGroupEntry{{Binding: 0, Buffer: buffer}},
	})
	check(err)

	encoder := dev.CreateCommandEncoder("double")
	pass := encoder.BeginComputePass(runtime.ComputePassDescriptor{})
	pass.SetPipeline(double)
	pass.SetBindGroup(0, group)
	pass.DispatchWorkgroups(1, 1, 1)
	pass.End()
	commands, err := encoder.Finish()
	check(err)
	check(dev.Submit(commands))

	check(buffer.Read(context.Background(), 0, data))
	fmt.Printf("%d\n", data)
	// Output: [2 0 0 0 4 0 0 0 6 0 0 0]
}

// This draws a triangle to a small texture, and reads the texels back.
func ExampleCommandEncoder_BeginRenderPass() {
	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()

	module, err := shader.Compile("triangle.wgsl", `
		@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
			return vec4(array(vec2(0, 1), vec2(-1, -1), vec2(1.0, -1))[i], 0, 1);
		}
		@fragment fn fs() -> @location(0) u32 { return 0x23; }`)
	check(err)
	triangle, err := dev.CreateRenderPipeline(runtime.RenderPipelineDescriptor{
		Vertex:   runtime.ProgrammableStage{Module: module},
		Fragment: runtime.ProgrammableStage{Module: module},
		Targets:  []gpu.ColorTargetState{{Format: gpu.FormatR8Uint}},
	})
	check(err)
	target, err := dev.CreateTexture(runtime.TextureDescriptor{
		Size:   gpu.Extent3D{Width: 7, Height: 4},
		Format: gpu.FormatR8Uint,
		Usage:  gpu.TextureRenderAttachment | gpu.TextureCopySrc,
	})
	check(err)
	view, err := target.CreateView(runtime.TextureViewDescriptor{})
	check(err)

	encoder := dev.CreateCommandEncoder("frame")
	pass := encoder.BeginRenderPass(runtime.RenderPassDescriptor{
		ColorAttachments: []runtime.ColorAttachment{{View: view, ClearValue: gpu.Color{R: '.'}}},
	})
	pass.SetPipeline(triangle)
	pass.Draw(3, 1, 0, 0)
	pass.End()
	commands, err := encoder.Finish()
	check(err)
	check(dev.Submit(commands))

	texels := make([]byte, 7*4)
	check(target.Read(context.Background(), runtime.TextureRegion{}, texels))
	for row := range slices.Chunk(texels, 7) {
		fmt.Printf("%s\n", row)
	}
	// Output:
	// ...#...
	// ..###..
	// .#####.
	// #######
}

// An encoder keeps its first error for Finish.
func ExampleCommandEncoder_Finish() {
	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()
	buffer, err := dev.CreateBuffer(runtime.BufferDescriptor{Label: "boids", Size: 64, Usage: gpu.BufferStorage})
	check(err)

	encoder := dev.CreateCommandEncoder("reset")
	encoder.ClearBuffer(buffer, 0, runtime.WholeSize)
	_, err = encoder.Finish()
	fmt.Println(err)
	// Output: command encoder "reset": ClearBuffer: buffer "boids" needs the usage COPY_DST, but has STORAGE
}

func ExampleBuffer_MapWrite() {
	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()
	ctx := context.Background()
	buffer, err := dev.CreateBuffer(runtime.BufferDescriptor{Size: 8, Usage: gpu.BufferMapWrite | gpu.BufferCopySrc})
	check(err)

	check(buffer.MapWrite(ctx, 0, runtime.WholeSize, func(memory []byte) {
		copy(memory, "in place")
	}))

	text := make([]byte, buffer.Size())
	check(buffer.Read(ctx, 0, text))
	fmt.Printf("%s\n", text)
	// Output: in place
}

// A portable device refuses what another machine might.
func ExampleOpen_portable() {
	dev, err := runtime.Open(runtime.Options{Portable: true})
	check(err)
	defer dev.Close()

	_, err = dev.CreateBuffer(runtime.BufferDescriptor{Label: "huge", Size: 1 << 30, Usage: gpu.BufferStorage})
	fmt.Println(errors.Is(err, runtime.ErrUnsupported))
	fmt.Println(err)
	// Output:
	// true
	// creating buffer "huge": the size is 1073741824, but MaxBufferSize is 268435456: not supported by the device
}
