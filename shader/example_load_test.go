package shader_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

func ExampleLoad() {
	shaders := fstest.MapFS{ // usually an embed.FS, or os.DirFS
		"blur.wesl": {Data: []byte(`
			import package::io::{pixels, gain};

			@compute @workgroup_size(constants::TILE)
			fn blur(@builtin(global_invocation_id) id: vec3u) {
				pixels[id.x] = (pixels[id.x] + pixels[id.x + 1]) / 2;
				@if(BRIGHTEN) pixels[id.x] *= gain;
			}`)},
		"io.wesl": {Data: []byte(`
			@group(0) @binding(0) var<storage, read_write> pixels: array<f32>;
			@group(0) @binding(1) var<uniform> gain: f32;`)},
	}
	for _, brighten := range []bool{false, true} {
		m, err := shader.Load(shaders, "blur.wesl", shader.LoadOptions{
			Conditions: map[string]bool{"BRIGHTEN": brighten},
			Constants:  map[string]float64{"TILE": 64},
		})
		if err != nil {
			log.Fatal(err)
		}
		var names []string
		for _, b := range reflect.Of(m).Bindings {
			names = append(names, b.Name)
		}
		fmt.Println(names)
	}
	// Output:
	// [pixels]
	// [pixels gain]
}
