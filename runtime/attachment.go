package runtime

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A passBuilder checks the descriptor of a render pass, and fills in the driver's.
type passBuilder struct {
	rec   *recording
	raw   driver.RenderPass
	first *TextureView // the attachment that the others must match

	// What the color attachments and resolve targets cover, to find overlaps.
	regions     [2 * driver.MaxColorAttachments]region
	regionCount int
}

// A region is one 2D image of a texture.
type region struct {
	texture      *object
	level, layer uint32
}

func (b *passBuilder) begin(desc *RenderPassDescriptor) (err error) {
	r := b.rec
	if err := r.dev.checkColorCount(len(desc.ColorAttachments)); err != nil {
		return err
	}
	var colors [driver.MaxColorAttachments]driver.ColorAttachment
	var formats [driver.MaxColorAttachments]gpu.TextureFormat
	for i := range desc.ColorAttachments {
		a := &desc.ColorAttachments[i]
		if a.View == nil && a.ResolveTarget == nil {
			continue
		}
		if colors[i], err = b.color(a); err != nil {
			return fmt.Errorf("color attachment %d: %w", i, err)
		}
		formats[i] = a.View.desc.Format
	}
	var depthStencil gpu.TextureFormat
	if a := &desc.DepthStencilAttachment; a.View != nil {
		if err := b.depthStencil(a); err != nil {
			return fmt.Errorf("depth-stencil attachment: %w", err)
		}
		depthStencil = a.View.desc.Format
	}
	layout, err := r.dev.newAttachmentLayout(formats[:len(desc.ColorAttachments)], depthStencil, b.raw.SampleCount)
	if err != nil {
		return err
	}
	if q := desc.OcclusionQuerySet; q != nil {
		if err := r.useQuerySet(q, gpu.QueryOcclusion); err != nil {
			return err
		}
		b.raw.OcclusionQuerySet = q.raw
	}
	if b.raw.Timestamps, err = r.useTimestamps(desc.TimestampWrites); err != nil {
		return err
	}
	target := drawTarget{attachments: layout}
	if a := &desc.DepthStencilAttachment; a.View != nil {
		// A bundle must make these promises even for an aspect that the format lacks.
		target.depthReadOnly, target.stencilReadOnly = a.DepthReadOnly, a.StencilReadOnly
	}
	r.draw = drawState{active: true, target: target}
	r.list.BeginRenderPass(&b.raw)
	raw := r.list.LastRenderPass()
	raw.Colors = append(raw.Colors, colors[:layout.colorCount]...)
	return nil
}

// useView checks that a view is a "renderable texture view" of the pass's size.
func (b *passBuilder) useView(v *TextureView) error {
	if err := b.rec.use("texture view", v.ref()); err != nil {
		return err
	}
	size := v.Size()
	if b.first == nil {
		b.first, b.raw.Width, b.raw.Height, b.raw.SampleCount = v, size.Width, size.Height, v.texture.desc.SampleCount
	}
	switch {
	case v.desc.MipLevelCount != 1 || v.desc.ArrayLayerCount != 1:
		return fmt.Errorf("an attachment has one mip level and one layer, but %s has %d and %d", v.name, v.desc.MipLevelCount, v.desc.ArrayLayerCount)
	case v.desc.Format.Linear() != v.texture.desc.Format.Linear():
		return fmt.Errorf("an attachment has all aspects of its texture, but %s is %s", v.name, v.desc.Aspect)
	case v.desc.Swizzle != "":
		return fmt.Errorf("an attachment has no swizzle, but %s has %q", v.name, v.desc.Swizzle)
	case size.Width != b.raw.Width || size.Height != b.raw.Height:
		return fmt.Errorf("the sizes differ: %s is %dx%d, and %s is %dx%d", v.name, size.Width, size.Height, b.first.name, b.raw.Width, b.raw.Height)
	}
	return checkTextureUsage(v.name, v.desc.Usage, gpu.TextureRenderAttachment)
}

// useAttachment is useView for a view that is drawn to.
func (b *passBuilder) useAttachment(v *TextureView) error {
	if err := b.useView(v); err != nil {
		return err
	}
	if samples := v.texture.desc.SampleCount; samples != b.raw.SampleCount {
		return fmt.Errorf("the sample counts differ: %s has %d, and %s has %d", v.name, samples, b.first.name, b.raw.SampleCount)
	}
	return nil
}

// claim reports an image that the pass already writes as a color.
func (b *passBuilder) claim(v *TextureView, slice uint32) error {
	at := region{v.texture.object, v.desc.BaseMipLevel, v.desc.BaseArrayLayer + slice}
	if slices.Contains(b.regions[:b.regionCount], at) {
		return fmt.Errorf("%s overlaps another attachment", v.name)
	}
	b.regions[b.regionCount] = at
	b.regionCount++
	return b.rec.scope.add(v.use(accessAttachment))
}

// checkOps checks how a pass starts and ends with a view that it writes.
func checkOps(v *TextureView, load gpu.LoadOp, store gpu.StoreOp) error {
	if v.texture.desc.Transient && (load != gpu.LoadClear || store != gpu.StoreDiscard) {
		return fmt.Errorf("%s is transient, so it needs LoadClear and StoreDiscard", v.name)
	}
	return cmp.Or(checkEnum("a LoadOp", load, gpu.LoadKeep), checkEnum("a StoreOp", store, gpu.StoreDiscard))
}

func (b *passBuilder) color(a *ColorAttachment) (raw driver.ColorAttachment, err error) {
	v := a.View
	if err := b.useAttachment(v); err != nil {
		return raw, err
	}
	if err := checkOps(v, a.LoadOp, a.StoreOp); err != nil {
		return raw, err
	}
	if a.DepthSlice >= v.Size().DepthOrArrayLayers {
		return raw, fmt.Errorf("%s has no depth slice %d", v.name, a.DepthSlice)
	}
	raw = driver.ColorAttachment{View: v.raw, DepthSlice: a.DepthSlice, LoadOp: a.LoadOp, StoreOp: a.StoreOp}
	if a.LoadOp == gpu.LoadClear {
		if raw.ClearValue, err = clearValue(a.ClearValue, v.desc.Format); err != nil {
			return raw, err
		}
	}
	if a.ResolveTarget != nil {
		if err := b.resolve(v, a.ResolveTarget); err != nil {
			return raw, fmt.Errorf("ResolveTarget: %w", err)
		}
		raw.ResolveTarget = a.ResolveTarget.raw
	}
	return raw, b.claim(v, a.DepthSlice)
}

// clearValue checks that a color converts to the type that a shader would write, and
// clamps it to the range of an integer format.
func clearValue(c gpu.Color, format gpu.TextureFormat) (gpu.Color, error) {
	info := format.Info()
	least, most := -math.MaxFloat32, math.MaxFloat32
	switch info.Kind {
	case gpu.KindUint:
		least, most = 0, math.MaxUint32
	case gpu.KindSint:
		least, most = math.MinInt32, math.MaxInt32
	}
	for i, v := range [...]*float64{&c.R, &c.G, &c.B, &c.A} {
		if !(*v >= least && *v <= most) {
			return gpu.Color{}, fmt.Errorf("the clear value %g is out of range for %s", *v, format)
		}
		width := 8 * info.BlockSize / info.Channels
		if format == gpu.FormatRGB10A2Uint {
			width = [...]uint32{10, 10, 10, 2}[i]
		}
		switch span := math.Ldexp(1, int(width)); info.Kind {
		case gpu.KindUint:
			*v = min(math.Trunc(*v), span-1)
		case gpu.KindSint:
			*v = min(max(math.Trunc(*v), -span/2), span/2-1)
		}
	}
	return c, nil
}

func (b *passBuilder) resolve(from, to *TextureView) error {
	switch err := b.useView(to); {
	case err != nil:
		return err
	case b.raw.SampleCount == 1:
		return fmt.Errorf("%s is not multisampled, so there is nothing to resolve", from.name)
	case to.texture.desc.SampleCount != 1:
		return fmt.Errorf("%s is multisampled itself", to.name)
	case to.texture.desc.Transient:
		return fmt.Errorf("%s is transient, so it cannot keep the result", to.name)
	case to.desc.Dimension == gpu.View3D:
		return fmt.Errorf("%s is a 3d view", to.name)
	case to.desc.Format != from.desc.Format || to.texture.desc.Format != from.texture.desc.Format:
		return fmt.Errorf("the formats of %s and %s, or of their textures, differ: %s and %s", from.name, to.name, from.desc.Format, to.desc.Format)
	}
	return cmp.Or(b.rec.dev.checkFormat(to.desc.Format, gpu.CanResolve), b.claim(to, 0))
}

func (b *passBuilder) depthStencil(a *DepthStencilAttachment) (err error) {
	v := a.View
	if err := b.useAttachment(v); err != nil {
		return err
	}
	info := v.desc.Format.Info()
	raw := &b.raw.DepthStencil
	raw.View, raw.DepthReadOnly, raw.StencilReadOnly = v.raw, a.DepthReadOnly && info.Depth, a.StencilReadOnly && info.Stencil
	if raw.DepthLoadOp, raw.DepthStoreOp, err = b.aspect(v, gpu.AspectDepthOnly, a.DepthReadOnly, a.DepthLoadOp, a.DepthStoreOp); err != nil {
		return fmt.Errorf("depth: %w", err)
	}
	if raw.StencilLoadOp, raw.StencilStoreOp, err = b.aspect(v, gpu.AspectStencilOnly, a.StencilReadOnly, a.StencilLoadOp, a.StencilStoreOp); err != nil {
		return fmt.Errorf("stencil: %w", err)
	}
	if raw.DepthLoadOp == gpu.LoadClear {
		if !(a.DepthClearValue >= 0 && a.DepthClearValue <= 1) {
			return fmt.Errorf("DepthClearValue %g is outside 0 to 1", a.DepthClearValue)
		}
		raw.DepthClearValue = a.DepthClearValue
	}
	raw.StencilClearValue = a.StencilClearValue & 0xff
	return nil
}

// aspect adds one aspect of the depth-stencil attachment to the scope, and returns its operations.
func (b *passBuilder) aspect(v *TextureView, aspect gpu.TextureAspect, readOnly bool, load gpu.LoadOp, store gpu.StoreOp) (gpu.LoadOp, gpu.StoreOp, error) {
	present := v.desc.Format.Aspect(aspect) != gpu.FormatUndefined
	if present && readOnly && v.texture.desc.Transient {
		return 0, 0, fmt.Errorf("%s is transient, so it cannot be read-only", v.name)
	}
	u := v.use(accessAttachment)
	if u.aspect = aspect; readOnly || !present {
		if load != gpu.LoadClear || store != gpu.StoreKeep {
			return 0, 0, fmt.Errorf("it is read-only or absent in %s, so its LoadOp and StoreOp must be left zero", v.name)
		}
		u.access, load = accessAttachmentRead, gpu.LoadKeep
	}
	if !present {
		return load, store, nil
	}
	return load, store, cmp.Or(checkOps(v, load, store), b.rec.scope.add(u))
}
