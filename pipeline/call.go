package pipeline

import (
	"errors"
	"fmt"
	"image"
	"image/draw"
	goreflect "reflect"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// A timing says when recorded work reaches the queue, which decides what can be
// done with Go values.
type timing uint8

const (
	recorded  timing = iota // some time later: each value needs device memory of its own
	submitted               // at once: the next call can reuse that memory
	awaited                 // in its turn, and it is waited for: results can be copied back
)

// A call is one use of a pipeline. It is reused, with the memory that it holds.
type call struct {
	*binder
	mode   timing
	needs  hidden.Needs // what the grid and the bindings ask for, beyond plain WebGPU
	form   *form        // which meets the needs
	keeper *keeper      // is told of the bind groups that are set; may be nil

	// These have an element for each slot.
	resources []resource
	values    []value
	spares    []spare

	// These go to the device with the commands of an awaited call, once it has its turn.
	writes []runtime.BufferWrite
	reads  []runtime.BufferRead

	// These are kept only to spare allocations.
	gathered []resource
	offsets  []uint32
	ranges   []hidden.Range
	extents  []byte
	vertices []*region // of a draw
	target   *Target   // the attachments that Render.Draw and Render.Image supply
}

// A value is what the caller bound to a slot. At most one of inMemory, image and region is set.
type value struct {
	memory.Value
	inMemory bool
	returns  bool // it is copied back
	image    image.Image
	texels   []byte // of an image, on its way back
	region   *region
	elements hidden.Range // of its runtime-sized array, within the binding
}

// A spare is the memory that serves a slot from one call to the next.
type spare struct {
	buffer *runtime.Buffer
	bytes  []byte          // the value in WGSL's layout, if it had to be packed
	copy   goreflect.Value // an addressable copy of a value that came without a pointer

	// The plan that was used last, which spares the slot's lock and map.
	planKey planKey
	plan    *memory.Plan
}

func (b *binder) newCall(mode timing) *call {
	b.mu.Lock()
	defer b.mu.Unlock()
	last := len(b.idle) - 1
	if last < 0 {
		n := len(b.slots)
		return &call{binder: b, mode: mode, resources: make([]resource, n), values: make([]value, n), spares: make([]spare, n)}
	}
	c := b.idle[last]
	b.idle = b.idle[:last]
	c.mode = mode
	return c
}

func (b *binder) hasIdleCall() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.idle) > 0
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
	clear(c.writes)
	clear(c.reads)
	clear(c.gathered[:cap(c.gathered)])
	clear(c.vertices)
	c.writes, c.reads, c.vertices = c.writes[:0], c.reads[:0], c.vertices[:0]
	c.keeper = nil

	c.mu.Lock()
	kept := len(c.idle) < minIdleCalls || uint64(len(c.idle))*c.spareBytes() < maxIdleBytes
	if kept {
		c.idle = append(c.idle, c)
	}
	c.mu.Unlock()
	if !kept {
		for i := range c.spares {
			c.spares[i].buffer.Destroy()
		}
	}
}

// After a burst of callers, a pipeline keeps so many of their calls, and more up to
// about so many bytes.
const (
	minIdleCalls = 16
	maxIdleBytes = 64 << 20
)

// spareBytes returns about how much device memory the call keeps.
func (c *call) spareBytes() uint64 {
	total := uint64(groupCost)
	for i := range c.spares {
		if b := c.spares[i].buffer; b != nil {
			total += b.Size()
		}
	}
	return total
}

// take gives each slot its value.
func (c *call) take(bindings Bindings) error {
	for i, s := range c.slots {
		v, err := s.lookUp(bindings)
		if err != nil {
			return err
		}
		if err := c.takeOne(i, v); err != nil {
			return fmt.Errorf("binding '%s': %w", s.Name, err)
		}
	}
	// If each slot took a name of its own, and there are no more, then all are known.
	if len(bindings) > len(c.slots) || c.namesRepeat {
		if err := c.checkNames(bindings); err != nil {
			return err
		}
	}
	return c.checkAliasing()
}

// lookUp returns the value that is given under either of the slot's names.
func (s *slot) lookUp(bindings Bindings) (any, error) {
	v, given := bindings[s.Name]
	if s.alias != "" {
		if other, also := bindings[s.alias]; also {
			if given {
				return nil, fmt.Errorf("'%s' and '%s' share a binding: bind one of them, or give each a @binding of its own", s.Name, s.alias)
			}
			return other, nil
		}
	}
	if !given {
		return nil, fmt.Errorf("nothing is bound to '%s' (%s), which the shader uses", s.Name, s.Type)
	}
	return v, nil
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
	case *gpu.SamplerState:
		c.resources[i].sampler, err = c.sampler(c.slots[i].Name, *v)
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
	case *Target:
		var err error
		c.resources[i].texture, err = v.textureFor(s.Layout)
		return err
	case image.Image:
		if _, ok := v.(draw.Image); s.writable && !ok {
			return fmt.Errorf("the shader may write to it, but a %T cannot be changed: use an *image.NRGBA", v)
		}
		if s.writable && c.mode != awaited {
			return errors.New("the shader may write to it, but only a call that waits can copy an image back: bind a texture")
		}
		c.values[i] = value{image: v, returns: s.writable}
	default:
		return fmt.Errorf("a '%s' takes an image.Image (such as an *image.NRGBA), a *runtime.Texture, a *runtime.TextureView or a *Target, not Go's %T", s.Type, v)
	}
	return nil
}
