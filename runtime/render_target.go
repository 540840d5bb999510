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
		if err := d.checkColorFormat(f); err != nil {
			return l, fmt.Errorf("color attachment %d: %w", i, err)
		}
		l.colors[i] = f
		l.colorCount = i + 1
		info := f.Info()
		cost = roundUp(cost, info.RenderAlignment) + info.RenderCost
	}
	switch {
	case depthStencil != gpu.FormatUndefined:
		if err := d.checkDepthStencilFormat(depthStencil); err != nil {
			return l, err
		}
	case l.colorCount == 0:
		return l, errNoAttachments
	}
	return l, checkLimit("the cost of the color attachments", uint64(cost), "MaxColorAttachmentBytesPerSample", d.limits.MaxColorAttachmentBytesPerSample)
}

func (d *Device) checkColorFormat(f gpu.TextureFormat) error {
	if info := f.Info(); info.Depth || info.Stencil {
		return fmt.Errorf("%s is not a color format", f)
	}
	return d.checkFormat(f, gpu.CanRender)
}

func (d *Device) checkDepthStencilFormat(f gpu.TextureFormat) error {
	if info := f.Info(); !info.Depth && !info.Stencil {
		return fmt.Errorf("%s is not a depth or stencil format", f)
	}
	return d.checkFormat(f, gpu.CanRender)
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

// targets applies WebGPU's "validating GPUFragmentState", and fills in the defaults of the targets.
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
		t.WriteMask = cmp.Or(t.WriteMask, gpu.WriteAll) & gpu.WriteAll // which makes WriteNone zero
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
	if !usesFactor(*color, secondSourceFactors) && !usesFactor(*alpha, secondSourceFactors) {
		return nil
	}
	if err := b.dev.checkFeatures("a src1 blend factor", gpu.FeatureDualSourceBlending); err != nil {
		return err
	}
	switch {
	case len(b.desc.Targets) != 1:
		return fmt.Errorf("dual-source blending needs one target, not %d", len(b.desc.Targets))
	case !slices.ContainsFunc(outputs, func(v reflect.Variable) bool { return v.BlendSrc == 1 }):
		return fmt.Errorf("a blend factor reads the second source, but '%s' has no @blend_src(1) output", b.fragment.Name)
	}
	return nil
}

// completeBlend fills in the factors that are left out, and checks them.
func completeBlend(c *gpu.BlendComponent) error {
	c.SrcFactor = cmp.Or(c.SrcFactor, gpu.BlendOne)
	if c.Operation == gpu.BlendMin || c.Operation == gpu.BlendMax {
		c.DstFactor = cmp.Or(c.DstFactor, gpu.BlendOne)
		if c.SrcFactor != gpu.BlendOne || c.DstFactor != gpu.BlendOne {
			return fmt.Errorf("the factors of the blend operation %s must be one, not %s and %s", c.Operation, c.SrcFactor, c.DstFactor)
		}
	}
	c.DstFactor = cmp.Or(c.DstFactor, gpu.BlendZero)
	return cmp.Or(
		checkEnum("a blend operation", c.Operation, gpu.BlendMax),
		checkEnum("a blend factor", max(c.SrcFactor, c.DstFactor), gpu.BlendOneMinusSrc1Alpha))
}

var (
	secondSourceFactors = []gpu.BlendFactor{gpu.BlendSrc1, gpu.BlendOneMinusSrc1, gpu.BlendSrc1Alpha, gpu.BlendOneMinusSrc1Alpha}
	sourceAlphaFactors  = []gpu.BlendFactor{
		gpu.BlendSrcAlpha, gpu.BlendOneMinusSrcAlpha, gpu.BlendSrcAlphaSaturated, gpu.BlendSrc1Alpha, gpu.BlendOneMinusSrc1Alpha,
	}
)

func usesFactor(c gpu.BlendComponent, factors []gpu.BlendFactor) bool {
	return slices.Contains(factors, c.SrcFactor) || slices.Contains(factors, c.DstFactor)
}

// checkOutput checks a target against what the fragment shader writes at its location.
func (b *renderBuilder) checkOutput(t *gpu.ColorTargetState, location uint32, outputs []reflect.Variable) error {
	at := slices.IndexFunc(outputs, func(v reflect.Variable) bool { return v.Location == location })
	if at < 0 {
		if t.WriteMask != 0 {
			return fmt.Errorf("'%s' does not write @location(%d), so the WriteMask must be WriteNone", b.fragment.Name, location)
		}
		return nil
	}
	out := &outputs[at]
	info := t.Format.Info()
	switch {
	case !suits(out, info.Kind) || out.Type.Count < info.Channels:
		return fmt.Errorf("'%s' writes %s, but the format %s takes %d %s components", b.fragment.Name, describeVariable(out), t.Format, info.Channels, info.Kind)
	case out.Type.Count < 4 && usesFactor(t.Blend.Color, sourceAlphaFactors):
		return fmt.Errorf("blending reads the source's alpha, but '%s' writes %s", b.fragment.Name, describeVariable(out))
	}
	return nil
}
