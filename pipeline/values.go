package pipeline

import (
	"errors"
	"fmt"
	"image"
	goreflect "reflect"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
)

// A planKey is a Go type that is bound to a slot: that of a value, or the
// element of a Buffer.
type planKey struct {
	host     goreflect.Type
	resident bool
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
		if !s.immediate {
			c.resources[i].buffer = v
			return c.fit(i, v.Size(), true)
		}
	case AnyBuffer:
		if !s.immediate {
			return c.takeResident(i, v)
		}
	case *runtime.Texture, *runtime.TextureView, *runtime.Sampler, gpu.SamplerState, image.Image:
	default:
		return c.takeMemory(i, v)
	}
	if s.immediate {
		return fmt.Errorf("an immediate '%s' takes a Go value, not Go's %T", s.Type, v)
	}
	return fmt.Errorf("a '%s' takes a Go value or a buffer, not Go's %T", s.Type, v)
}

func (c *call) takeResident(i int, b AnyBuffer) error {
	if b.Raw() == nil {
		return errNoBuffer
	}
	plan, err := c.slots[i].plan(planKey{b.element(), true})
	if err != nil {
		return err
	}
	size, err := plan.Size(b.Len())
	if err != nil {
		return err
	}
	c.resources[i].buffer = b.Raw()
	return c.fit(i, size, plan.Raw())
}

func (c *call) takeMemory(i int, v any) error {
	s, rv := c.slots[i], goreflect.ValueOf(v)
	byPointer := rv.Kind() == goreflect.Pointer
	rv = goreflect.Indirect(rv)
	plan, err := s.plan(planKey{host: rv.Type()})
	if err != nil {
		if _, stride := runtimeArray(s.Type); s.writable && !byPointer && stride == 0 {
			return fmt.Errorf("%w, and bind a pointer to get the result back", err)
		}
		return err
	}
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
	c.values[i] = value{Value: data, inMemory: true, returns: s.writable && (byPointer || len(data.Tail) > 0)}
	return c.fit(i, data.Size, plan.Raw())
}

// fit picks the range to bind for size bytes of data. WebGPU wants whole words, and
// no less than the variable's type takes, so a value is padded to that; raw memory
// must bring enough.
func (c *call) fit(i int, size uint64, raw bool) error {
	s, limits := c.slots[i], &c.limits
	if raw && size < s.MinSize {
		return fmt.Errorf("it has %d bytes, but '%s' needs %d", size, s.Type, s.MinSize)
	}
	buffer, uniform := c.resources[i].buffer, s.Layout.Type == gpu.BindingUniformBuffer
	bound := ir.RoundUp(max(size, s.MinSize), 4)
	if s.immediate || uniform && s.Type.Kind != reflect.Buffer {
		bound = ir.RoundUp(s.MinSize, 4) // the shader cannot see more
	}
	limit, limitName := limits.MaxStorageBufferBindingSize, "MaxStorageBufferBindingSize"
	if uniform {
		limit, limitName = limits.MaxUniformBufferBindingSize, "MaxUniformBufferBindingSize"
		if buffer != nil { // a uniform binding may end within a word
			bound = min(bound, buffer.Size())
		}
	}
	switch {
	case bound > limit:
		return fmt.Errorf("it takes %d bytes, but the device's %s is %d: %w", bound, limitName, limit, runtime.ErrUnsupported)
	case buffer != nil && bound > buffer.Size():
		return fmt.Errorf("it has %d bytes, but '%s' needs %d", size, s.Type, bound)
	}
	c.resources[i].size = bound

	if offset, stride := runtimeArray(s.Type); stride != 0 {
		length, apparent := (max(size, offset)-offset)/stride, (bound-offset)/stride
		c.values[i].length = uint32(length)
		if s.measured && apparent != length && c.overstated == nil {
			c.overstated = fmt.Errorf("binding '%s': WebGPU's rules for the size of a binding would make its length %d, not %d: give it that many elements", s.Name, apparent, length)
		}
	}
	return nil
}

// runtimeArray locates the runtime-sized array of a type. The stride is 0 if there is none.
func runtimeArray(t *reflect.Type) (offset, stride uint64) {
	if n := len(t.Members); n > 0 {
		offset, t = t.Members[n-1].Offset, t.Members[n-1].Type
	}
	if t.Kind != reflect.Array || t.Count != 0 {
		return 0, 0
	}
	return offset, t.Stride
}

// direct returns the caller's own memory for a slot if that can go to the device as it is.
func (c *call) direct(i int) []byte {
	if data, size := c.values[i].Direct(), c.resources[i].size; uint64(len(data)) >= size && size%4 == 0 {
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
	size := int(ir.RoundUp(max(v.Size, c.resources[i].size), 4))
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

func (c *call) uploadMemory(i int) (err error) {
	name, data, spare := c.slots[i].Name, c.deviceBytes(i), &c.spares[i]
	if c.mode == recorded {
		c.resources[i].buffer, err = c.constant(name, data)
		return err
	}
	if size := uint64(len(data)); spare.buffer != nil && spare.buffer.Size() >= size && !oversized(spare.buffer.Size(), size) {
		err = spare.buffer.Write(0, data)
	} else {
		spare.buffer.Destroy()
		spare.buffer, err = c.dev.CreateBuffer(runtime.BufferDescriptor{Label: name, Usage: valueUsage, Contents: data})
	}
	c.resources[i].buffer = spare.buffer
	if c.values[i].returns {
		c.reads = append(c.reads, runtime.BufferRead{Buffer: spare.buffer, Into: data})
	}
	return err
}
