package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// BindGroupDescriptor describes a bind group.
type BindGroupDescriptor struct {
	Label   string
	Layout  *BindGroupLayout
	Entries []BindGroupEntry // one for each entry of the layout, in any order
}

// A BindGroupEntry gives a binding its resource: one of Buffer, TextureView and Sampler.
type BindGroupEntry struct {
	Binding uint32

	Buffer       *Buffer
	Offset, Size uint64 // in bytes; a Size of zero stands for the rest of the buffer

	TextureView *TextureView
	Sampler     *Sampler
}

// A BindGroup is a set of resources that are bound together.
type BindGroup struct {
	*object
	layout   *BindGroupLayout
	bindings []binding  // those of buffers and textures, sorted
	dynamic  []*binding // those with dynamic offsets
	writes   bool       // some binding is writable
	repeats  bool       // some resource is in a writable binding and in another
	boundIn  stamp      // the scope of the last pass that took it
}

// A binding is a buffer range or a view in a bind group.
type binding struct {
	use
	entry   *gpu.BindGroupLayoutEntry
	bytes   interval // of a buffer
	slack   uint64   // the largest dynamic offset
	dynamic int      // the index of its dynamic offset, if the entry has one
}

// CreateBindGroup makes a bind group.
func (d *Device) CreateBindGroup(desc BindGroupDescriptor) (*BindGroup, error) {
	return build(d, name{"bind group", desc.Label}, func(n name) (*BindGroup, error) {
		if err := d.checkOwnLayout("bind group layout", desc.Layout.ref(), desc.Layout.Label); err != nil {
			return nil, err
		}
		return d.newBindGroup(n, desc.Layout, desc.Entries)
	})
}

func (d *Device) newBindGroup(n name, layout *BindGroupLayout, entries []BindGroupEntry) (*BindGroup, error) {
	sorted, err := layout.match(entries)
	if err != nil {
		return nil, err
	}
	g := &BindGroup{layout: layout, bindings: make([]binding, 0, len(sorted))}
	raw := driver.BindGroupDescriptor{Layout: layout.raw, Entries: make([]driver.BindGroupEntry, len(sorted))}
	parts := make([]*object, len(sorted))
	for i, e := range sorted {
		parts[i], err = g.bind(&layout.entries[i], e, &raw.Entries[i])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", layout.describe(e.Binding), err)
		}
	}
	for i := range g.bindings {
		b := &g.bindings[i]
		g.writes = g.writes || b.writes()
		g.repeats = g.repeats || slices.ContainsFunc(g.bindings[:i], func(other binding) bool { return b.clashes(&other.use) })
		raw.Uses = b.addTo(raw.Uses)
		if b.entry.HasDynamicOffset {
			b.dynamic = len(g.dynamic)
			g.dynamic = append(g.dynamic, b)
		}
	}
	g.object, err = d.create(n, 0, func() (driver.Object, error) { return d.raw.CreateBindGroup(&raw) })
	if err != nil {
		return nil, err
	}
	g.parts = parts
	g.alloc.dependOn(layout.alloc)
	return g, nil
}

// match returns the entries in the order of the layout's.
func (l *BindGroupLayout) match(entries []BindGroupEntry) ([]*BindGroupEntry, error) {
	sorted := make([]*BindGroupEntry, len(l.entries))
	for i := range entries {
		e := &entries[i]
		at, ok := l.find(e.Binding)
		if !ok {
			return nil, fmt.Errorf("%s has no binding %d", l.name, e.Binding)
		}
		if sorted[at] != nil {
			return nil, fmt.Errorf("%s has two entries", l.describe(e.Binding))
		}
		sorted[at] = e
	}
	if at := slices.Index(sorted, nil); at >= 0 {
		return nil, fmt.Errorf("%s has no entry", l.describe(l.entries[at].Binding))
	}
	return sorted, nil
}

// bind checks an entry, adds it to the group and fills in raw. It returns the object that is bound.
func (g *BindGroup) bind(want *gpu.BindGroupLayoutEntry, e *BindGroupEntry, raw *driver.BindGroupEntry) (*object, error) {
	d := g.layout.dev
	raw.Binding = e.Binding
	takesView := !want.Type.IsBuffer() && !want.Type.IsSampler()
	// Each case asks that the fields of the other kinds of resource are zero.
	switch {
	case want.Type.IsBuffer() && e.Buffer != nil && e.TextureView == nil && e.Sampler == nil:
		size, err := d.checkBufferBinding(want, e)
		if err != nil {
			return nil, err
		}
		raw.Buffer = e.Buffer.raw
		raw.Offset, raw.Size = e.Offset, size
		g.bindings = append(g.bindings, binding{
			use: e.Buffer.use(accessOf(want)), entry: want,
			bytes: interval{e.Offset, size}, slack: e.Buffer.size - e.Offset - size,
		})
		return e.Buffer.object, nil

	case want.Type.IsSampler() && *e == BindGroupEntry{Binding: e.Binding, Sampler: e.Sampler}:
		if err := d.checkSamplerBinding(want, e.Sampler); err != nil {
			return nil, err
		}
		raw.Sampler = e.Sampler.raw
		return e.Sampler.object, nil

	case takesView && *e == BindGroupEntry{Binding: e.Binding, TextureView: e.TextureView}:
		if err := d.checkViewBinding(want, e.TextureView); err != nil {
			return nil, err
		}
		raw.View = e.TextureView.raw
		u := e.TextureView.use(accessOf(want))
		u.writeOnly = want.Type == gpu.BindingStorageTexture && want.Access == gpu.AccessWriteOnly
		g.bindings = append(g.bindings, binding{use: u, entry: want})
		return e.TextureView.object, nil
	}
	return nil, fmt.Errorf("it takes %s, and nothing else", resourceString(*want))
}

// checkBufferBinding returns the size that is bound.
func (d *Device) checkBufferBinding(want *gpu.BindGroupLayoutEntry, e *BindGroupEntry) (uint64, error) {
	b := e.Buffer
	if err := d.checkUsable("buffer", b.object); err != nil {
		return 0, err
	}
	size := b.rest(e.Offset, cmp.Or(e.Size, WholeSize))
	if err := b.checkRange(e.Offset, size); err != nil {
		return 0, err
	}
	if least := max(want.MinBindingSize, 1); size < least {
		return 0, fmt.Errorf("%d bytes of %s are bound, but it needs at least %d", size, b.name, least)
	}
	if err := d.checkBindingOffset("offset", want, e.Offset); err != nil {
		return 0, err
	}
	if want.Type == gpu.BindingUniformBuffer {
		return size, cmp.Or(b.checkUsage(gpu.BufferUniform),
			checkLimit("the bound size", size, "MaxUniformBufferBindingSize", d.limits.MaxUniformBufferBindingSize))
	}
	return size, cmp.Or(b.checkUsage(gpu.BufferStorage), checkMultiple("the bound size", size, 4),
		checkLimit("the bound size", size, "MaxStorageBufferBindingSize", d.limits.MaxStorageBufferBindingSize))
}

func (d *Device) checkBindingOffset(what string, e *gpu.BindGroupLayoutEntry, offset uint64) error {
	limit, alignment := "MinStorageBufferOffsetAlignment", d.limits.MinStorageBufferOffsetAlignment
	if e.Type == gpu.BindingUniformBuffer {
		limit, alignment = "MinUniformBufferOffsetAlignment", d.limits.MinUniformBufferOffsetAlignment
	}
	if offset&uint64(alignment-1) != 0 { // It is a power of two, and a division would slow each draw.
		return fmt.Errorf("%s %d is not a multiple of %s, %d", what, offset, limit, alignment)
	}
	return nil
}

func (d *Device) checkSamplerBinding(want *gpu.BindGroupLayoutEntry, s *Sampler) error {
	if err := d.checkUsable("sampler", s.ref()); err != nil {
		return err
	}
	switch comparison := want.Type == gpu.BindingComparisonSampler; {
	case comparison && !s.comparison:
		return fmt.Errorf("it takes a comparison sampler, but %s has no Compare", s.name)
	case !comparison && s.comparison:
		return fmt.Errorf("it takes a %s sampler, but %s is a comparison sampler", want.Type, s.name)
	case want.Type == gpu.BindingNonFilteringSampler && s.filtering:
		return fmt.Errorf("it takes a non-filtering sampler, but %s has a linear filter", s.name)
	}
	return nil
}

func (d *Device) checkViewBinding(want *gpu.BindGroupLayoutEntry, v *TextureView) error {
	if err := d.checkUsable("texture view", v.ref()); err != nil {
		return err
	}
	format := v.desc.Format
	samples := v.texture.desc.SampleCount
	dimension := cmp.Or(want.ViewDimension, gpu.View2D) // An external texture has none in its entry.
	switch {
	case v.desc.Dimension != dimension:
		return fmt.Errorf("it takes a %s view, but %s is %s", dimension, v.name, v.desc.Dimension)
	case want.Multisampled != (samples > 1):
		return fmt.Errorf("it takes %s, but the sample count of %s is %d", resourceString(*want), v.name, samples)
	case want.Type != gpu.BindingTexture && v.desc.MipLevelCount != 1:
		return fmt.Errorf("it takes one mip level, but %s has %d", v.name, v.desc.MipLevelCount)
	case want.Type == gpu.BindingStorageTexture && format != want.Format:
		return fmt.Errorf("it takes the format %s, but %s has %s", want.Format, v.name, format)
	case want.Type == gpu.BindingStorageTexture && v.desc.Swizzle != "":
		return fmt.Errorf("a storage texture has no swizzle, but %s has %q", v.name, v.desc.Swizzle)
	case want.Type == gpu.BindingStorageTexture:
		return checkTextureUsage(v.name, v.desc.Usage, gpu.TextureStorageBinding)
	case want.Type == gpu.BindingExternalTexture && !slices.Contains(externalFormats, format):
		return fmt.Errorf("an external texture has one of the formats %v, but %s has %s", externalFormats, v.name, format)
	}
	return cmp.Or(checkTextureUsage(v.name, v.desc.Usage, gpu.TextureBinding), d.checkSampleType(want.SampleType, v))
}

var externalFormats = []gpu.TextureFormat{gpu.FormatRGBA8Unorm, gpu.FormatBGRA8Unorm, gpu.FormatRGBA16Float}

// checkSampleType reports a view whose format cannot be read as the layout says.
func (d *Device) checkSampleType(want gpu.SampleType, v *TextureView) error {
	info := v.desc.Format.Info()
	have := sampleTypeOf(info.Kind)
	switch {
	case info.Depth && info.Stencil:
		return fmt.Errorf("%s has both depth and stencil; a shader reads a view of one aspect", v.name)
	case want == have, want == gpu.SampleDepth && info.Depth:
		return nil
	case want == gpu.SampleFloat && have == gpu.SampleUnfilterableFloat:
		if err := d.checkFormat(v.desc.Format, gpu.CanFilter); err != nil {
			return fmt.Errorf("it is filtered, but %s cannot be: %w", v.name, err)
		}
		return nil
	}
	return fmt.Errorf("it takes a texture of %s, but %s has the format %s", want, v.name, v.desc.Format)
}

// sampleTypeOf returns the type that components of a kind can always be read as.
func sampleTypeOf(k gpu.ComponentKind) gpu.SampleType {
	switch k {
	case gpu.KindSint:
		return gpu.SampleSint
	case gpu.KindUint:
		return gpu.SampleUint
	default:
		return gpu.SampleUnfilterableFloat
	}
}
