package main

import (
	"errors"
	"image"
	"io/fs"

	"golang.org/x/image/font/basicfont"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
	"github.com/glint/glint/shader"
)

// A renderer holds what is on the device, but for the pipelines, which a reload replaces.
type renderer struct {
	dev   *runtime.Device
	batch *pipeline.Batch
	frame frame

	shadow, scene, index, screen *pipeline.Target
	bloom                        [4]*pipeline.Target // each half the size of the last
	font                         *runtime.Texture

	objects *pipeline.Buffer[object]
	meshes  []pipeline.Draw // each with its objects as instances
	glyphs  *pipeline.Buffer[glyph]
	layout  []glyph
}

type pipelines struct {
	drift                     *pipeline.Compute
	caster, surface, index    *pipeline.Render
	backdrop, paintSky        *pipeline.Render
	shrink, spread, tone, ink *pipeline.Render
	sky                       *runtime.Texture // painted by these shaders
}

const hdr = gpu.FormatRGBA16Float

var (
	fullScreen = pipeline.Draw{Count: 3}
	smooth     = &gpu.SamplerState{MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear}
	nearer     = &gpu.SamplerState{MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear, Compare: gpu.CompareLess}
)

func newRenderer(dev *runtime.Device, screen gpu.TextureFormat) *renderer {
	target := func(label string, samples int, depth gpu.TextureFormat, colors ...gpu.TextureFormat) *pipeline.Target {
		return must(pipeline.NewTarget(dev, pipeline.TargetOptions{Label: label, Colors: colors, Depth: depth, Samples: samples}))
	}
	r := &renderer{
		dev: dev, batch: pipeline.NewBatch(dev),
		shadow: target("shadow", 1, gpu.FormatDepth32Float),
		scene:  target("scene", 4, gpu.FormatDepth32Float, hdr),
		index:  target("index", 1, gpu.FormatDepth32Float, gpu.FormatR32Uint),
		screen: target("screen", 1, 0, screen),
		font:   must(pipeline.NewTexture(dev, basicfont.Face7x13.Mask, pipeline.TextureOptions{Label: "font"})),
		glyphs: must(pipeline.NewEmptyBuffer[glyph](dev, 0)),
	}
	for i := range r.bloom {
		r.bloom[i] = target("bloom", 1, 0, hdr)
	}
	var objects []object
	arena := pipeline.NewArena(dev, "meshes")
	for _, m := range world() {
		draw := pipeline.Draw{Buffers: []pipeline.AnyBuffer{must(pipeline.NewBufferIn(arena, m.vertices))}, Indices: must(pipeline.NewBufferIn(arena, m.indices))}
		r.meshes = append(r.meshes, draw.InstanceRange(len(objects), len(objects)+len(m.objects)))
		objects = append(objects, m.objects...)
	}
	r.objects = must(pipeline.NewBuffer(dev, objects))
	return r
}

// load makes the pipelines from a tree of shaders, and paints the sky with them.
func (r *renderer) load(shaders fs.FS) (*pipelines, error) {
	objects, errObjects := shader.Load(shaders, "objects.wesl", shader.LoadOptions{})
	effects, errEffects := shader.Load(shaders, "effects.wesl", shader.LoadOptions{})
	if errObjects != nil || errEffects != nil {
		return nil, errors.Join(errObjects, errEffects)
	}
	drift, failed := pipeline.NewCompute(r.dev, objects, pipeline.ComputeOptions{})
	render := func(m *shader.Module, vertex, fragment string, o pipeline.RenderOptions) *pipeline.Render {
		o.VertexEntry, o.FragmentEntry, o.Label = vertex, fragment, fragment
		made, err := pipeline.NewRender(r.dev, m, o)
		failed = errors.Join(failed, err)
		return made
	}
	// Depth is reversed, which spends the precision of floats evenly.
	nearest := gpu.DepthStencilState{DepthCompare: gpu.CompareGreaterEqual}
	front := gpu.PrimitiveState{CullMode: gpu.CullBack}
	add := gpu.BlendState{Color: gpu.BlendComponent{DstFactor: gpu.BlendOne}}
	p := &pipelines{
		drift:    drift,
		caster:   render(objects, "from_sun", "", pipeline.RenderOptions{Target: r.shadow, DepthOnly: true}),
		surface:  render(objects, "from_eye", "shade", pipeline.RenderOptions{Target: r.scene, DepthTest: true, DepthStencil: nearest, Primitive: front}),
		index:    render(objects, "from_eye", "identify", pipeline.RenderOptions{Target: r.index, DepthTest: true, DepthStencil: nearest}),
		backdrop: render(effects, "cover", "backdrop", pipeline.RenderOptions{Target: r.scene, DepthStencil: nearest}),
		paintSky: render(effects, "cover", "paint_sky", pipeline.RenderOptions{Format: hdr}),
		shrink:   render(effects, "cover", "shrink", pipeline.RenderOptions{Format: hdr}),
		spread:   render(effects, "cover", "spread", pipeline.RenderOptions{Format: hdr, Blend: add}),
		tone:     render(effects, "cover", "tone", pipeline.RenderOptions{Target: r.screen}),
		ink: render(effects, "place_glyph", "ink", pipeline.RenderOptions{
			Target: r.screen, Blend: gpu.PremultipliedAlphaBlending(), Buffers: []pipeline.VertexLayout{pipeline.PerInstance[glyph]()},
		}),
	}
	if failed != nil {
		return nil, failed
	}
	cube := pipeline.TextureSize{Width: 256, Height: 256, Layers: 6}
	p.sky = must(pipeline.NewTextureOf[float32](r.dev, cube, nil, pipeline.TextureOptions{Label: "sky", Format: hdr, Usage: gpu.TextureRenderAttachment}))
	for face := range cube.Layers {
		pass := r.batch.Pass(pipeline.PassOptions{Label: "sky", View: must(pipeline.LayerView(p.sky, face, 0))})
		pass.Draw(p.paintSky, fullScreen, pipeline.Bindings{"face": uint32(face), "sun": sun})
	}
	return p, r.batch.Submit()
}

// draw records a frame.
func (r *renderer) draw(p *pipelines, f *window.Frame) {
	check(errors.Join(r.scene.Resize(f.Width, f.Height), r.shadow.Resize(2*f.Height, 2*f.Height)))
	r.batch.Dispatch(p.drift, pipeline.Threads(r.objects.Len()), pipeline.Bindings{"frame": &r.frame, "moving": r.objects})
	r.drawObjects(r.batch.Pass(pipeline.PassOptions{Target: r.shadow}), p.caster, p)

	pass := r.batch.Pass(pipeline.PassOptions{Target: r.scene})
	r.drawObjects(pass, p.surface, p)
	pass.Draw(p.backdrop, fullScreen, pipeline.Bindings{"frame": &r.frame, "sky": p.sky, "filtering": smooth})

	// Bloom shrinks the picture step by step, and then adds each size to the next larger.
	source := r.scene
	for _, level := range r.bloom {
		check(level.Resize(source.Size().X/2, source.Size().Y/2))
		r.batch.Pass(pipeline.PassOptions{Target: level}).Draw(p.shrink, fullScreen, pipeline.Bindings{"source": source, "filtering": smooth})
		source = level
	}
	for i := len(r.bloom) - 1; i > 0; i-- {
		r.batch.Pass(pipeline.PassOptions{Target: r.bloom[i-1], KeepColor: true}).Draw(p.spread, fullScreen, pipeline.Bindings{"source": r.bloom[i], "filtering": smooth})
	}

	pass = r.batch.Pass(pipeline.PassOptions{Target: r.screen, View: f.Target})
	pass.Draw(p.tone, fullScreen, pipeline.Bindings{"source": r.scene, "bloom": r.bloom[0], "filtering": smooth})
	pixel := [2]float32{f.Scale / float32(f.Width), f.Scale / float32(f.Height)}
	pass.Draw(p.ink, pipeline.Draw{Buffers: []pipeline.AnyBuffer{r.glyphs}, Count: 6}, pipeline.Bindings{"font": r.font, "pixel": &pixel})
}

func (r *renderer) drawObjects(pass pipeline.Pass, with *pipeline.Render, p *pipelines) {
	for _, mesh := range r.meshes {
		pass.Draw(with, mesh, pipeline.Bindings{"frame": &r.frame, "objects": r.objects, "shadow": r.shadow, "nearer": nearer, "sky": p.sky, "filtering": smooth})
	}
}

// drawIndex records which object is at a pixel. The target has only one, so the viewport
// moves the picture until that is the one.
func (r *renderer) drawIndex(p *pipelines, at image.Point) {
	pass := r.batch.Pass(pipeline.PassOptions{Target: r.index})
	pass.SetViewport(image.Rectangle{Max: r.scene.Size()}.Sub(at))
	r.drawObjects(pass, p.index, p)
}

// A glyph is a character, and its column and row.
type glyph struct {
	Code uint32
	Cell [2]float32
}

// setText lays out lines of ASCII for the overlay.
func (r *renderer) setText(text []byte) error {
	r.layout = r.layout[:0]
	var cell [2]float32
	for _, code := range text {
		if code == '\n' {
			cell = [2]float32{0, cell[1] + 1}
			continue
		}
		r.layout = append(r.layout, glyph{uint32(code), cell})
		cell[0]++
	}
	return r.glyphs.Set(r.layout)
}
