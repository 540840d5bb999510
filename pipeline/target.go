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

// Draw clears a target, draws to it, and submits that without waiting. The
// pipeline has one color output, and supplies any depth or multisampled
// attachment itself. For more than one draw in a pass, see [Render.Encode].
func (r *Render) Draw(target *runtime.TextureView, d Draw, b Bindings) error {
	return r.with(d, b, submitted, func(c *call, d drawCall) error {
		if target == nil || target.Texture() == nil {
			return errors.New("the target is nil")
		}
		if err := r.checkOneTarget(); err != nil {
			return err
		}
		if have, want := target.Format(), r.desc.Targets[0].Format; have != want {
			return fmt.Errorf("the target is %s, but the pipeline draws to %s: set RenderOptions.Format to the target's", have, want)
		}
		commands, err := r.recordPass(target, c, d)
		if err != nil {
			return err
		}
		return c.dev.Submit(commands)
	})
}

// Image is like [Render.Draw] with a new picture as the target, converted as by
// [ReadImage]. It waits, and copies back bindings as [Compute.Run] does.
func (r *Render) Image(ctx context.Context, width, height int, d Draw, b Bindings) (img *image.NRGBA, err error) {
	err = r.with(d, b, awaited, func(c *call, d drawCall) error {
		size, err := extentOf(width, height)
		if err = cmp.Or(checkContext(ctx), err, r.checkOneTarget()); err != nil {
			return err
		}
		target, err := c.targets.color.resize(c.dev, runtime.TextureDescriptor{
			Label: "image", Size: size, Format: r.desc.Targets[0].Format, Usage: gpu.TextureRenderAttachment | gpu.TextureCopySrc,
		})
		if err != nil {
			return err
		}
		commands, err := r.recordPass(target, c, d)
		if err != nil {
			return err
		}
		if err := c.submitAndRead(ctx, commands); err != nil {
			return err
		}
		img, err = ReadImage(ctx, target.Texture())
		return err
	})
	return img, err
}

func (r *Render) checkOneTarget() error {
	if n := len(r.desc.Targets); n != 1 {
		return fmt.Errorf("it has %d color targets, not one: begin a pass with them, and use Encode", n)
	}
	if r.dropsBlue {
		return errors.New("the fragment shader returns three components, which no format has: return four, with alpha last")
	}
	return nil
}

func (r *Render) recordPass(target *runtime.TextureView, c *call, d drawCall) (*runtime.CommandBuffer, error) {
	color := runtime.ColorAttachment{View: target, ClearValue: r.clear}
	var depth runtime.DepthStencilAttachment
	var err error
	own := runtime.TextureDescriptor{Size: target.Size(), Usage: gpu.TextureRenderAttachment, SampleCount: r.desc.Multisample.Count}
	own.Size.DepthOrArrayLayers = 1
	if own.SampleCount > 1 {
		own.Label, own.Format = "samples", r.desc.Targets[0].Format
		color.ResolveTarget = target
		if color.View, err = c.targets.samples.resize(c.dev, own); err != nil {
			return nil, err
		}
	}
	if state := r.desc.DepthStencil; state.Format != gpu.FormatUndefined {
		own.Label, own.Format = "depth", state.Format
		if state.Format.Info().Depth && state.DepthCompare != gpu.CompareGreater && state.DepthCompare != gpu.CompareGreaterEqual {
			depth.DepthClearValue = 1
		}
		if depth.View, err = c.targets.depth.resize(c.dev, own); err != nil {
			return nil, err
		}
	}

	encoder := c.dev.CreateCommandEncoder(r.desc.Label)
	pass := encoder.BeginRenderPass(runtime.RenderPassDescriptor{
		Label: r.desc.Label, ColorAttachments: []runtime.ColorAttachment{color}, DepthStencilAttachment: depth,
	})
	if err := r.record(pass, c, d); err != nil {
		return nil, err
	}
	pass.End()
	return encoder.Finish()
}

// attachments are those that a Render supplies itself.
type attachments struct{ color, samples, depth attachment }

// An attachment is kept from one frame to the next, while its size stays the same.
type attachment struct{ view *runtime.TextureView }

func (a *attachment) resize(d *runtime.Device, desc runtime.TextureDescriptor) (*runtime.TextureView, error) {
	if a.view != nil {
		if a.view.Size() == desc.Size {
			return a.view, nil
		}
		a.view.Texture().Destroy()
		a.view = nil
	}
	t, err := d.CreateTexture(desc)
	if err == nil {
		a.view, err = t.CreateView(runtime.TextureViewDescriptor{})
	}
	return a.view, err
}
