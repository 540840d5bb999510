package pipeline

import (
	"errors"
	"fmt"
	"image"
	goreflect "reflect"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// A planKey is a Go type that is bound to a slot: that of a value, or the
// element of a Buffer.
type planKey struct {
	host     goreflect.Type
	resident bool
}

// planFor returns the plan by which a Go type is bound to a slot.
func (c *call) planFor(i int, key planKey) (*memory.Plan, error) {
	spare := &c.spares[i]
	if spare.planKey != key {
		plan, err := c.slots[i].plan(key)
		if err != nil {
			return nil, err
		}
		spare.planKey, spare.plan = key, plan
	}
	return spare.plan, nil
}

func (s *slot) plan(key planKey) (*memory.Plan, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.plans[key]; p != nil {
		return p, nil
	}
	newPlan := memory.NewPlan
	if key.resident {
		newPlan = memory.NewResidentPlan
	}
	p, err := newPlan(key.host, s.Type)
	if err != nil {
		return nil, err
	}
	if s.plans == nil {
		s.plans = make(map[planKey]*memory.Plan)
	}
	s.plans[key] = p
	return p, nil
}

// takeBuffer binds a buffer or immediate variable.
func (c *call) takeBuffer(i int, v any) error {
	s := c.slots[i]
	switch v := v.(type) {
	case *runtime.Buffer:
		if s.immediate {
			return s.refuse(v)
		}
		c.resources[i].buffer = v
		return c.fit(i, v.Size(), true)
	case AnyBuffer:
		if s.immediate {
			return s.refuse(v)
		}
		return c.takeResident(i, v.region())
	case *runtime.Texture, *runtime.TextureView, *runtime.Sampler, *Target, gpu.SamplerState, *gpu.SamplerState, image.Image:
		return s.refuse(v)
	default:
		return c.takeMemory(i, v)
	}
}

// refuse is the error for a value that is of the wrong kind for a buffer or immediate variable.
func (s *slot) refuse(v any) error {
	if s.immediate {
		return fmt.Errorf("an immediate '%s' takes a Go value, not Go's %T", s.Type, v)
	}
	return fmt.Errorf("a '%s' takes a Go value or a buffer, not Go's %T", s.Type, v)
}

// takeResident binds a Buffer.
func (c *call) takeResident(i int, r *region) error {
	if err := r.check(); err != nil {
		return err
	}
	plan, err := c.planFor(i, planKey{r.element, true})
	if err != nil {
		return r.blame(err)
	}
	size, err := plan.Size(r.length)
	if err != nil {
		return r.blame(err)
	}
	c.values[i].region = r
	c.resources[i].buffer = r.raw
	return r.blame(c.fit(i, size, plan.Raw()))
}

// takeMemory binds a Go value.
func (c *call) takeMemory(i int, v any) error {
	s := c.slots[i]
	rv := goreflect.ValueOf(v)
	byPointer := rv.Kind() == goreflect.Pointer
	rv = goreflect.Indirect(rv)
	plan, err := c.planFor(i, planKey{host: rv.Type()})
	if err != nil {
		if s.writable && !byPointer && s.arrayStride == 0 {
			return fmt.Errorf("%w, and bind a pointer to get the result back", err)
		}
		return err
	}
	// A value in an interface has no address, so its bytes are read from a copy.
	if spare := &c.spares[i].copy; !byPointer && rv.Kind() != goreflect.Slice {
		if !spare.IsValid() || spare.Type() != rv.Type() {
			*spare = goreflect.New(rv.Type()).Elem()
		}
		spare.Set(rv)
		rv = *spare
	}
	data, err := plan.Value(rv)
	if err != nil {
		return err
	}
	if s.writable && c.mode != awaited {
		return errors.New("the shader may write to it, but only a call that waits can copy a Go value back: bind a Buffer")
	}
	// A plain value cannot be changed for the caller, but the elements of its slice can.
	c.values[i] = value{Value: data, inMemory: true, returns: s.writable && (byPointer || len(data.Tail) > 0)}
	return c.fit(i, data.Size, plan.Raw())
}

// direct returns the caller's own memory for a slot if that can go to the device as it is.
func (c *call) direct(i int) []byte {
	if data, size := c.values[i].Direct(), c.resources[i].size; uint64(len(data)) >= size && size%wordSize == 0 {
		return data[:size]
	}
	return nil
}

// deviceBytes returns a slot's value in WGSL's layout.
func (c *call) deviceBytes(i int) []byte {
	if data := c.direct(i); data != nil {
		return data
	}
	v, spare := &c.values[i], &c.spares[i]
	size := int(wholeWords(max(v.Size, c.resources[i].size)))
	if oversized(uint64(cap(spare.bytes)), uint64(size)) {
		spare.bytes = nil
	}
	spare.bytes = slices.Grow(spare.bytes[:0], size)[:size]
	clear(spare.bytes)
	v.Pack(spare.bytes)
	return spare.bytes
}

// oversized reports whether spare memory is too large to be worth keeping for a need.
func oversized(spare, need uint64) bool { return spare > 4*need+1<<16 }

const valueUsage = gpu.BufferUniform | gpu.BufferStorage | gpu.BufferCopySrc | gpu.BufferCopyDst
