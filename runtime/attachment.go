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

// begin checks the descriptor, and records the start of the pass.
func (b *passBuilder) begin(desc *RenderPassDescriptor) error {
	r := b.rec
	if err := r.dev.checkColorCount(len(desc.ColorAttachments)); err != nil {
		return err
	}
	var colors [driver.MaxColorAttachments]driver.ColorAttachment
	var formats [driver.MaxColorAttachments]gpu.TextureFormat
	for i := range desc.ColorAttachments {
		a := &desc.ColorAttachments[i]
		if a.View == nil && a.ResolveTarget == nil {
			continue // The location is unused.
		}
		color, err := b.color(a)
		if err != nil {
			return fmt.Errorf("color attachment %d: %w", i, err)
		}
		colors[i] = color
		formats[i] = a.View.desc.Format
	}

	var target drawTarget
	var depthStencil gpu.TextureFormat
	if a := &desc.DepthStencilAttachment; a.View != nil {
		if err := b.depthStencil(a); err != nil {
			return fmt.Errorf("depth-stencil attachment: %w", err)
		}
		depthStencil = a.View.desc.Format
		// A bundle must make these promises even for an aspect that the format lacks.
		target.depthReadOnly, target.stencilReadOnly = a.DepthReadOnly, a.StencilReadOnly
	}
	var err error
	target.attachments, err = r.dev.newAttachmentLayout(formats[:len(desc.ColorAttachments)], depthStencil, b.raw.SampleCount)
	if err != nil {
		return err
	}
	if err := b.queries(desc); err != nil {
		return err
	}

	r.draw = drawState{active: true, target: target}
	r.list.BeginRenderPass(&b.raw)
	// The colors go straight to the list's copy. In b.raw they would escape to the heap.
	raw := r.list.LastRenderPass()
	raw.Colors = append(raw.Colors, colors[:target.attachments.colorCount]...)
	return nil
}

// queries checks the sets that the pass writes.
func (b *passBuilder) queries(desc *RenderPassDescriptor) (err error) {
	if q := desc.OcclusionQuerySet; q != nil {
		if err := b.rec.useQuerySet(q, gpu.QueryOcclusion); err != nil {
			return err
		}
		b.raw.OcclusionQuerySet = q.raw
	}
	b.raw.Timestamps, err = b.rec.useTimestamps(desc.TimestampWrites)
	return err
}

// useView checks that a view is a "renderable texture view" of the pass's size.
func (b *passBuilder) useView(v *TextureView) error {
	if err := b.rec.use("texture view", v.ref()); err != nil {
		return err
	}
	size := v.Size()
	if b.first == nil {
		b.first = v
		b.raw.Width, b.raw.Height = size.Width, size.Height
		b.raw.SampleCount = v.texture.desc.SampleCount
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
		raw.ClearValue, err = clearValue(a.ClearValue, v.desc.Format)
		if err != nil {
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
		inRange := *v >= least && *v <= most // which NaN is not
		if !inRange {
			return gpu.Color{}, fmt.Errorf("the clear value %g is out of range for %s", *v, format)
		}
		bits := 8 * info.BlockSize / info.Channels
		if format == gpu.FormatRGB10A2Uint {
			bits = [...]uint32{10, 10, 10, 2}[i]
		}
		span := math.Ldexp(1, int(bits)) // how many values the channel has
		switch info.Kind {
		case gpu.KindUint:
			*v = min(math.Trunc(*v), span-1)
		case gpu.KindSint:
			*v = min(max(math.Trunc(*v), -span/2), span/2-1)
		}
	}
	return c, nil
}

// resolve checks the target that a multisampled attachment is resolved into.
func (b *passBuilder) resolve(from, to *TextureView) error {
	if err := b.useView(to); err != nil {
		return err
	}
	switch {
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

func (b *passBuilder) depthStencil(a *DepthStencilAttachment) error {
	v := a.View
	if err := b.useAttachment(v); err != nil {
		return err
	}
	depth, err := b.aspect(v, gpu.AspectDepthOnly, aspectOps{a.DepthLoadOp, a.DepthStoreOp, a.DepthReadOnly})
	if err != nil {
		return fmt.Errorf("depth: %w", err)
	}
	stencil, err := b.aspect(v, gpu.AspectStencilOnly, aspectOps{a.StencilLoadOp, a.StencilStoreOp, a.StencilReadOnly})
	if err != nil {
		return fmt.Errorf("stencil: %w", err)
	}
	b.raw.DepthStencil = driver.DepthStencilAttachment{
		View:        v.raw,
		DepthLoadOp: depth.load, DepthStoreOp: depth.store, DepthReadOnly: depth.readOnly,
		StencilLoadOp: stencil.load, StencilStoreOp: stencil.store, StencilReadOnly: stencil.readOnly,
		StencilClearValue: a.StencilClearValue & stencilBits,
	}
	if depth.load == gpu.LoadClear {
		inRange := a.DepthClearValue >= 0 && a.DepthClearValue <= 1 // which NaN is not
		if !inRange {
			return fmt.Errorf("DepthClearValue %g is outside 0 to 1", a.DepthClearValue)
		}
		b.raw.DepthStencil.DepthClearValue = a.DepthClearValue
	}
	return nil
}

// stencilBits are those that every stencil format has. WebGPU ignores the others.
const stencilBits = 0xff

// aspectOps say what a pass does with its depth, or with its stencil.
type aspectOps struct {
	load     gpu.LoadOp
	store    gpu.StoreOp
	readOnly bool
}

// aspect adds one aspect of the depth-stencil attachment to the scope. It returns the
// operations as drivers take them, where an aspect that is not written is loaded and stored.
func (b *passBuilder) aspect(v *TextureView, aspect gpu.TextureAspect, ops aspectOps) (aspectOps, error) {
	present := v.desc.Format.Aspect(aspect) != gpu.FormatUndefined
	u := v.use(accessAttachment)
	u.aspect = aspect
	if present && !ops.readOnly {
		return ops, cmp.Or(checkOps(v, ops.load, ops.store), b.rec.scope.add(u))
	}

	// WebGPU wants the operations left out here, which in Go is their zero values.
	if ops.load != 0 || ops.store != 0 {
		return ops, fmt.Errorf("it is read-only or absent in %s, so its LoadOp and StoreOp must be left zero", v.name)
	}
	kept := aspectOps{load: gpu.LoadKeep, store: gpu.StoreKeep, readOnly: present}
	switch {
	case !present:
		return kept, nil
	case v.texture.desc.Transient:
		return kept, fmt.Errorf("%s is transient, so it cannot be read-only", v.name)
	}
	u.access = accessAttachmentRead
	return kept, b.rec.scope.add(u)
}
