package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// PassOptions say where a pass draws, and what it starts from. They have a Target, a
// View or both.
type PassOptions struct {
	Label string // for errors and the profile; if empty, the target's

	// Target is drawn to.
	Target *Target
	// View, such as a window's frame or a [LayerView], is drawn to in place of the
	// target's first color, or of its depth if that is the view's format. The target
	// supplies the other attachments, and takes the view's size.
	View *runtime.TextureView
	// DepthOnly leaves out the target's colors, for pipelines that are DepthOnly too.
	DepthOnly bool

	// Clear is what the first color is cleared to. Other colors and stencil are cleared to
	// 0. Depth is cleared to the value that loses the depth test: 0 if the pipelines that
	// write it keep the greater, and otherwise 1.
	Clear gpu.Color
	// KeepColor and KeepDepth start from what is there. KeepDepth keeps stencil too.
	KeepColor, KeepDepth bool
}

func (o *PassOptions) label() string {
	if o.Label == "" && o.Target != nil {
		return o.Target.options.Label
	}
	return o.Label
}

// attachments are the textures of a render pass.
type attachments struct {
	colors []runtime.ColorAttachment
	depth  *runtime.TextureView
	size   image.Point
}

// find sets the attachments that options ask for, and makes any that the target lacks.
func (a *attachments) find(o *PassOptions) error {
	clear(a.colors)
	*a = attachments{colors: a.colors[:0]}
	if o.View != nil {
		if o.View.Texture() == nil {
			return errors.New("the view did not come from a texture")
		}
		a.size = image.Pt(int(o.View.Size().Width), int(o.View.Size().Height))
	}
	switch {
	case o.Target != nil:
		if err := a.findInTarget(o.Target, o.View); err != nil {
			return o.Target.blame(err)
		}
	case o.View == nil:
		return errors.New("it has neither a Target nor a View")
	case isDepthOrStencil(o.View.Format()):
		a.depth = o.View
	default:
		a.colors = append(a.colors, runtime.ColorAttachment{View: o.View})
	}

	if o.DepthOnly {
		a.colors = a.colors[:0]
	}
	for i := range a.colors {
		if o.KeepColor {
			a.colors[i].LoadOp = gpu.LoadKeep
		} else if i == 0 {
			a.colors[i].ClearValue = o.Clear
		}
	}
	return nil
}

// findInTarget takes the attachments from t, with view, if it is not nil, in the place of one.
func (a *attachments) findInTarget(t *Target, view *runtime.TextureView) error {
	if t.dev == nil {
		return errors.New("it did not come from NewTarget")
	}
	var colorView, depthView *runtime.TextureView
	switch {
	case view == nil:
		a.size = t.size
	case view.Format() == t.options.Depth:
		depthView = view
	case len(t.options.Colors) > 0 && view.Format() == t.options.Colors[0]:
		colorView = view
	default:
		return fmt.Errorf("the view is %s, which is the format of neither the first color nor the depth", view.Format())
	}
	if err := t.fit(a.size, view); err != nil {
		return err
	}
	for i, c := range t.colors {
		result := c.resolved.view
		if i == 0 {
			result = cmp.Or(colorView, result)
		}
		if c.samples.view != nil {
			a.colors = append(a.colors, runtime.ColorAttachment{View: c.samples.view, ResolveTarget: result})
		} else {
			a.colors = append(a.colors, runtime.ColorAttachment{View: result})
		}
	}
	a.depth = cmp.Or(depthView, t.depth.view)
	return nil
}

// describe returns the descriptor of a pass whose first draw has a depth test, or has none.
func (a *attachments) describe(o *PassOptions, first depthOrder) runtime.RenderPassDescriptor {
	desc := runtime.RenderPassDescriptor{Label: o.label(), ColorAttachments: a.colors}
	if a.depth == nil {
		return desc
	}
	order := first
	if o.Target != nil {
		order = cmp.Or(depthOrder(o.Target.order.Load()), first)
	}
	depth, info := &desc.DepthStencilAttachment, a.depth.Format().Info()
	depth.View = a.depth
	if info.Depth && order != greaterWins {
		depth.DepthClearValue = 1
	}
	// WebGPU wants no operation for an aspect that the format lacks.
	if o.KeepDepth && info.Depth {
		depth.DepthLoadOp = gpu.LoadKeep
	}
	if o.KeepDepth && info.Stencil {
		depth.StencilLoadOp = gpu.LoadKeep
	}
	return desc
}
