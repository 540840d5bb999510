package pipeline

import (
	"errors"
	"fmt"
	"image"

	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// A Pass records draws to one set of textures. It comes from [Batch.Pass], and ends with
// the batch's next step that is not one of its own. Its errors are the batch's.
type Pass struct {
	batch  *Batch
	serial uint64
}

// A canvas is the state of a batch's open render pass, or of a bundle.
//
// What depth is cleared to depends on the pipelines, so the pass of package runtime
// begins only with the first draw.
type canvas struct {
	serial uint64 // changes whenever a pass ends
	open   bool

	options     PassOptions
	attachments attachments
	raw         *runtime.RenderPass          // nil until it has begun
	bundle      *runtime.RenderBundleEncoder // takes the place of raw

	viewport, scissor image.Rectangle
}

// close forgets the pass, and keeps its memory.
func (c *canvas) close() {
	clear(c.attachments.colors)
	*c = canvas{serial: c.serial + 1, attachments: attachments{colors: c.attachments.colors[:0]}}
}

// Pass begins a render pass. One with no draws just clears its textures.
func (b *Batch) Pass(o PassOptions) Pass {
	if b.err != nil {
		return Pass{batch: b}
	}
	b.Raw()
	c := &b.canvas
	if err := c.attachments.find(&o); err != nil {
		b.fail(fmt.Errorf("pass %q: %w", o.label(), err))
		return Pass{batch: b}
	}
	c.open = true
	c.options = o
	c.viewport = image.Rectangle{Max: c.attachments.size}
	c.scissor = c.viewport
	return Pass{b, c.serial}
}

// beginCanvas returns the pass of package runtime, which it begins if need be. The
// order is that of the draw that comes next.
func (b *Batch) beginCanvas(order depthOrder) *runtime.RenderPass {
	c := &b.canvas
	if c.raw == nil {
		desc := c.attachments.describe(&c.options, order)
		desc.TimestampWrites = b.timestamps(desc.Label)
		c.raw = b.encoder.BeginRenderPass(desc)
		if whole := (image.Rectangle{Max: c.attachments.size}); c.viewport != whole || c.scissor != whole {
			c.setViewport()
			c.setScissor()
		}
	}
	return c.raw
}

func (b *Batch) endCanvas() {
	if b.canvas.open {
		b.beginCanvas(unordered).End()
		b.canvas.close()
	}
}

// canvas returns the state of the pass, or nil if it can take no more.
func (p Pass) canvas(op string) *canvas {
	b := p.batch
	if b.err == nil && (!b.canvas.open || b.canvas.serial != p.serial) {
		b.fail(fmt.Errorf("%s: the pass has ended, because its batch has gone on to another step", op))
	}
	if b.err != nil {
		return nil
	}
	return &b.canvas
}

// passCanvas is canvas for the commands that a bundle cannot have.
func (p Pass) passCanvas(op string) *canvas {
	c := p.canvas(op)
	if c != nil && c.bundle != nil {
		p.batch.fail(fmt.Errorf("%s: a bundle holds only draws: call it on the pass that runs the bundle", op))
		return nil
	}
	return c
}

// Draw records a draw. One with no vertices or no instances does nothing, and may be
// given empty arrays.
func (p Pass) Draw(r *Render, d Draw, bindings Bindings) {
	c := p.canvas("Draw")
	if c == nil {
		return
	}
	if r == nil || r.binder == nil {
		p.batch.fail(errNoRender)
		return
	}
	if err := p.draw(c, r, &d, bindings); err != nil {
		p.batch.fail(fmt.Errorf("pass %q: %w", c.options.label(), named(r.desc.Label, err)))
	}
}

func (p Pass) draw(c *canvas, r *Render, d *Draw, bindings Bindings) error {
	w, err := r.check(d)
	if err != nil {
		return err
	}
	c.options.Target.learn(&r.desc.DepthStencil)
	err = r.bind(&w, d, bindings, recorded)
	if errors.Is(err, memory.ErrEmpty) && w.empty() {
		return nil
	}
	if err != nil {
		return err
	}
	defer w.call.release()
	if c.bundle != nil {
		return w.record(c.bundle)
	}
	w.call.keeper = &p.batch.keeper
	return w.record(p.batch.beginCanvas(orderOf(r.desc.DepthStencil.DepthCompare)))
}

// SetViewport maps clip space to a rectangle of pixels, for the draws that follow. It
// starts as the whole target.
func (p Pass) SetViewport(r image.Rectangle) {
	if c := p.passCanvas("SetViewport"); c != nil {
		c.viewport = r
		c.setViewport()
	}
}

func (c *canvas) setViewport() {
	if r := c.viewport; c.raw != nil {
		c.raw.SetViewport(float32(r.Min.X), float32(r.Min.Y), float32(max(r.Dx(), 0)), float32(max(r.Dy(), 0)), 0, 1)
	}
}

// SetScissor keeps the draws that follow within a rectangle of pixels, which may be
// empty, or reach outside the target.
func (p Pass) SetScissor(r image.Rectangle) {
	if c := p.passCanvas("SetScissor"); c != nil {
		c.scissor = r.Intersect(image.Rectangle{Max: c.attachments.size})
		c.setScissor()
	}
}

func (c *canvas) setScissor() {
	if r := c.scissor; c.raw != nil {
		c.raw.SetScissorRect(uint32(r.Min.X), uint32(r.Min.Y), uint32(r.Dx()), uint32(r.Dy()))
	}
}

// Raw returns the pass as package runtime knows it, to set a stencil reference, a blend
// constant or a range of depth. The batch ends it. If the batch has failed, it ignores every command.
func (p Pass) Raw() *runtime.RenderPass {
	if p.passCanvas("Raw") == nil {
		return new(runtime.RenderPass)
	}
	return p.batch.beginCanvas(unordered)
}

// DrawBundle records the draws of a bundle that was made for such a target.
func (p Pass) DrawBundle(bundle *runtime.RenderBundle) {
	if p.passCanvas("DrawBundle") != nil {
		p.batch.beginCanvas(unordered).ExecuteBundles(bundle)
	}
}

// NewBundle lets record make draws for passes with the Target and DepthOnly of o, or with
// the same formats. [Pass.DrawBundle] repeats them at a small part of the cost.
//
// The Go values in their Bindings are fixed, so what changes from frame to frame, such as
// a camera, is bound as a [Buffer]. The pass is valid until record returns, and takes only draws.
func NewBundle(o PassOptions, record func(Pass)) (*runtime.RenderBundle, error) {
	t := o.Target
	if t == nil || t.dev == nil {
		return nil, errNoTarget
	}
	if record == nil {
		return nil, errors.New("the function that records the bundle is nil")
	}
	desc := runtime.RenderBundleEncoderDescriptor{Label: o.label(), DepthStencilFormat: t.options.Depth, SampleCount: uint32(t.options.Samples)}
	if !o.DepthOnly {
		desc.ColorFormats = t.options.Colors
	}
	encoder := t.dev.CreateRenderBundleEncoder(desc)
	b := &Batch{dev: t.dev, canvas: canvas{open: true, options: o, bundle: encoder}}
	record(Pass{batch: b})
	b.canvas.close()
	if b.err != nil {
		return nil, b.err
	}
	return encoder.Finish()
}
