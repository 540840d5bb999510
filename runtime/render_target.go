package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime/internal/driver"
)

// An attachmentLayout is what a pipeline, a bundle and a pass must agree on.
type attachmentLayout struct {
	colors       [driver.MaxColorAttachments]gpu.TextureFormat
	colorCount   int // up to the last that is used
	depthStencil gpu.TextureFormat
	samples      uint32
}

func (l attachmentLayout) String() string {
	return fmt.Sprintf("(colors %v, depth-stencil %s, sample count %d)", l.colors[:l.colorCount], l.depthStencil, l.samples)
}

func (d *Device) newAttachmentLayout(colors []gpu.TextureFormat, depthStencil gpu.TextureFormat, samples uint32) (attachmentLayout, error) {
	l := attachmentLayout{depthStencil: depthStencil, samples: max(samples, 1)}
	if err := cmp.Or(d.checkColorCount(len(colors)), checkSampleCount(l.samples)); err != nil {
		return l, err
	}
	var cost uint32
	for i, f := range colors {
		if f == gpu.FormatUndefined {
			continue
		}
		info, err := f.Info(), d.checkFormat(f, gpu.CanRender)
		if info.Depth || info.Stencil {
			err = fmt.Errorf("%s is not a color format", f)
		}
		if err != nil {
			return l, fmt.Errorf("color attachment %d: %w", i, err)
		}
		l.colors[i], l.colorCount = f, i+1
		cost = roundUp(cost, info.RenderAlignment) + info.RenderCost
	}
	if info := depthStencil.Info(); info.Depth || info.Stencil {
		if err := d.checkFormat(depthStencil, gpu.CanRender); err != nil {
			return l, err
		}
	} else if depthStencil != gpu.FormatUndefined {
		return l, fmt.Errorf("%s is not a depth or stencil format", depthStencil)
	} else if l.colorCount == 0 {
		return l, errNoAttachments
	}
	return l, checkLimit("the cost of the color attachments", uint64(cost), "MaxColorAttachmentBytesPerSample", d.limits.MaxColorAttachmentBytesPerSample)
}

// possible reports whether textures exist that fit the layout. WebGPU does not ask that
// of a pipeline or bundle, so one may be multisampled in a format that cannot be.
func (l *attachmentLayout) possible(features gpu.Features) bool {
	return l.samples == 1 || !slices.ContainsFunc(l.colors[:], func(f gpu.TextureFormat) bool {
		return f != gpu.FormatUndefined && f.Capabilities(features)&gpu.CanMultisample == 0
	})
}

var errNoAttachments = errors.New("it has neither a color nor a depth-stencil attachment")

func (d *Device) checkColorCount(n int) error {
	return checkLimit("the number of color attachments", uint64(n), "MaxColorAttachments", d.limits.MaxColorAttachments)
}

func (b *renderBuilder) targets() error {
	if b.fragment == nil {
		return nil
	}
	outputs := located(b.fragment.Outputs)
	for i := range outputs {
		if most := b.dev.limits.MaxColorAttachments; outputs[i].Location >= most {
			return fmt.Errorf("'%s' writes %s, but MaxColorAttachments is %d: %w", b.fragment.Name, describeVariable(&outputs[i]), most, ErrUnsupported)
		}
	}
	b.raw.Targets = make([]gpu.ColorTargetState, b.made.attachments.colorCount)
	for i := range b.raw.Targets {
		t := b.desc.Targets[i]
		if t.Format == gpu.FormatUndefined {
			continue
		}
		if t.WriteMask > gpu.WriteAll && t.WriteMask != gpu.WriteNone {
			return fmt.Errorf("target %d: WriteMask %#x has unknown bits", i, uint32(t.WriteMask))
		}
		t.WriteMask = cmp.Or(t.WriteMask, gpu.WriteAll) & gpu.WriteAll
		if err := cmp.Or(b.blend(&t, outputs), b.checkOutput(&t, uint32(i), outputs)); err != nil {
			return fmt.Errorf("target %d: %w", i, err)
		}
		b.raw.Targets[i] = t
	}
	return nil
}

// blend checks a target's blend state, and fills in its factors.
func (b *renderBuilder) blend(t *gpu.ColorTargetState, outputs []reflect.Variable) error {
	if t.Blend == (gpu.BlendState{}) {
		return nil
	}
	color, alpha := &t.Blend.Color, &t.Blend.Alpha
	if err := cmp.Or(b.dev.checkFormat(t.Format, gpu.CanBlend), completeBlend(color), completeBlend(alpha)); err != nil {
		return err
	}
	if max(color.SrcFactor, color.DstFactor, alpha.SrcFactor, alpha.DstFactor) < gpu.BlendSrc1 {
		return nil
	}
	switch err := b.dev.checkFeatures("a src1 blend factor", gpu.FeatureDualSourceBlending); {
	case err != nil:
		return err
	case len(b.desc.Targets) != 1:
		return fmt.Errorf("dual-source blending needs one target, not %d", len(b.desc.Targets))
	case !slices.ContainsFunc(outputs, func(v reflect.Variable) bool { return v.BlendSrc == 1 }):
		return fmt.Errorf("a blend factor reads the second source, but '%s' has no @blend_src(1) output", b.fragment.Name)
	}
	return nil
}

func completeBlend(c *gpu.BlendComponent) error {
	c.SrcFactor = cmp.Or(c.SrcFactor, gpu.BlendOne)
	if c.Operation == gpu.BlendMin || c.Operation == gpu.BlendMax {
		if c.DstFactor = cmp.Or(c.DstFactor, gpu.BlendOne); c.SrcFactor != gpu.BlendOne || c.DstFactor != gpu.BlendOne {
			return fmt.Errorf("the factors of the blend operation %s must be one, not %s and %s", c.Operation, c.SrcFactor, c.DstFactor)
		}
	}
	c.DstFactor = cmp.Or(c.DstFactor, gpu.BlendZero)
	return cmp.Or(
		checkEnum("a blend operation", c.Operation, gpu.BlendMax),
		checkEnum("a blend factor", max(c.SrcFactor, c.DstFactor), gpu.BlendOneMinusSrc1Alpha))
}

var sourceAlphaFactors = []gpu.BlendFactor{
	gpu.BlendSrcAlpha, gpu.BlendOneMinusSrcAlpha, gpu.BlendSrcAlphaSaturated, gpu.BlendSrc1Alpha, gpu.BlendOneMinusSrc1Alpha,
}

func (b *renderBuilder) checkOutput(t *gpu.ColorTargetState, location uint32, outputs []reflect.Variable) error {
	at := slices.IndexFunc(outputs, func(v reflect.Variable) bool { return v.Location == location })
	if at < 0 {
		if t.WriteMask != 0 {
			return fmt.Errorf("'%s' does not write @location(%d), so the WriteMask must be WriteNone", b.fragment.Name, location)
		}
		return nil
	}
	out, info, color := &outputs[at], t.Format.Info(), t.Blend.Color
	switch {
	case !suits(out, info.Kind) || out.Type.Count < info.Channels:
		return fmt.Errorf("'%s' writes %s, but the format %s takes %d %s components", b.fragment.Name, describeVariable(out), t.Format, info.Channels, info.Kind)
	case out.Type.Count < 4 && (slices.Contains(sourceAlphaFactors, color.SrcFactor) || slices.Contains(sourceAlphaFactors, color.DstFactor)):
		return fmt.Errorf("blending reads the source's alpha, but '%s' writes %s", b.fragment.Name, describeVariable(out))
	}
	return nil
}
