package pipeline

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"weak"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// caches hold the device objects that a binder has made. Its mutex guards them.
type caches struct {
	bindGroups map[uint64]*cachedGroup // by the hash of their resources
	swept      int                     // how many were left when the dead ones were last removed
	pins       []*runtime.BindGroup    // the latest of them, held strongly
	pinned     uint64                  // the bytes that those keep alive
	constants  map[string]*runtime.Buffer
	samplers   map[gpu.SamplerState]*runtime.Sampler
}

// A resource is what one binding holds: a range of a buffer, or one of the others.
type resource struct {
	buffer       *runtime.Buffer
	offset, size uint64
	texture      *runtime.Texture
	view         *runtime.TextureView
	sampler      *runtime.Sampler
}

// A weakResource names a resource without keeping it alive.
type weakResource struct {
	buffer       weak.Pointer[runtime.Buffer]
	offset, size uint64
	texture      weak.Pointer[runtime.Texture]
	view         weak.Pointer[runtime.TextureView]
	sampler      weak.Pointer[runtime.Sampler]
}

func (w weakResource) is(r resource) bool {
	return r == resource{w.buffer.Value(), w.offset, w.size, w.texture.Value(), w.view.Value(), w.sampler.Value()}
}

// A bind group keeps the memory of its resources alive, even once the caller has
// forgotten them. So the cache holds groups strongly only up to maxPinned bytes,
// and beyond that until the next garbage collection.
const (
	maxPinned = 32 << 20
	groupCost = maxPinned / 4096 // which bounds the number of groups
)

type cachedGroup struct {
	of        *group
	resources []weakResource
	group     weak.Pointer[runtime.BindGroup]
}

var seed = maphash.MakeSeed()

// bindGroup returns the bind group for some resources, which is the same one each
// time that they come.
func (b *binder) bindGroup(g *group, resources []resource) (*runtime.BindGroup, error) {
	hash := maphash.Comparable(seed, g)
	for _, r := range resources {
		hash = hash*31 + maphash.Comparable(seed, r)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if c := b.bindGroups[hash]; c != nil && c.of == g && slices.EqualFunc(c.resources, resources, weakResource.is) {
		if group := c.group.Value(); group != nil && !group.Destroyed() {
			return group, nil
		}
	}
	group, err := b.createBindGroup(g, resources)
	if err == nil {
		b.remember(hash, g, resources, group)
	}
	return group, err
}

func (b *binder) remember(hash uint64, g *group, resources []resource, group *runtime.BindGroup) {
	c := &cachedGroup{of: g, group: weak.Make(group), resources: make([]weakResource, len(resources))}
	cost := uint64(groupCost)
	for i, r := range resources {
		c.resources[i] = weakResource{weak.Make(r.buffer), r.offset, r.size, weak.Make(r.texture), weak.Make(r.view), weak.Make(r.sampler)}
		cost += r.bytes()
	}
	if cost <= maxPinned {
		if b.pinned+cost > maxPinned {
			b.dropPins()
		}
		b.pins = append(b.pins, group)
		b.pinned += cost
	}
	if len(b.bindGroups) > 2*b.swept { // so that each new group pays for a bounded share of the sweep
		maps.DeleteFunc(b.bindGroups, func(_ uint64, old *cachedGroup) bool { return old.group.Value() == nil })
		b.swept = len(b.bindGroups)
	}
	if b.bindGroups == nil {
		b.bindGroups = make(map[uint64]*cachedGroup)
	}
	b.bindGroups[hash] = c
}

func (b *binder) dropPins() {
	clear(b.pins)
	b.pins = b.pins[:0]
	b.pinned = 0
}

// unpin lets the next garbage collection have all bind groups that are not in use.
func (b *binder) unpin() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.dropPins()
}

// A keeper holds the bind groups of a Batch's last submission, whatever their size.
// So a steady frame finds them all in the cache, however often the collector runs.
type keeper struct {
	groups, before []*runtime.BindGroup
	latest         [4]*runtime.BindGroup // by group index, to spare most repeats
}

// keep does nothing if k is nil.
func (k *keeper) keep(index uint32, g *runtime.BindGroup) {
	if k == nil {
		return
	}
	if latest := &k.latest[index%uint32(len(k.latest))]; *latest != g {
		*latest = g
		k.groups = append(k.groups, g)
	}
}

// turn lets go of the groups of the submission before this one.
func (k *keeper) turn() {
	clear(k.before)
	*k = keeper{groups: k.before[:0], before: k.groups}
}

// bytes returns about how much device memory is behind r.
func (r resource) bytes() uint64 {
	t := r.texture
	switch {
	case r.buffer != nil:
		return r.buffer.Size()
	case r.view != nil:
		t = r.view.Texture()
	case t == nil:
		return 0
	}
	size := t.Size()
	return uint64(size.Width) * uint64(size.Height) * uint64(size.DepthOrArrayLayers) * uint64(cmp.Or(t.Format().Info().BlockSize, 4))
}

func (b *binder) createBindGroup(g *group, resources []resource) (*runtime.BindGroup, error) {
	entries := make([]runtime.BindGroupEntry, len(resources))
	for i, r := range resources {
		m := &g.members[i]
		if r.texture != nil {
			var err error
			r.view, err = r.texture.CreateView(viewFor(m.entry, r.texture.Format()))
			if err != nil {
				return nil, fmt.Errorf("binding '%s': %w", b.slots[m.slot].Name, err)
			}
		}
		entries[i] = runtime.BindGroupEntry{Binding: m.entry.Binding, Buffer: r.buffer, Offset: r.offset, Size: r.size, TextureView: r.view, Sampler: r.sampler}
	}
	return b.dev.CreateBindGroup(runtime.BindGroupDescriptor{Layout: g.layout, Entries: entries})
}

// viewFor describes as much of a texture as a binding can take.
func viewFor(layout gpu.BindGroupLayoutEntry, format gpu.TextureFormat) runtime.TextureViewDescriptor {
	view := runtime.TextureViewDescriptor{Dimension: cmp.Or(layout.ViewDimension, gpu.View2D)}
	if layout.Type != gpu.BindingTexture {
		view.MipLevelCount = 1
	}
	if info := format.Info(); info.Depth && info.Stencil {
		view.Aspect = gpu.AspectDepthOnly
		if layout.SampleType == gpu.SampleUint {
			view.Aspect = gpu.AspectStencilOnly
		}
	}
	return view
}

// Buffers of at most maxConstantSize bytes, and samplers, are kept until there
// are maxKept of them.
const (
	maxConstantSize = 4 << 10
	maxKept         = 1024
)

// constant returns a buffer that holds data and is never written again.
func (b *binder) constant(label string, data []byte) (*runtime.Buffer, error) {
	desc := runtime.BufferDescriptor{Label: label, Usage: valueUsage, Contents: data}
	if len(data) > maxConstantSize {
		return b.dev.CreateBuffer(desc)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if buffer := b.constants[string(data)]; buffer != nil {
		return buffer, nil
	}
	buffer, err := b.dev.CreateBuffer(desc)
	if err == nil {
		keep(&b.constants, string(data), buffer)
	}
	return buffer, err
}

func (b *binder) sampler(label string, state gpu.SamplerState) (*runtime.Sampler, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if sampler := b.samplers[state]; sampler != nil {
		return sampler, nil
	}
	sampler, err := b.dev.CreateSampler(runtime.SamplerDescriptor{Label: label, SamplerState: state})
	if err == nil {
		keep(&b.samplers, state, sampler)
	}
	return sampler, err
}

func keep[K comparable, V any](cache *map[K]V, key K, v V) {
	if *cache == nil || len(*cache) >= maxKept {
		*cache = make(map[K]V)
	}
	(*cache)[key] = v
}
