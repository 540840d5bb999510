package pipeline_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

var rgba8 = []gpu.TextureFormat{gpu.FormatRGBA8Unorm}

func colorTarget(t *testing.T, dev *runtime.Device, width, height int) *pipeline.Target {
	return must(pipeline.NewTarget(dev, pipeline.TargetOptions{Label: "picture", Colors: rgba8, Width: width, Height: height}))(t)
}

func topRow(t *testing.T, texture *runtime.Texture) []color.NRGBA {
	t.Helper()
	return row(must(pipeline.ReadImage(t.Context(), texture))(t), 0)
}

// sheet covers the viewport with one color, at one depth.
const sheet = `
	struct Sheet { tint: vec4f, depth: f32 }
	@group(0) @binding(0) var<uniform> sheet: Sheet;
	@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
		return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, sheet.depth, 1);
	}
	@fragment fn paint() -> @location(0) vec4f { return sheet.tint; }`

type sheetValue struct {
	Tint  [4]float32
	Depth float32
}

func sheetOf(c color.NRGBA, depth float32) pipeline.Bindings {
	return pipeline.Bindings{"sheet": sheetValue{[4]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, 1}, depth}}
}

var triangle = pipeline.Draw{Count: 3}

func TestFormsOfDraw(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		target, batch := colorTarget(t, dev, 4, 1), pipeline.NewBatch(dev)
		r := must(pipeline.NewRender(dev, module(t, bars), pipeline.RenderOptions{Buffers: barLayouts, Target: target}))(t)
		// The quad comes after three corners that cover nothing.
		corners := must(pipeline.NewBuffer(dev, []corner{{}, {}, {}, {point{0, 0}}, {point{1, 0}}, {point{1, 1}}, {point{0, 0}}, {point{1, 1}}, {point{0, 1}}}))(t)
		instances := must(pipeline.NewBuffer(dev, []bar{{Color: red}, {Column: 1, Color: green}, {Column: 2, Color: blue}}))(t)
		indices := must(pipeline.NewBuffer(dev, []uint16{0, 0, 0, 0, 1, 2, 3, 4, 5}))(t)
		args := must(pipeline.NewBuffer(dev, []uint32{6, 1, 3, 0, 6, 2, 3, 3, 0}))(t)
		buffers, sliced := []pipeline.AnyBuffer{corners, instances}, []pipeline.AnyBuffer{corners.Slice(3, 9), instances.Slice(1, 2)}
		all, none := pipeline.Draw{Buffers: buffers}, color.NRGBA{}
		for name, c := range map[string]struct {
			draw pipeline.Draw
			want [4]color.NRGBA
		}{
			"count of zero":    {all, [4]color.NRGBA{red, green, blue}},
			"no vertices":      {all.Range(0, 0), [4]color.NRGBA{}},
			"no instances":     {all.InstanceRange(3, 3), [4]color.NRGBA{}},
			"first vertices":   {all.Range(0, 3), [4]color.NRGBA{}},
			"ranges":           {all.Range(3, 9).InstanceRange(1, 3), [4]color.NRGBA{none, green, blue}},
			"base vertex":      {pipeline.Draw{Buffers: buffers, Indices: indices, BaseVertex: 3, Instances: 1}.Range(3, 9), [4]color.NRGBA{red}},
			"slices":           {pipeline.Draw{Buffers: sliced, Indices: indices.Slice(3, 9)}, [4]color.NRGBA{none, green}},
			"indirect":         {pipeline.Draw{Buffers: buffers, Indirect: args}, [4]color.NRGBA{red}},
			"indexed indirect": {pipeline.Draw{Buffers: buffers, Indices: indices, Indirect: args.Slice(4, 9)}, [4]color.NRGBA{red, green}},
		} {
			t.Run(name, func(t *testing.T) {
				o := pipeline.PassOptions{Target: target}
				batch.Pass(o).Draw(r, c.draw, nil)
				ok(t, batch.Submit())
				same(t, topRow(t, target.Color(0)), c.want[:])
				batch.Pass(o).DrawBundle(must(pipeline.NewBundle(o, func(p pipeline.Pass) { p.Draw(r, c.draw, nil) }))(t))
				ok(t, batch.Submit())
				same(t, topRow(t, target.Color(0)), c.want[:])
			})
		}
		for want, d := range map[string]pipeline.Draw{
			"vertices [3:10] are out of range: its buffers have 9": all.Range(3, 10),
			"instances [2:1]": all.InstanceRange(2, 1),
			"no Indices":      {Buffers: buffers, BaseVertex: 1},
			"has no Count":    {Buffers: buffers, Indirect: args, Count: 3},
			"5 numbers":       {Buffers: buffers, Indices: indices, Indirect: args.Slice(0, 4)},
			"slice [0:99]":    {Buffers: []pipeline.AnyBuffer{corners.Slice(0, 99), instances}},
		} {
			batch.Pass(pipeline.PassOptions{Target: target}).Draw(r, d, nil)
			fails(t, batch.Submit(), `pass "picture": pipeline "vs"`, want)
		}
	})
}

func TestViewportScissorAndValuesInABundle(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		target, batch := colorTarget(t, dev, 4, 1), pipeline.NewBatch(dev)
		r := must(pipeline.NewRender(dev, module(t, sheet), pipeline.RenderOptions{Target: target}))(t)
		o := pipeline.PassOptions{Target: target, Clear: gpu.Color{R: 1, A: 1}}
		bundle := must(pipeline.NewBundle(o, func(p pipeline.Pass) {
			for shade := range uint8(20) { // which takes several chunks
				p.Draw(r, triangle, sheetOf(color.NRGBA{B: 236 + shade}, 0))
			}
		}))(t)
		for range 2 {
			pass := batch.Pass(o)
			pass.SetViewport(image.Rect(1, 0, 3, 1))
			pass.Draw(r, triangle, sheetOf(green, 0))
			pass.SetScissor(image.Rect(2, -5, 99, 5))
			pass.DrawBundle(bundle)
			pass.SetScissor(image.Rectangle{})
			pass.Draw(r, triangle, sheetOf(red, 0))
			ok(t, batch.Submit())
			same(t, topRow(t, target.Color(0)), []color.NRGBA{red, green, blue, red})
		}

		stale := batch.Pass(o)
		batch.Pass(o)
		stale.Draw(r, triangle, sheetOf(red, 0))
		fails(t, batch.Submit(), "the pass has ended")
		_, err := pipeline.NewBundle(o, func(p pipeline.Pass) { p.SetScissor(image.Rectangle{}) })
		fails(t, err, "a bundle holds only draws")
	})
}

func TestDepthIsClearedForTheTest(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		m, batch := module(t, sheet), pipeline.NewBatch(dev)
		for compare, want := range map[gpu.CompareFunction]color.NRGBA{gpu.CompareLess: red, gpu.CompareGreater: green} {
			target := must(pipeline.NewTarget(dev, pipeline.TargetOptions{Colors: rgba8, Depth: gpu.FormatDepth24PlusStencil8, Samples: 4}))(t)
			o := pipeline.RenderOptions{Target: target, DepthTest: true, DepthStencil: gpu.DepthStencilState{DepthCompare: compare}}
			tested := must(pipeline.NewRender(dev, m, o))(t)
			o.DepthOnly = true
			prepass := must(pipeline.NewRender(dev, m, o))(t)
			backdrop := must(pipeline.NewRender(dev, m, pipeline.RenderOptions{Target: target}))(t)

			pass := batch.Pass(pipeline.PassOptions{Target: target})
			pass.Draw(backdrop, triangle, sheetOf(blue, 0.5))
			pass.Draw(tested, triangle, sheetOf(red, 0.25))
			pass.Draw(tested, triangle, sheetOf(green, 0.75))
			ok(t, batch.Submit())
			same(t, topRow(t, target.Color(0)), []color.NRGBA{want})

			batch.Pass(pipeline.PassOptions{Target: target, DepthOnly: true}).Draw(prepass, triangle, sheetOf(blue, 0.5))
			batch.Pass(pipeline.PassOptions{Target: target, KeepColor: true, KeepDepth: true}).Draw(tested, triangle, sheetOf(blue, 0.5))
			ok(t, batch.Submit())
			same(t, topRow(t, target.Color(0)), []color.NRGBA{want})
		}
	})
}

func TestTargetsAreReadByTheNextPassAndFollowAView(t *testing.T) {
	const (
		writer = `
			override level = 0.0;
			struct Out { @location(0) light: vec4f, @location(2) id: u32 }
			@fragment fn write() -> Out { return Out(vec4f(level), 7); }`
		reader = `
			@group(1) @binding(0) var light: texture_2d<f32>;
			@group(1) @binding(1) var id: texture_2d<u32>;
			@group(1) @binding(2) var depth: texture_depth_2d;
			@fragment fn read() -> @location(0) vec4f {
				let at = vec2u();
				return vec4f(textureLoad(light, at, 0).x, f32(textureLoad(id, at, 0).x), textureLoad(depth, at, 0) * 100, 255) / 255;
			}`
	)
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		vertex, batch := module(t, sheet), pipeline.NewBatch(dev)
		first := must(pipeline.NewTarget(dev, pipeline.TargetOptions{
			Colors: []gpu.TextureFormat{gpu.FormatRGBA16Float, gpu.FormatR8Unorm, gpu.FormatR32Uint}, Depth: gpu.FormatDepth32Float,
		}))(t)
		screen := must(pipeline.NewTarget(dev, pipeline.TargetOptions{Label: "screen", Colors: rgba8, Depth: gpu.FormatDepth16Unorm, Samples: 4}))(t)
		write := must(pipeline.NewRender(dev, vertex, pipeline.RenderOptions{
			Target: first, DepthTest: true, FragmentModule: module(t, writer), Overrides: shader.Overrides{"level": 200},
		}))(t)
		show := must(pipeline.NewRender(dev, vertex, pipeline.RenderOptions{Target: screen, FragmentModule: module(t, reader)}))(t)
		for width := 2; width <= 3; width++ {
			window, kept := colorTarget(t, dev, width, 1).Color(0), colorTarget(t, dev, width, 1).Color(0)
			ok(t, first.Resize(width/3, 0))
			batch.Pass(pipeline.PassOptions{Target: first}).Draw(write, triangle, sheetOf(red, 0.25))
			bindings := sheetOf(red, 0)
			bindings["light"], bindings["id"], bindings["depth"] = first, first.Color(2), first
			batch.Pass(pipeline.PassOptions{Target: screen, View: must(pipeline.LayerView(window, 0, 0))(t)}).Draw(show, triangle, bindings)
			batch.CopyTexture(kept, window)
			ok(t, batch.Submit())
			same(t, screen.Size(), image.Pt(width, 1))
			same(t, topRow(t, kept)[width-1], color.NRGBA{200, 7, 25, 255})
		}
	})
}

func TestModulesShareImmediatesAndNames(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		r := must(pipeline.NewRender(dev, module(t, `
			var<immediate> depth: f32;
			@group(0) @binding(0) var<uniform> one: f32;
			@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, depth, one); }`),
			pipeline.RenderOptions{FragmentModule: module(t, `
			var<immediate> tint: vec3f;
			@group(0) @binding(1) var<uniform> one: f32;
			@fragment fn paint() -> @location(0) vec4f { return vec4f(tint, one); }`)}))(t)
		bindings := pipeline.Bindings{"tint": [3]float32{0, 0, 1}, "one": float32(1)}
		same(t, row(must(r.Image(t.Context(), 1, 1, triangle, bindings))(t), 0), []color.NRGBA{blue})
		bindings["two"] = float32(2)
		_, err := r.Image(t.Context(), 1, 1, triangle, bindings)
		fails(t, err, "no variable named 'two'")
	})
}

func TestDrawsHaveAnExactArrayLength(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		target, batch := colorTarget(t, dev, 1, 1), pipeline.NewBatch(dev)
		r := must(pipeline.NewRender(dev, module(t, `
			struct Padded { head: vec4u, tail: array<u32> }
			@group(0) @binding(0) var<storage> numbers: array<u32>;
			@group(0) @binding(1) var<storage> padded: Padded;
			struct Out { @builtin(position) at: vec4f, @location(0) first: f32 }
			@vertex fn vs(@builtin(vertex_index) i: u32) -> Out { return Out(vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1), f32(numbers[0])); }
			@fragment fn fs(in: Out) -> @location(0) vec4f {
				return vec4f(in.first, f32(arrayLength(&numbers)), f32(arrayLength(&padded.tail)), 255) / 255;
			}`), pipeline.RenderOptions{Target: target}))(t)
		numbers := must(pipeline.NewBuffer(dev, count(100)))(t)
		padded := struct {
			Head [4]uint32
			Tail []uint32
		}{Tail: count(2)}
		pass := batch.Pass(pipeline.PassOptions{Target: target})
		pass.Draw(r, triangle, pipeline.Bindings{"numbers": numbers.Slice(70, 75), "padded": padded})
		pass.Draw(r, triangle.InstanceRange(0, 0), pipeline.Bindings{"numbers": numbers.Slice(0, 0), "padded": padded})
		ok(t, batch.Submit())
		same(t, topRow(t, target.Color(0)), []color.NRGBA{{70, 5, 2, 255}})
	})
}

func TestTargetErrors(t *testing.T) {
	dev := cpu(t)
	for want, o := range map[string]pipeline.TargetOptions{
		"neither Colors nor Depth": {},
		"belongs in Depth":         {Colors: []gpu.TextureFormat{gpu.FormatDepth32Float}},
		"belongs in Colors":        {Depth: gpu.FormatR8Unorm},
		"1 or 4":                   {Colors: rgba8, Samples: 2},
		"-1 by 0":                  {Colors: rgba8, Width: -1},
	} {
		_, err := pipeline.NewTarget(dev, o)
		fails(t, err, want)
	}
	target := colorTarget(t, dev, 1, 1)
	for want, o := range map[string]pipeline.RenderOptions{
		`"picture" has no Depth`:     {Target: target, DepthTest: true},
		"color format is bgra8unorm": {Target: target, Format: gpu.FormatBGRA8Unorm},
		"number of samples is 4":     {Target: target, Multisample: gpu.MultisampleState{Count: 4}},
		"FragmentModule":             {FragmentModule: new(shader.Module)},
		"'unknown'":                  {FragmentModule: module(t, sheet), Overrides: shader.Overrides{"unknown": 1}},
	} {
		_, err := pipeline.NewRender(dev, module(t, sheet), o)
		fails(t, err, want)
	}
}

// BenchmarkDraw times recording alone, with a uniform that changes at each draw.
func BenchmarkDraw(b *testing.B) {
	dev := cpu(b)
	target := must(pipeline.NewTarget(dev, pipeline.TargetOptions{Colors: rgba8}))(b)
	r := must(pipeline.NewRender(dev, module(b, sheet), pipeline.RenderOptions{Target: target}))(b)
	batch, value := pipeline.NewBatch(dev), new(sheetValue)
	var pass pipeline.Pass
	for i := 0; b.Loop(); i++ {
		if i%10000 == 0 {
			ok(b, batch.Submit())
			ok(b, dev.Wait(b.Context()))
			pass = batch.Pass(pipeline.PassOptions{Target: target})
			pass.SetViewport(image.Rectangle{}) // which spares the device the draws
		}
		value.Depth++
		pass.Draw(r, triangle, pipeline.Bindings{"sheet": value})
	}
}
