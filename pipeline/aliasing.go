package pipeline

import (
	"fmt"

	"github.com/glint/glint/pipeline/internal/memory"
)

// checkAliasing reports memory that is bound twice, if the shader may write to it.
func (c *call) checkAliasing() error {
	for _, i := range c.written {
		for j := range c.slots {
			if i == j {
				continue
			}
			if c.values[i].returns && c.values[i].overlaps(&c.values[j]) {
				return c.overlapError(i, j)
			}
			if buffer := c.resources[i].buffer; buffer != nil && buffer == c.resources[j].buffer {
				if err := c.checkShared(i, j); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (c *call) overlapError(written, other int) error {
	return fmt.Errorf("'%s' and '%s' overlap in memory, and the shader may write to '%[1]s'", c.slots[written].Name, c.slots[other].Name)
}

// overlaps reports whether two Go values share a byte.
func (v *value) overlaps(w *value) bool {
	for _, a := range [...][]byte{v.Head, v.Tail, pixels(v.image)} {
		if memory.Overlap(a, w.Head) || memory.Overlap(a, w.Tail) || memory.Overlap(a, pixels(w.image)) {
			return true
		}
	}
	return false
}

// checkShared applies WebGPU's two rules to slots that have the same buffer: its
// "usage scope" may not mix writable storage with any other use, whatever the
// ranges, and writable bindings may not overlap.
func (c *call) checkShared(written, other int) error {
	a, b := c.slots[written], c.slots[other]
	aStart, aEnd := c.bytesOf(written)
	bStart, bEnd := c.bytesOf(other)
	if aStart < bEnd && bStart < aEnd {
		return c.overlapError(written, other)
	}
	if !b.writable {
		return fmt.Errorf("'%s' and '%s' are parts of one buffer%s, which WebGPU does not let a shader use both as read_write and as read-only: put them in different buffers, or declare both as var<storage, read_write>",
			a.Name, b.Name, c.labelOf(written))
	}
	x, y := c.resources[written], c.resources[other]
	if x.offset < y.offset+y.size && y.offset < x.offset+x.size {
		return fmt.Errorf("'%s' and '%s' are parts of one buffer%s, and their bindings overlap, because a binding reaches back to a multiple of %d bytes: begin the later one at such a multiple, or put them in different buffers",
			a.Name, b.Name, c.labelOf(written), bindingAlignment)
	}
	return nil
}

// bytesOf returns the range of its buffer that the user gave a slot. The binding may be wider.
func (c *call) bytesOf(i int) (start, end uint64) {
	if r := c.values[i].region; r != nil {
		return r.offset, r.offset + r.size()
	}
	return 0, c.resources[i].buffer.Size()
}

func (c *call) labelOf(i int) string {
	if r := c.values[i].region; r != nil && r.label != "" {
		return fmt.Sprintf(" (%q)", r.label)
	}
	return ""
}

// checkArguments reports the arguments of an indirect dispatch or draw that lie in a
// buffer which the same shaders may write.
func (c *call) checkArguments(args *region) error {
	for _, i := range c.written {
		if c.resources[i].buffer == args.raw {
			return fmt.Errorf("the indirect arguments and '%s' are in one buffer%s, which WebGPU forbids because the shader may write to '%[1]s': put them in different buffers",
				c.slots[i].Name, c.labelOf(i))
		}
	}
	return nil
}
