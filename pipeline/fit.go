package pipeline

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
)

// bindingAlignment is what the offset of a binding is a multiple of. Many devices
// need less, but the strictest is used for all, so that all accept the same calls.
const bindingAlignment = 256

// fit picks the range to bind to a slot, for size bytes of data. WebGPU wants whole
// words, and no less than the variable's type takes, so a value is padded to that; raw
// memory must bring enough.
func (c *call) fit(i int, size uint64, raw bool) error {
	s, r := c.slots[i], &c.resources[i]
	if raw && size < s.MinSize {
		return fmt.Errorf("it has %d bytes, but '%s' needs %d", size, s.Type, s.MinSize)
	}
	var start uint64 // of the data, in its buffer
	if part := c.values[i].region; part != nil {
		start = part.offset
	}
	lead, err := s.lead(start)
	if err != nil {
		return err
	}
	r.offset = start - lead
	r.size = wholeWords(lead + max(size, s.MinSize))

	uniform := s.Layout.Type == gpu.BindingUniformBuffer
	if s.immediate || uniform && s.Type.Kind != reflect.Buffer {
		r.size = wholeWords(s.MinSize) // the shader cannot see more
	}
	if r.buffer != nil {
		room := r.buffer.Size() - r.offset
		if uniform { // a uniform binding may end within a word
			r.size = min(r.size, room)
		}
		if r.size > room {
			return fmt.Errorf("it has %d bytes, but '%s' needs %d", size, s.Type, r.size-lead)
		}
	}
	if err := c.checkBindingSize(r, uniform); err != nil {
		return err
	}
	if s.arrayStride != 0 {
		c.locateElements(i, lead, size)
	}
	return nil
}

// lead returns by how many bytes a binding must begin before data at an offset. It is
// a whole number of elements, which the shader then skips.
func (s *slot) lead(offset uint64) (uint64, error) {
	lead := offset % bindingAlignment
	if lead == 0 {
		return 0, nil
	}
	if s.arrayStride == 0 || s.arrayOffset != 0 {
		return 0, fmt.Errorf("the slice begins at byte %d of its buffer, but one for a '%s' must begin at a multiple of %d: only a runtime-sized array binds at any element",
			offset, s.Type, bindingAlignment)
	}
	// The remainders by the stride repeat within so many steps.
	for range s.arrayStride {
		if lead > offset {
			break
		}
		if lead%s.arrayStride == 0 {
			return lead, nil
		}
		lead += bindingAlignment
	}
	return 0, fmt.Errorf("the slice begins at byte %d of its buffer, but the elements of '%s' are %d bytes apart: begin it at a multiple of that", offset, s.Type, s.arrayStride)
}

func (c *call) checkBindingSize(r *resource, uniform bool) error {
	limit, name := c.limits.MaxStorageBufferBindingSize, "MaxStorageBufferBindingSize"
	if uniform {
		limit, name = c.limits.MaxUniformBufferBindingSize, "MaxUniformBufferBindingSize"
	}
	switch {
	case r.size <= limit:
		return nil
	case r.buffer != nil:
		return fmt.Errorf("it takes %d bytes, but the device's %s is %d, so bind a Slice of it: %w", r.size, name, limit, runtime.ErrUnsupported)
	default:
		return fmt.Errorf("it takes %d bytes, but the device's %s is %d: %w", r.size, name, limit, runtime.ErrUnsupported)
	}
}

// locateElements notes which elements of a slot's runtime-sized array are the data's.
// If the binding has room for others, the shader must be told.
func (c *call) locateElements(i int, lead, size uint64) {
	s, v := c.slots[i], &c.values[i]
	length := (max(size, s.arrayOffset) - s.arrayOffset) / s.arrayStride
	room := (c.resources[i].size - s.arrayOffset) / s.arrayStride
	v.elements = hidden.Range{First: uint32(lead / s.arrayStride), Length: uint32(length)}
	switch {
	case room == length:
		// WebGPU's own bounds are the right ones.
	case lead != 0 || v.region != nil && !v.region.padded:
		c.needs |= hidden.Offsets // the others belong to the slice's neighbors
	case s.measured:
		c.needs |= hidden.Lengths // the others are padding, which only arrayLength would show
	}
}
