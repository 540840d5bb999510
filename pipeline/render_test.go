package pipeline_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

var (
	red   = color.NRGBA{R: 255, A: 255}
	green = color.NRGBA{G: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
)

func row(img *image.NRGBA, y int) (colors []color.NRGBA) {
	for x := range img.Rect.Dx() {
		colors = append(colors, img.NRGBAAt(x, y))
	}
	return colors
}

// Each instance is a bar, as wide as one pixel of four.
const bars = `
	struct Out { @builtin(position) clip: vec4f, @location(0) tint: vec4f }
	@vertex fn vs(@location(2) corner: vec2f, @location(0) column: u32, @location(1) tint: vec4f, @location(3) bar_depth: f32) -> Out {
		return Out(vec4f((corner.x + f32(column)) / 2 - 1, corner.y * 2 - 1, bar_depth, 1), tint);
	}
	@fragment fn fs(in: Out) -> @location(0) vec4f { return in.tint; }`

type corner struct{ Corner point }

type bar struct {
	Age      float32 // which the vertex shader does not read
	Column   uint32
	Color    color.NRGBA `wgsl:"tint"`
	BarDepth float32
}

var barLayouts = []pipeline.VertexLayout{pipeline.PerVertex[corner](), pipeline.PerInstance[bar]()}

func drawBars(t *testing.T, dev *runtime.Device, instances ...bar) pipeline.Draw {
	return pipeline.Draw{
		Buffers: []pipeline.AnyBuffer{
			must(pipeline.NewBuffer(dev, []corner{{point{0, 0}}, {point{1, 0}}, {point{1, 1}}, {point{0, 1}}}))(t),
			must(pipeline.NewBuffer(dev, instances))(t),
		},
		Indices: must(pipeline.NewBuffer(dev, []uint16{0, 1, 2, 0, 2, 3}))(t),
	}
}

func TestRenderFromGoStructs(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		draw := drawBars(t, dev, bar{Column: 1, Color: red, BarDepth: 0.25}, bar{Column: 1, Color: green, BarDepth: 0.5}, bar{Column: 3, Color: blue, BarDepth: 0.5})
		white := color.NRGBA{255, 255, 255, 255}
		add := gpu.BlendComponent{SrcFactor: gpu.BlendOne, DstFactor: gpu.BlendOne}
		for name, c := range map[string]struct {
			options pipeline.RenderOptions
			want    []color.NRGBA
		}{
			"defaults":        {pipeline.RenderOptions{}, []color.NRGBA{{}, green, {}, blue}},
			"clear":           {pipeline.RenderOptions{Clear: gpu.Color{R: 1, G: 1, B: 1, A: 1}, Format: gpu.FormatBGRA8Unorm}, []color.NRGBA{white, green, white, blue}},
			"blend":           {pipeline.RenderOptions{Blend: gpu.BlendState{Color: add, Alpha: add}}, []color.NRGBA{{}, {255, 255, 0, 255}, {}, blue}},
			"depth":           {pipeline.RenderOptions{DepthTest: true, Multisample: gpu.MultisampleState{Count: 4}}, []color.NRGBA{{}, red, {}, blue}},
			"reversed depth":  {pipeline.RenderOptions{DepthTest: true, DepthStencil: gpu.DepthStencilState{DepthCompare: gpu.CompareGreater}}, []color.NRGBA{{}, green, {}, blue}},
			"culling":         {pipeline.RenderOptions{Primitive: gpu.PrimitiveState{CullMode: gpu.CullFront}}, make([]color.NRGBA, 4)},
			"explicit target": {pipeline.RenderOptions{Targets: []gpu.ColorTargetState{{Format: gpu.FormatRGBA16Float, WriteMask: gpu.WriteBlue}}}, []color.NRGBA{{}, {}, {}, {B: 255}}},
		} {
			t.Run(name, func(t *testing.T) {
				c.options.Buffers = barLayouts
				r := must(pipeline.NewRender(dev, module(t, bars), c.options))(t)
				for _, height := range []int{1, 3} {
					same(t, row(must(r.Image(t.Context(), 4, height, draw, nil))(t), height-1), c.want)
				}
			})
		}
	})
}

func TestOneBufferFeedsComputeAndThenDraws(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		m := module(t, bars+`
			struct Bar { age: f32, column: u32, tint: u32, bar_depth: f32 }
			@group(0) @binding(0) var<storage, read_write> moving: array<Bar>;
			@compute @workgroup_size(1) fn shift() { moving[0].column += 2; }`)
		r := must(pipeline.NewRender(dev, m, pipeline.RenderOptions{Buffers: barLayouts}))(t)
		shift := must(pipeline.NewCompute(dev, m, pipeline.ComputeOptions{}))(t)
		moved, still := drawBars(t, dev, bar{Color: red}), drawBars(t, dev, bar{Column: 1, Color: green})
		target := must(pipeline.NewTexture(dev, image.NewGray(image.Rect(0, 0, 4, 1)), pipeline.TextureOptions{Usage: gpu.TextureRenderAttachment}))(t)

		encoder := dev.CreateCommandEncoder("")
		compute := encoder.BeginComputePass(runtime.ComputePassDescriptor{})
		ok(t, shift.Encode(compute, one, pipeline.Bindings{"moving": moved.Buffers[1].Raw()}))
		compute.End()
		pass := encoder.BeginRenderPass(runtime.RenderPassDescriptor{ColorAttachments: []runtime.ColorAttachment{{View: must(target.CreateView(runtime.TextureViewDescriptor{}))(t)}}})
		ok(t, r.Encode(pass, moved, nil))
		ok(t, r.Encode(pass, still, nil))
		pass.End()
		ok(t, dev.Submit(must(encoder.Finish())(t)))
		same(t, row(must(pipeline.ReadImage(t.Context(), target))(t), 0), []color.NRGBA{{}, green, red, {}})
	})
}

func TestRenderFromReflectionAlone(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		r := must(pipeline.NewRender(dev, module(t, `
			@group(0) @binding(0) var<uniform> shift: f32;
			@group(0) @binding(0) var<uniform> both: vec2f;
			struct Out { @builtin(position) clip: vec4f, @location(0) level: f32 }
			@vertex fn vs(@location(1) level: f32, @location(0) at: vec2f) -> Out { return Out(vec4f(at.x + shift, at.y, 0, 1), level); }
			@fragment fn fs(in: Out) -> @location(0) f32 { return in.level * both.y; }`), pipeline.RenderOptions{}))(t)
		draw := pipeline.Draw{Buffers: []pipeline.AnyBuffer{must(pipeline.NewBuffer(dev, []float32{-1, -9, 0.5, 9, 0, 0.5, -1, 9, 0.5}))(t)}}
		img := must(r.Image(t.Context(), 2, 1, draw, pipeline.Bindings{"both": point{1, 2}}))(t)
		same(t, row(img, 0), []color.NRGBA{{A: 255}, red})
		_, err := r.Image(t.Context(), 2, 1, draw, pipeline.Bindings{"both": point{}, "shift": float32(0)})
		fails(t, err, "share a binding")
	})
}

func TestVertexLayoutErrors(t *testing.T) {
	dev := cpu(t)
	create := func(layouts ...pipeline.VertexLayout) error {
		_, err := pipeline.NewRender(dev, module(t, bars), pipeline.RenderOptions{Buffers: layouts})
		return err
	}
	fails(t, create(pipeline.PerVertex[corner]()), "matches the input 'column'")
	fails(t, create(pipeline.PerVertex[[2]float32]()), "needs a struct", "'corner'")
	fails(t, create(pipeline.PerVertex[corner](), pipeline.PerInstance[corner]()), "both match the vertex input 'corner'")
	fails(t, create(pipeline.PerVertex[struct{ Column float32 }]()), "field Column, a float32", "'column', a 'u32'")
	fails(t, create(pipeline.PerVertex[struct{ Tint [3]uint8 }]()), "[3]uint8")
	fails(t, create(pipeline.PerVertex[struct{ Corner [2]float64 }]()), "float64")
}

func TestDefaultsNeverDrawTheWrongThing(t *testing.T) {
	type (
		inOrder struct {
			At    point
			Level float32
		}
		swapped struct {
			Level float32
			At    point
		}
	)
	dev := cpu(t)
	draw := func(output string, vertices pipeline.AnyBuffer) error {
		r := must(pipeline.NewRender(dev, module(t, `
			@vertex fn vs(@location(0) at: vec2f, @location(1) level: f32) -> @builtin(position) vec4f { return vec4f(at, level, 1); }
			@fragment fn fs() -> @location(0) `+output+` { return `+output+`(1); }`), pipeline.RenderOptions{}))(t)
		_, err := r.Image(t.Context(), 1, 1, pipeline.Draw{Buffers: []pipeline.AnyBuffer{vertices}}, nil)
		return err
	}
	good := must(pipeline.NewEmptyBuffer[inOrder](dev, 3))(t)
	ok(t, draw("vec4f", good))
	fails(t, draw("vec4f", must(pipeline.NewEmptyBuffer[swapped](dev, 3))(t)), "PerVertex[pipeline_test.swapped]()")
	fails(t, draw("vec3f", good), "three components")
}

func TestDrawErrors(t *testing.T) {
	dev := cpu(t)
	r := must(pipeline.NewRender(dev, module(t, bars), pipeline.RenderOptions{Buffers: barLayouts}))(t)
	good := drawBars(t, dev, bar{})
	try := func(r *pipeline.Render, d pipeline.Draw) error {
		_, err := r.Image(t.Context(), 1, 1, d, nil)
		return err
	}
	fails(t, try(r, pipeline.Draw{}), "0 vertex buffers", "takes 2")
	fails(t, try(r, pipeline.Draw{Buffers: []pipeline.AnyBuffer{good.Buffers[1], good.Buffers[0]}}), "holds pipeline_test.bar", "made for pipeline_test.corner")
	fails(t, try(r, pipeline.Draw{Buffers: []pipeline.AnyBuffer{good.Buffers[0], (*pipeline.Buffer[bar])(nil)}}), "buffer 1 is nil")
	fails(t, try(r, pipeline.Draw{Buffers: good.Buffers, Indices: good.Buffers[0]}), "uint16 or uint32")
	fails(t, try(r, pipeline.Draw{Buffers: good.Buffers, Count: -1}), "out of range")
	fails(t, r.Encode(nil, good, nil), "pass is nil")
	fails(t, r.Draw(nil, good, nil), "target is nil")
	fails(t, r.Draw(new(runtime.TextureView), good, nil), "target is nil")
	other := must(pipeline.NewTexture(dev, strip(red), pipeline.TextureOptions{Format: gpu.FormatBGRA8Unorm}))(t)
	fails(t, r.Draw(must(other.CreateView(runtime.TextureViewDescriptor{}))(t), good, nil), "target is bgra8unorm", "RenderOptions.Format")
	_, err := r.Image(t.Context(), 0, 1, good, nil)
	fails(t, err, "0 by 1")

	depthOnly := must(pipeline.NewRender(dev, module(t, "@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }"), pipeline.RenderOptions{}))(t)
	fails(t, try(depthOnly, pipeline.Draw{}), "needs a Count")
	fails(t, try(depthOnly, pipeline.Draw{Count: 3}), "0 color targets")
}
