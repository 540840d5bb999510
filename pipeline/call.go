package pipeline

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	goreflect "reflect"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir/extent"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// A timing says when recorded work reaches the queue, which decides what can be
// done with Go values.
type timing uint8

const (
	recorded  timing = iota // some time later: each value needs device memory of its own
	submitted               // at once: the next call can reuse that memory
	awaited                 // at once, and it is waited for: results can be copied back
)

// A call is one use of a pipeline. It is reused, with the memory that it holds.
type call struct {
	*binder
	mode timing

	// These have an element for each slot.
	resources []resource
	values    []value
	spares    []spare

	// overstated says of some array that its binding has room for more elements than
	// it has, so that arrayLength would be wrong.
	overstated error

	reads   []runtime.BufferRead
	targets attachments
}

// A value is what the caller bound, where that is not on the device.
type value struct {
	memory.Value
	inMemory bool
	returns  bool // it is copied back
	image    image.Image
	length   uint32 // of its runtime-sized array, wherever that is
}

// A spare is the memory that serves a slot from one call to the next.
type spare struct {
	buffer *runtime.Buffer
	bytes  []byte          // the value in WGSL's layout, if it had to be packed
	copy   goreflect.Value // an addressable copy of a value that came without a pointer
}

func (b *binder) newCall(mode timing) *call {
	b.mu.Lock()
	defer b.mu.Unlock()
	n := len(b.idle)
	if n == 0 {
		n = len(b.slots)
		return &call{binder: b, mode: mode, resources: make([]resource, n), values: make([]value, n), spares: make([]spare, n)}
	}
	c := b.idle[n-1]
	b.idle, c.mode = b.idle[:n-1], mode
	return c
}

// release forgets what the caller lent, and keeps the call for the next.
func (c *call) release() {
	for i := range c.values {
		if t := c.resources[i].texture; t != nil && c.values[i].image != nil && c.mode != recorded {
			t.Destroy()
		}
		if v := c.spares[i].copy; v.IsValid() {
			v.SetZero()
		}
	}
	clear(c.resources)
	clear(c.values)
	clear(c.reads)
	c.reads, c.overstated = c.reads[:0], nil

	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle = append(c.idle, c)
}

// take gives each slot its value.
func (c *call) take(bindings Bindings) error {
	taken := 0
	for i, s := range c.slots {
		if s.Name == extent.Variable {
			continue
		}
		v, ok := bindings[s.Name]
		if s.alias != "" {
			if other, also := bindings[s.alias]; ok && also {
				return fmt.Errorf("'%s' and '%s' share a binding: bind one of them", s.Name, s.alias)
			} else if also {
				v, ok = other, true
			}
		}
		if !ok {
			return fmt.Errorf("nothing is bound to '%s' (%s), which the shader uses", s.Name, s.Type)
		}
		if err := c.takeOne(i, v); err != nil {
			return fmt.Errorf("binding '%s': %w", s.Name, err)
		}
		taken++
	}
	if taken < len(bindings) {
		if err := c.checkNames(bindings); err != nil {
			return err
		}
	}
	return c.checkOverlap()
}

func (c *call) takeOne(i int, v any) error {
	if isNil(v) {
		return errors.New("the value is nil")
	}
	switch s := c.slots[i]; {
	case s.immediate || s.Layout.Type.IsBuffer():
		return c.takeBuffer(i, v)
	case s.Layout.Type.IsSampler():
		return c.takeSampler(i, v)
	default:
		return c.takeTexture(i, v)
	}
}

func (c *call) takeSampler(i int, v any) (err error) {
	switch v := v.(type) {
	case *runtime.Sampler:
		c.resources[i].sampler = v
	case gpu.SamplerState:
		c.resources[i].sampler, err = c.sampler(c.slots[i].Name, v)
	default:
		err = fmt.Errorf("a '%s' takes a gpu.SamplerState or a *runtime.Sampler, not Go's %T", c.slots[i].Type, v)
	}
	return err
}

func (c *call) takeTexture(i int, v any) error {
	switch s := c.slots[i]; v := v.(type) {
	case *runtime.Texture:
		c.resources[i].texture = v
	case *runtime.TextureView:
		c.resources[i].view = v
	case image.Image:
		if _, ok := v.(draw.Image); s.writable && !ok {
			return fmt.Errorf("the shader may write to it, but a %T cannot be changed: use an *image.NRGBA", v)
		}
		if s.writable && c.mode != awaited {
			return errors.New("the shader may write to it, but only a call that waits can copy an image back: bind a texture")
		}
		c.values[i] = value{image: v, returns: s.writable}
	default:
		return fmt.Errorf("a '%s' takes an image.Image (such as an *image.NRGBA), a *runtime.Texture or a *runtime.TextureView, not Go's %T", s.Type, v)
	}
	return nil
}

// checkOverlap reports Go memory that is bound twice, if the shader may write to it.
func (c *call) checkOverlap() error {
	for i := range c.values {
		if !c.values[i].returns {
			continue
		}
		for j := range c.values {
			if i != j && c.values[i].overlaps(&c.values[j]) {
				return fmt.Errorf("'%s' and '%s' overlap in memory, and the shader may write to '%[1]s'", c.slots[i].Name, c.slots[j].Name)
			}
		}
	}
	return nil
}

func (v *value) overlaps(w *value) bool {
	for _, a := range [...][]byte{v.Head, v.Tail, pixels(v.image)} {
		if memory.Overlap(a, w.Head) || memory.Overlap(a, w.Tail) || memory.Overlap(a, pixels(w.image)) {
			return true
		}
	}
	return false
}

// upload puts the Go values on the device.
func (c *call) upload() error {
	for i, s := range c.slots {
		var err error
		switch v := &c.values[i]; {
		case v.image != nil:
			c.resources[i].texture, err = c.textureFor(s, v.image)
		case v.inMemory && !s.immediate:
			err = c.uploadMemory(i)
		}
		if err != nil {
			return fmt.Errorf("binding '%s': %w", s.Name, err)
		}
	}
	return nil
}

func (c *call) textureFor(s *slot, img image.Image) (*runtime.Texture, error) {
	o := TextureOptions{Label: s.Name, Format: s.Layout.Format}
	if s.Layout.Type == gpu.BindingStorageTexture {
		o.Usage = gpu.TextureStorageBinding
	}
	return NewTexture(c.dev, img, o)
}

// A bindingPass is a compute or render pass.
type bindingPass interface {
	SetBindGroup(index uint32, g *runtime.BindGroup, dynamicOffsets ...uint32)
	SetImmediates(offset uint32, data []byte)
}

// apply sets the call's bind groups and immediates in a pass.
func (c *call) apply(pass bindingPass) error {
	for i := range c.groups {
		g := &c.groups[i]
		bound, err := c.bindGroup(g, c.resources[g.first:g.end])
		if err != nil {
			return err
		}
		pass.SetBindGroup(g.index, bound)
	}
	if last := len(c.slots) - 1; last >= 0 && c.slots[last].immediate {
		pass.SetImmediates(0, c.deviceBytes(last))
	}
	return nil
}
