package pipeline_test

import (
	"context"
	"fmt"
	"log"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleCompute_Run() {
	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()
	mod, err := shader.Compile("fall.wgsl", `
		struct Body { mass: f32, velocity: vec3f }
		@group(0) @binding(0) var<storage, read_write> bodies: array<Body>;
		@group(0) @binding(1) var<uniform> force: vec3f;

		@compute @workgroup_size(64)
		fn main(@builtin(global_invocation_id) id: vec3u) {
			bodies[id.x].velocity += force / bodies[id.x].mass;
		}`)
	check(err)
	push, err := pipeline.NewCompute(dev, mod, pipeline.ComputeOptions{})
	check(err)

	// WGSL puts velocity at offset 16, and Go at 4. The padding is added on the way.
	type Body struct {
		Mass     float32
		Velocity [3]float32
	}
	bodies := []Body{{Mass: 1}, {Mass: 4}}
	err = push.Run(context.Background(), pipeline.Threads(len(bodies)), pipeline.Bindings{
		"bodies": bodies,
		"force":  [3]float32{0, -8, 0},
	})
	check(err)
	fmt.Println(bodies)
	// Output: [{1 [0 -8 0]} {4 [0 -2 0]}]
}

func ExampleBatch() {
	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()
	mod, err := shader.Compile("pascal.wgsl", `
		@group(0) @binding(0) var<storage> row: array<u32>;
		@group(0) @binding(1) var<storage, read_write> next: array<u32>;

		@compute @workgroup_size(64)
		fn main(@builtin(global_invocation_id) id: vec3u) {
			next[id.x] = row[id.x];
			if id.x > 0 { next[id.x] += row[id.x - 1]; }
		}`)
	check(err)
	step, err := pipeline.NewCompute(dev, mod, pipeline.ComputeOptions{})
	check(err)

	row, err := pipeline.NewBuffer(dev, []uint32{1, 0, 0, 0, 0, 0})
	check(err)
	next, err := pipeline.NewEmptyBuffer[uint32](dev, row.Len())
	check(err)
	batch := pipeline.NewBatch(dev)
	for range 5 {
		batch.Dispatch(step, pipeline.Threads(row.Len()), pipeline.Bindings{"row": row, "next": next})
		row, next = next, row
	}
	check(batch.Submit())
	result, err := row.Read(context.Background())
	check(err)
	fmt.Println(result)
	// Output: [1 5 10 10 5 1]
}

func ExampleRender_Image() {
	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()
	mod, err := shader.Compile("fill.wgsl", `
		@group(0) @binding(0) var<uniform> color: vec4f;

		@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
			return vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
		}
		@fragment fn fill() -> @location(0) vec4f { return color; }`)
	check(err)

	fill, err := pipeline.NewRender(dev, mod, pipeline.RenderOptions{})
	check(err)
	img, err := fill.Image(context.Background(), 64, 48, pipeline.Draw{Count: 3}, pipeline.Bindings{"color": [4]float32{1, 0, 1, 1}})
	check(err)
	fmt.Println(img.Bounds(), img.At(10, 10))
	// Output: (0,0)-(64,48) {255 0 255 255}
}

func ExampleAs() {
	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()

	numbers, err := pipeline.NewBuffer(dev, []float32{0, 1, 2, 3, 4, 5})
	check(err)
	pairs, err := pipeline.As[[2]float32](numbers.Slice(2, 6))
	check(err)
	result, err := pairs.Read(context.Background())
	check(err)
	fmt.Println(result)
	// Output: [[2 3] [4 5]]
}
