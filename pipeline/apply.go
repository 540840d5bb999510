package pipeline

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/runtime"
)

// This file takes a checked call to the device: Go values go up, and bind groups are set.

// A bindingPass is a compute pass, a render pass or the encoder of a bundle.
type bindingPass interface {
	SetBindGroup(index uint32, g *runtime.BindGroup, dynamicOffsets ...uint32)
	SetImmediates(offset uint32, data []byte)
	Transient(data []byte) (*runtime.Buffer, uint32)
}

// errPassFailed ends the recording of a call whose encoder has already failed. It
// reaches no user: the encoder keeps the cause for Finish.
var errPassFailed = errors.New("the pass has failed")

// recordingError returns what to tell the caller when recording ends with err.
func recordingError(err error) error {
	if errors.Is(err, errPassFailed) {
		return nil
	}
	return err
}

// upload gives each Go value a resource on the device.
func (c *call) upload(pass bindingPass) error {
	for i := range c.form.groups {
		members := c.form.groups[i].members
		for j := range members {
			m := &members[j]
			if m.slot == hiddenSlot {
				continue
			}
			if err := c.uploadOne(pass, m); err != nil {
				return fmt.Errorf("binding '%s': %w", c.slots[m.slot].Name, err)
			}
		}
	}
	return nil
}

func (c *call) uploadOne(pass bindingPass, m *member) (err error) {
	i := m.slot
	switch v := &c.values[i]; {
	case v.image != nil:
		c.resources[i].texture, err = c.textureFor(c.slots[i], v.image)
	case !v.inMemory:
		// It is on the device already.
	case c.mode != recorded:
		err = c.uploadMemory(i)
	case m.entry.HasDynamicOffset:
		size := c.resources[i].size
		c.resources[i], err = transient(pass, c.deviceBytes(i)[:size])
	default:
		// The pipeline has more buffers than the device has dynamic offsets. Each new
		// place would need a new bind group, so the value's place is found by its bytes.
		c.resources[i].buffer, err = c.constant(c.slots[i].Name, c.deviceBytes(i))
	}
	return err
}

func transient(pass bindingPass, data []byte) (resource, error) {
	buffer, offset := pass.Transient(data)
	if buffer == nil {
		return resource{}, errPassFailed
	}
	return resource{buffer: buffer, offset: uint64(offset), size: uint64(len(data))}, nil
}

// uploadMemory puts a value in the call's own buffer, which serves call after call.
func (c *call) uploadMemory(i int) error {
	data, spare := c.deviceBytes(i), &c.spares[i]
	if size := uint64(len(data)); spare.buffer == nil || spare.buffer.Size() < size || oversized(spare.buffer.Size(), size) {
		spare.buffer.Destroy()
		var err error
		spare.buffer, err = c.dev.CreateBuffer(runtime.BufferDescriptor{Label: c.slots[i].Name, Usage: valueUsage, Size: size})
		if err != nil {
			return err
		}
	}
	c.resources[i].buffer = spare.buffer
	if c.mode != awaited {
		return spare.buffer.Write(0, data)
	}
	c.writes = append(c.writes, runtime.BufferWrite{Buffer: spare.buffer, Data: data})
	if c.values[i].returns {
		c.reads = append(c.reads, runtime.BufferRead{Buffer: spare.buffer, Into: data})
	}
	return nil
}

func (c *call) textureFor(s *slot, img image.Image) (*runtime.Texture, error) {
	o := TextureOptions{Label: s.Name, Format: s.Layout.Format}
	if s.Layout.Type == gpu.BindingStorageTexture {
		o.Usage = gpu.TextureStorageBinding
	}
	return newPicture(c.dev, img, o)
}

// apply sets the call's bind groups and immediates in a pass, after upload. The part
// is that of the grid which comes next, if the grid is cut.
func (c *call) apply(pass bindingPass, part hidden.Part) error {
	for i := range c.form.groups {
		g := &c.form.groups[i]
		if err := c.gather(pass, g, part); err != nil {
			return err
		}
		bound, err := c.bindGroup(g, c.gathered)
		if err != nil {
			return c.blame(err)
		}
		pass.SetBindGroup(g.index, bound, c.offsets...)
		c.keeper.keep(g.index, bound)
	}
	if last := len(c.slots) - 1; last >= 0 && c.slots[last].immediate {
		pass.SetImmediates(0, c.deviceBytes(last))
	}
	return nil
}

// gather sets c.gathered and c.offsets to the resources and dynamic offsets of a group.
func (c *call) gather(pass bindingPass, g *group, part hidden.Part) error {
	c.gathered, c.offsets = c.gathered[:0], c.offsets[:0]
	for i := range g.members {
		m := &g.members[i]
		var r resource
		switch {
		case m.slot != hiddenSlot:
			r = c.resources[m.slot]
		case m.fixed != nil:
			r = resource{buffer: m.fixed, size: m.fixed.Size()}
		default:
			var err error
			r, err = transient(pass, c.packExtents(part))
			if err != nil {
				return err
			}
		}
		// A dynamic offset takes the place of the resource's own, as far as 32 bits go,
		// so that one bind group serves every place in a buffer.
		if m.entry.HasDynamicOffset {
			dynamic := r.offset & math.MaxUint32
			c.offsets = append(c.offsets, uint32(dynamic))
			r.offset -= dynamic
		}
		c.gathered = append(c.gathered, r)
	}
	return nil
}

// packExtents returns the contents of the form's hidden uniform.
func (c *call) packExtents(part hidden.Part) []byte {
	c.ranges = c.ranges[:0]
	for _, i := range c.form.arrays {
		c.ranges = append(c.ranges, c.values[i].elements)
	}
	c.extents = c.form.plan.AppendExtents(c.extents[:0], part, c.ranges)
	return c.extents
}

// blame puts the failure to make a bind group in the user's terms, if the cause is a
// destroyed Buffer: package runtime knows only the memory behind it.
func (c *call) blame(err error) error {
	if errors.Is(err, runtime.ErrClosed) {
		return err
	}
	for i := range c.values {
		if r := c.values[i].region; r != nil && r.raw.Destroyed() {
			return fmt.Errorf("binding '%s': %s is destroyed", c.slots[i].Name, *r)
		}
	}
	return err
}
