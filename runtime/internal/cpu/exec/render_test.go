package exec

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

func fill(row []uint32, values ...float64) {
	for i, x := range values[:min(len(values), len(row))] { // an unread input has no row
		row[i] = narrow(x)
	}
}

func floatsOf(row []uint32) (values []float64) {
	for _, word := range row {
		values = append(values, widen(word))
	}
	return values
}

func TestVertexPorts(t *testing.T) {
	stage := stageOf(t, `enable clip_distances;
		struct Out { @builtin(position) p: vec4f, @builtin(clip_distances) clip: array<f32, 2>, @location(3) @interpolate(flat) n: u32 }
		@vertex fn main(@location(1) xy: vec2f, @builtin(vertex_index) i: u32) -> Out { return Out(vec4(xy, 0, 1), array(1, xy.y * 2), i + 1); }`)
	r := modes[0].compile(t, stage).Acquire()
	defer r.Release()
	fill(r.Input(1, 1), 5, 6)
	copy(r.BuiltinInput(ir.BuiltinVertexIndex, 0), []uint32{10, 20})
	if err := r.Run(t.Context(), &Resources{}, 2); err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(floatsOf(r.BuiltinOutput(ir.BuiltinPosition, 1)[:2]), floatsOf(r.BuiltinOutput(ir.BuiltinClipDistances, 1)[:2]),
		r.Output(3, 0, 0)[:2], r.Input(0, 0) == nil)
	if want := "[5 6] [10 12] [11 21] true"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// shadeQuad runs body over one quad, in which x is 0, 1, 2 and 7, and returns its
// results. The 2×2 texture holds 0, 1, 2 and 3, and its next level holds 8.
func shadeQuad(t *testing.T, m mode, body string, out []byte) (results []float64, helpers []bool, err error) {
	t.Helper()
	stage := stageOf(t, "diagnostic(off, derivative_uniformity);"+outDecl+`
		@group(0) @binding(1) var image: texture_2d<f32>; @group(0) @binding(2) var nearest: sampler;
		@group(0) @binding(3) var canvas: texture_storage_2d<r32float, read_write>;
		fn fetch(t: texture_2d<f32>, s: sampler, uv: vec2f) -> f32 { return textureSample(t, s, uv).x; }
		@fragment fn main(@location(0) x: f32, @builtin(position) p: vec4f, @builtin(front_facing) front: bool) -> @location(0) f32 {`+body+"}")
	image := texture.New(texture.Shape{
		Format: gpu.FormatR32Float, Dimension: gpu.Texture2D, Size: gpu.Extent3D{Width: 2, Height: 2, DepthOrArrayLayers: 1}, Levels: 2, Samples: 1,
	})
	view := func(base, levels uint32) *texture.View {
		return image.View(texture.Range{Format: gpu.FormatR32Float, Dimension: gpu.View2D, BaseLevel: base, Levels: levels, Layers: 1})
	}
	for i := range int32(4) {
		view(0, 1).Store([3]int32{i % 2, i / 2}, 0, [4]uint32{narrow(float64(i))})
	}
	view(1, 1).Store([3]int32{}, 0, [4]uint32{narrow(8)})

	r := m.compile(t, stage).Acquire()
	defer r.Release()
	fill(r.Input(0, 0), 0, 1, 2, 7)
	fill(r.BuiltinInput(ir.BuiltinPosition, 0), 0.5, 1.5, 0.5, 1.5)
	fill(r.BuiltinInput(ir.BuiltinPosition, 1), 0.5, 0.5, 1.5, 1.5)
	copy(r.BuiltinInput(ir.BuiltinFrontFacing, 0), []uint32{0, 1, 0, 0})
	err = r.Run(t.Context(), resources(stage, map[string]Binding{
		"out": {Bytes: out}, "image": {View: view(0, 2)}, "canvas": {View: view(0, 1)}, "nearest": {Sampler: &texture.Sampler{LODMaxClamp: 32}},
	}), 4)
	return floatsOf(r.Output(0, 0, 0)[:4]), slices.Clone(r.Helper[:4]), err
}

func TestFragmentValues(t *testing.T) {
	for body, want := range map[string][]float64{
		"return f32(!front);":                                                                {1, 0, 1, 1},
		"return dpdxFine(x);":                                                                {1, 1, 5, 5},
		"return dpdyCoarse(x);":                                                              {2, 2, 2, 2},
		"return fwidthFine(-x);":                                                             {3, 7, 7, 11},
		"return fetch(image, nearest, p.xy / 2);":                                            {0, 1, 2, 3},
		"return fetch(image, nearest, p.xy);":                                                {8, 8, 8, 8},
		"return textureSampleBias(image, nearest, p.xy / 2, 1).x;":                           {8, 8, 8, 8},
		"return textureSampleLevel(image, nearest, vec2(0.25), x, vec2(1, 0)).x;":            {1, 8, 8, 8},
		"return textureSampleGrad(image, nearest, vec2(0.75), vec2(x), vec2(0)).x;":          {3, 8, 8, 8},
		"return textureSampleBaseClampToEdge(image, nearest, vec2(x)).x;":                    {0, 3, 3, 3},
		"return textureGather(0, image, nearest, vec2(0.5))[min(u32(x), 3)];":                {2, 3, 1, 0},
		"return textureLoad(image, vec2u(p.yx), 0).x;":                                       {0, 2, 1, 3},
		"return f32(textureDimensions(image, u32(x > 0)).y + 10 * textureNumLevels(image));": {22, 21, 21, 21},
		"if x == 1 { discard; } textureStore(canvas, vec2u(p.xy), vec4(x + 9)); return dpdx(textureLoad(canvas, vec2u(p.xy)).x);": {-8, -8, 5, 5},
	} {
		for _, m := range modes {
			if got, _, err := shadeQuad(t, m, body, nil); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s, %s: got %v, %v; want %v", body, m.name, got, err, want)
			}
		}
	}
}

// WGSL leaves these results open, but goldens hold them. A fragment that has branched off
// keeps its variables, and the rest of its quad takes differences from those.
func TestSamplingInPartOfAQuad(t *testing.T) {
	for body, want := range map[string][]float64{
		"var u = 0.25; while u < x { u += 1; if u > 2 { return fetch(image, nearest, vec2(u, 0)); } } return u;": {0.25, 1.25, 8, 8},
		"if x > 0 { var u = 0.25; if x != 3 { u += 2; } return fetch(image, nearest, vec2(u, 0)); } return 5;":   {5, 8, 8, 8},
	} {
		for _, m := range modes {
			if got, _, err := shadeQuad(t, m, body, nil); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s, %s: got %v, %v; want %v", body, m.name, got, err, want)
			}
		}
	}
}

func TestDiscardMakesHelper(t *testing.T) {
	out := make([]byte, 32)
	results, helpers, err := shadeQuad(t, modes[0], "if x == 1 { discard; } out[u32(x)] = 5; return dpdx(x * 3);", out)
	if got, want := fmt.Sprint(results[0], helpers, wordsOf(out), err), "3 [false true false false] [5 0 5 0 0 0 0 5] <nil>"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if _, helpers, err := shadeQuad(t, modes[0], "while x >= 0 { discard; } return 1;", nil); err != nil || slices.Contains(helpers, false) {
		t.Errorf("a quad of helpers in an endless loop: got %v, %v", helpers, err)
	}
}

// Only the last fragment of the quad leaves this loop by its break.
func TestDiscardEndsLoop(t *testing.T) {
	for _, m := range modes {
		results, helpers, err := shadeQuad(t, m, "var t = x; loop { if t > 20 { discard; } if t == 14 { break; } t += 7 + 9 * f32(x < 7); } return t;", nil)
		if got, want := fmt.Sprint(results[3], helpers, err), "14 [true true true false] <nil>"; got != want {
			t.Errorf("%s: got %s, want %s", m.name, got, want)
		}
	}
}

func TestSanitizerChecksTexels(t *testing.T) {
	_, _, err := shadeQuad(t, modes[1], "return textureLoad(image, vec2(i32(x), 0), 0).x;", nil)
	want := "out-of-bounds read of 'image' by the fragment at (0.5, 1.5): there is no texel (2, 0)"
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}
