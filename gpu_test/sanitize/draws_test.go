package sanitize

import (
	"cmp"
	"fmt"
	"image"
	"reflect"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// wholePicture is a triangle that covers the picture, counter-clockwise.
const wholePicture = "let corner = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i % 3];\n"

// A scene is one draw of 4×4 pixels. In its vertex shader, i is the vertex index.
type scene struct {
	name, decls      string
	vertex, fragment string // bodies; by default they cover the picture in white
	inputs           string // more parameters of the vertex shader
	options          pipeline.RenderOptions
	draw             func(*runtime.Device) pipeline.Draw
	want             string
}

func (s scene) source() string {
	return s.decls + `
@group(0) @binding(0) var<storage, read_write> cells: array<u32, 16>;
@vertex fn vs(@builtin(vertex_index) i: u32,
` + s.inputs + `
) -> @builtin(position) vec4f {
` + wholePicture + cmp.Or(s.vertex, "return vec4f(corner, 0.5, 1);") + `
}
@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
let cell = u32(at.y) * 4 + u32(at.x); _ = &cells;
` + cmp.Or(s.fragment, "return vec4f(1);") + "\n}\n"
}

func (s scene) run(t *testing.T, dev *runtime.Device) error {
	render := must(pipeline.NewRender(dev, must(shader.Compile("scene.wgsl", s.source())), s.options))
	draw := pipeline.Draw{Count: 3}
	if s.draw != nil {
		draw = s.draw(dev)
	}
	_, err := render.Image(t.Context(), 4, 4, draw, pipeline.Bindings{"cells": must(pipeline.NewBuffer(dev, make([]uint32, 16)))})
	return err
}

func checkReport(t *testing.T, err error, file, source, want string) {
	t.Helper()
	wanted := []string{want}
	for i, line := range strings.Split(source, "\n") {
		if strings.HasSuffix(line, "// !") {
			wanted = append(wanted, fmt.Sprintf("%s:%d:", file, i+1))
		}
	}
	for _, part := range wanted {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the report\n%v\nwant one with %q", err, part)
		}
	}
}

type shift struct{ Shift float32 }

func shifts(dev *runtime.Device, n int) []pipeline.AnyBuffer {
	return []pipeline.AnyBuffer{must(pipeline.NewBuffer(dev, make([]shift, n)))}
}

func twoTriangles(*runtime.Device) pipeline.Draw { return pipeline.Draw{Count: 6} }

var drawBugs = []scene{
	{
		name: "index past the last vertex", want: "vertex input 'shift': vertex index 3 with length 3",
		inputs: "@location(0) shift: f32, // !",
		draw: func(dev *runtime.Device) pipeline.Draw {
			return pipeline.Draw{Buffers: shifts(dev, 3), Indices: must(pipeline.NewBuffer(dev, []uint32{1, 2, 3}))}
		},
	},
	{
		name: "instance past its buffer", want: "instance index 2 with length 2",
		inputs:  "@location(0) shift: f32, // !",
		options: pipeline.RenderOptions{Buffers: []pipeline.VertexLayout{pipeline.PerInstance[shift]()}},
		draw: func(dev *runtime.Device) pipeline.Draw {
			return pipeline.Draw{Buffers: shifts(dev, 2), Indirect: must(pipeline.NewBuffer(dev, []uint32{3, 3, 0, 0}))}
		},
	},
	{
		name: "indirect draw past its indices", want: "6 indices from 0 on, with length 3",
		draw: func(dev *runtime.Device) pipeline.Draw {
			return pipeline.Draw{
				Indices:  must(pipeline.NewBuffer(dev, []uint32{0, 1, 2})),
				Indirect: must(pipeline.NewBuffer(dev, []uint32{6, 1, 0, 0, 0})),
			}
		},
	},
	{name: "fragments share a counter", want: "nothing orders the fragments of a draw", fragment: "cells[0] += 1; // !\nreturn vec4f(1);"},
	{name: "a fragment reads its neighbor", want: "cells[1] is read by the fragment at (0.5, 0.5)", fragment: `
		cells[cell] = 1; // !
		return vec4f(f32(cells[cell ^ 1])); // !`},
	{name: "overdraw", want: "also written by the fragment at (0.5, 0.5)", draw: twoTriangles, fragment: "cells[cell] = 1; // !\nreturn vec4f(1);"},
	{name: "NaN in a position", want: "for (0, 0) in vertex 1", vertex: "return vec4f(corner, 0, f32(i - 1) / f32(i - 1)); // !"},
	{name: "infinite color", want: "for (1, 0) in the fragment at (2.5, 1.5)", fragment: `
		let glow = 1 / distance(at.xy, vec2f(2.5, 1.5)); // !
		return vec4f(glow);`},
	{name: "derivative of a neighbor's infinity", want: "in the fragment at (0.5, 0.5)", fragment: `
		let q = 1 / f32(cell); // !
		return vec4f(select(0, dpdx(q), cell == 1));`},
}

var soundScenes = []scene{
	{name: "a NaN is printed", decls: "enable glint_debug;", fragment: "if cell < 2 { print(0 / f32(cell)); } assert(cell < 16); return vec4f(1);"},
	{name: "a cell for each fragment", fragment: "cells[cell] += 1; return vec4f(1);"},
	{name: "all but one are discarded", fragment: "let d = dpdx(at.x); if cell > 0 { discard; } cells[0] += 1; return vec4f(d / f32(1 - cell));"},
}

func TestPlantedBugsInDraws(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Sanitize: true, TrapNaN: true})
	for _, s := range drawBugs {
		t.Run(s.name, func(t *testing.T) { checkReport(t, s.run(t, dev), "scene.wgsl", s.source(), s.want) })
	}
	for _, s := range soundScenes {
		if err := s.run(t, dev); err != nil {
			t.Errorf("%s: %v", s.name, err)
		}
	}
}

func TestRacesInTextures(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Sanitize: true, TrapNaN: true})
	const store = "textureStore(heat, id.xy, vec4f(1));"
	const loadNeighbor = "_ = textureLoad(heat, id.xy ^ vec2u(1, 0));"
	for _, c := range []struct{ body, want string }{
		{store + " // !\n" + loadNeighbor + " // !", "texel (1, 0) is read by invocation (0, 0, 0)"},
		{store + "storageBarrier();\n" + loadNeighbor + " // !", "with no textureBarrier() between"},
		{"textureStore(heat, id.xy % 2, vec4f(1)); // !", "no barrier can order different workgroups"},
		{"textureStore(heat, id.xy, vec4f(log(f32(id.x)))); // !", "written to a texture"},
		{store + "textureBarrier();" + loadNeighbor, ""},
	} {
		source := `@group(0) @binding(0) var heat: texture_storage_2d<r32float, read_write>;
			@compute @workgroup_size(2, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
			` + c.body + "\n}"
		compute := must(pipeline.NewCompute(dev, must(shader.Compile("heat.wgsl", source)), pipeline.ComputeOptions{}))
		heat := must(pipeline.NewTexture(dev, image.NewGray(image.Rect(0, 0, 4, 4)),
			pipeline.TextureOptions{Format: gpu.FormatR32Float, Usage: gpu.TextureStorageBinding}))
		err := compute.Run(t.Context(), pipeline.Threads(4, 4), pipeline.Bindings{"heat": heat})
		if c.want != "" {
			checkReport(t, err, "heat.wgsl", source, c.want)
		} else if err != nil {
			t.Errorf("%s: %v", c.body, err)
		}
	}
}

func TestCausesOfBlankPictures(t *testing.T) {
	log := new(runtime.DrawLog)
	dev := golden.Open(t, runtime.Options{Draws: log})
	never := gpu.StencilFaceState{Compare: gpu.CompareNotEqual}
	type counts = runtime.DrawCounts
	for _, c := range []struct {
		scene
		counts counts
	}{
		{scene{name: "sound"}, counts{Primitives: 1, Fragments: 16, Passed: 16}},
		{
			scene{name: "multisampled", options: pipeline.RenderOptions{Multisample: gpu.MultisampleState{Count: 4}}},
			counts{Primitives: 1, Fragments: 64, Passed: 64},
		},
		{scene{name: "partly discarded", fragment: "if cell < 5 { discard; } return vec4f(1);"}, counts{Primitives: 1, Fragments: 16, Discarded: 5, Passed: 11}},
		{scene{name: "discarded", want: "discarded", fragment: "discard; return vec4f(1);"}, counts{Primitives: 1, Fragments: 16, Discarded: 16}},
		{
			scene{name: "winding", want: "culled", options: pipeline.RenderOptions{Primitive: gpu.PrimitiveState{CullMode: gpu.CullFront}}},
			counts{Primitives: 1, Culled: 1},
		},
		{scene{name: "OpenGL's depth range", want: "z outside 0 to w", vertex: "return vec4f(corner, -0.5, 1);"}, counts{Primitives: 1, Clipped: 1}},
		{scene{name: "w of zero", want: "no positive w", vertex: "return vec4f(corner, 0, 0);"}, counts{Primitives: 1, Clipped: 1}},
		{scene{name: "off to the side", want: "outside the viewport", vertex: "return vec4f(corner + 5, 0, 1);"}, counts{Primitives: 1, Clipped: 1}},
		{scene{name: "NaN", want: "NaN", vertex: "return vec4f(corner, 0, sqrt(-1 - f32(i)));"}, counts{Primitives: 1, Clipped: 1}},
		{scene{name: "one point", want: "no area", vertex: "return vec4f(0, 0, 0, 1);"}, counts{Primitives: 1}},
		{scene{name: "tiny", want: "too small", vertex: "return vec4f(corner / 50, 0, 1);"}, counts{Primitives: 1}},
		{
			scene{name: "at the far plane", want: "depth test 'less'; the attachment holds 1 at (0, 0)",
				vertex: "return vec4f(corner, 1, 1);", options: pipeline.RenderOptions{DepthTest: true}},
			counts{Primitives: 1, Fragments: 16, FailedDepth: 16},
		},
		{
			scene{name: "stencil", want: "stencil test", options: pipeline.RenderOptions{DepthStencil: gpu.DepthStencilState{
				Format: gpu.FormatStencil8, StencilFront: never, StencilBack: never,
			}}},
			counts{Primitives: 1, Fragments: 16, FailedStencil: 16},
		},
	} {
		if err := c.run(t, dev); err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		got := log.Take()
		if len(got) != 1 || got[0].DrawCounts != c.counts || !strings.Contains(got[0].Cause, c.want) || c.want == "" && got[0].Cause != "" {
			t.Errorf("%s: got %v, want %+v and the cause %q", c.name, got, c.counts, c.want)
		}
	}
}

func TestFragmentsOfAPixel(t *testing.T) {
	log := &runtime.DrawLog{Pixel: &image.Point{X: 3, Y: 2}}
	dev := golden.Open(t, runtime.Options{Draws: log})
	module := must(shader.Compile("layers.wgsl", `
		struct V { @builtin(position) at: vec4f, @location(0) @interpolate(flat) layer: u32, @location(1) unread: f32 }
		@vertex fn vs(@builtin(vertex_index) i: u32) -> V {
			`+wholePicture+`return V(vec4f(corner, array(0.5, 0.75, 0.125, 0.25)[i / 3], 1), i / 3, 0.1);
		}
		@fragment fn fs(v: V) -> @location(0) vec4f {
			if v.layer == 2 { discard; }
			return vec4f(f32(v.layer), 0, 0, 1);
		}`))
	render := must(pipeline.NewRender(dev, module, pipeline.RenderOptions{DepthTest: true}))
	must(render.Image(t.Context(), 4, 4, pipeline.Draw{Count: 12}, nil))

	fragment := func(layer int, depth, stored float32, fate runtime.Fate) runtime.Fragment {
		f := runtime.Fragment{
			Primitive: layer, FrontFacing: true, Depth: depth, StoredDepth: stored, Fate: fate,
			Inputs: map[string][]float64{"layer": {float64(layer)}, "unread": {0.1}},
		}
		if fate != runtime.FateDiscarded {
			f.Outputs = map[string][]float64{"result": {float64(layer), 0, 0, 1}}
		}
		return f
	}
	want := []runtime.Fragment{
		fragment(0, 0.5, 1, runtime.FatePassed), fragment(1, 0.75, 0.5, runtime.FateFailedDepth),
		fragment(2, 0.125, 0.5, runtime.FateDiscarded), fragment(3, 0.25, 0.5, runtime.FatePassed),
	}
	if got := log.Take(); len(got) != 1 || !reflect.DeepEqual(got[0].Pixel, want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}
