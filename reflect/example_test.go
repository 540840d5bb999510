package reflect_test

import (
	"fmt"
	"log"

	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

func ExampleOf() {
	m, err := shader.Compile("light.wgsl", `
		struct Light { power: f32, color: vec3f }
		@group(0) @binding(2) var<storage, read_write> lights: array<Light>;

		@compute @workgroup_size(64)
		fn dim(@builtin(global_invocation_id) id: vec3u) { lights[id.x].power /= 2; }`)
	if err != nil {
		log.Fatal(err)
	}
	r := reflect.Of(m)
	fmt.Println(r.EntryPoints[0].Name, r.EntryPoints[0].Workgroup)
	for _, b := range r.Bindings {
		fmt.Println(b.Name, b.Binding, b.Layout.Type, b.Type, "stride", b.Type.Stride)
	}
	for _, member := range r.Structs[0].Members {
		fmt.Println(member.Name, "at", member.Offset)
	}
	// Output:
	// dim [64 1 1]
	// lights 2 storage array<Light> stride 32
	// power at 0
	// color at 16
}

func ExampleOfStage() {
	m, err := shader.Compile("tile.wgsl", `
		override side: u32;
		var<workgroup> tile: array<f32, side * side>;

		@compute @workgroup_size(side, side)
		fn main(@builtin(local_invocation_index) i: u32) { tile[i] = 1; }`)
	if err != nil {
		log.Fatal(err)
	}
	stage, err := m.Specialize("main", shader.Overrides{"side": 8})
	if err != nil {
		log.Fatal(err)
	}
	e := reflect.OfStage(stage)
	fmt.Println(e.Workgroup, e.WorkgroupMemory)
	// Output: [8 8 1] 256
}
