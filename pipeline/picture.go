package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// This file has the two ways to make a whole picture with one draw.

// Draw clears a target, draws to it, and submits that without waiting. The
// pipeline has one color output, and supplies any depth or multisampled
// attachment itself. For more than one draw in a pass, see [Batch].
func (r *Render) Draw(target *runtime.TextureView, d Draw, b Bindings) error {
	if r == nil || r.binder == nil {
		return errNoRender
	}
	return named(r.desc.Label, r.draw(target, d, b))
}

func (r *Render) draw(target *runtime.TextureView, d Draw, b Bindings) error {
	w, err := r.prepare(&d, b, submitted)
	if err != nil {
		return err
	}
	defer w.call.release()
	if target == nil || target.Texture() == nil {
		return errNoTarget
	}
	if err := r.checkOneTarget(); err != nil {
		return err
	}
	if have, want := target.Format(), r.desc.Targets[0].Format; have != want {
		return fmt.Errorf("the target is %s, but the pipeline draws to %s: set RenderOptions.Format to the target's", have, want)
	}
	commands, err := r.recordPass(&w, target)
	if err != nil {
		return err
	}
	return r.binder.dev.Submit(commands)
}

// Image is like [Render.Draw] with a new picture as the target, converted as by
// [ReadImage]. It waits, and copies back bindings as [Compute.Run] does.
func (r *Render) Image(ctx context.Context, width, height int, d Draw, b Bindings) (img *image.NRGBA, err error) {
	if r == nil || r.binder == nil {
		return nil, errNoRender
	}
	img, err = r.image(ctx, image.Pt(width, height), d, b)
	return img, named(r.desc.Label, err)
}

func (r *Render) image(ctx context.Context, size image.Point, d Draw, b Bindings) (*image.NRGBA, error) {
	w, err := r.prepare(&d, b, awaited)
	if err != nil {
		return nil, err
	}
	defer w.call.release()
	_, errSize := extentOf(size.X, size.Y)
	if err := cmp.Or(checkContext(ctx), errSize, r.checkOneTarget()); err != nil {
		return nil, err
	}
	target := r.targetOf(w.call)
	if err := target.fit(size, nil); err != nil {
		return nil, err
	}
	commands, err := r.recordPass(&w, nil)
	if err != nil {
		return nil, err
	}
	if err := w.call.submitAndRead(ctx, commands); err != nil {
		return nil, err
	}
	return ReadImage(ctx, target.Color(0))
}

func (r *Render) checkOneTarget() error {
	if n := len(r.desc.Targets); n != 1 {
		return fmt.Errorf("it has %d color targets, not one: draw to a Target, in a pass of a Batch", n)
	}
	if r.dropsBlue {
		return errors.New("the fragment shader returns three components, which no format has: return four, with alpha last")
	}
	return nil
}

// targetOf returns the attachments that go with a call. Each call has its own, since
// goroutines may draw at once, and at different sizes.
func (r *Render) targetOf(c *call) *Target {
	if c.target == nil {
		c.target = newTarget(c.dev, TargetOptions{
			Label: r.desc.Label, Colors: []gpu.TextureFormat{r.desc.Targets[0].Format}, Depth: r.desc.DepthStencil.Format,
			Samples: int(r.desc.Multisample.Count), Usage: gpu.TextureCopySrc,
		})
	}
	return c.target
}

// recordPass records a draw as a pass of its own, to a view or else to the call's target.
func (r *Render) recordPass(w *drawing, view *runtime.TextureView) (*runtime.CommandBuffer, error) {
	o := PassOptions{Target: r.targetOf(w.call), View: view, Clear: r.clear}
	var a attachments
	if err := a.find(&o); err != nil {
		return nil, err
	}
	encoder := r.binder.dev.CreateCommandEncoder(r.desc.Label)
	pass := encoder.BeginRenderPass(a.describe(&o, orderOf(r.desc.DepthStencil.DepthCompare)))
	if err := w.record(pass); err != nil {
		return nil, err
	}
	pass.End()
	return encoder.Finish()
}
