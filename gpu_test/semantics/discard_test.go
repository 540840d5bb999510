package semantics

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// The left column of each quad is discarded, in a callee and in a continuing
// block. It still computes for the right column's derivative, but writes nothing.
const discardSource = `
@group(0) @binding(0) var<storage, read_write> before: array<u32>;
@group(0) @binding(1) var<storage, read_write> after: array<u32>;
@group(0) @binding(2) var<storage, read_write> survivors: atomic<u32>;

@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1);
}

fn cull(x: u32) {
  loop { continuing { if x % 2 == 0 { discard; } break if true; } }
}

@fragment fn shade(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let i = u32(at.y) * 4 + u32(at.x);
  before[i] = 1;
  cull(i);
  var square = 0.0;
  for (var n = 0; n <= i32(at.x); n++) { square += f32(2 * n + 1); }
  after[i] = u32(dpdxFine(square));
  atomicAdd(&survivors, 1);
  return vec4f(1);
}`

func TestDiscardDemotes(t *testing.T) {
	golden.Each(t, func(t *testing.T, device *runtime.Device) {
		render, err := pipeline.NewRender(device, compile(t, device, discardSource), pipeline.RenderOptions{})
		ok(t, err)
		bindings := pipeline.Bindings{}
		want := map[string][]uint32{"before": {1, 1, 1, 1, 1, 1, 1, 1}, "after": {0, 3, 0, 7, 0, 3, 0, 7}, "survivors": {4}}
		buffers := map[string]*pipeline.Buffer[uint32]{}
		for name := range want {
			buffers[name], err = pipeline.NewEmptyBuffer[uint32](device, len(want[name]))
			ok(t, err)
			bindings[name] = buffers[name]
		}
		picture, err := render.Image(t.Context(), 4, 2, pipeline.Draw{Count: 3}, bindings)
		ok(t, err)

		got := map[string][]uint32{"picture": wordsOf(picture.Pix)}
		want["picture"] = []uint32{0, 1<<32 - 1, 0, 1<<32 - 1, 0, 1<<32 - 1, 0, 1<<32 - 1}
		for name, buffer := range buffers {
			got[name], err = buffer.Read(t.Context())
			ok(t, err)
		}
		equal(t, got, want)
	})
}
