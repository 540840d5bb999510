package check

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

// Limits on a module. The first group are those of browsers, so that a shader
// which passes here does not fail there.
const (
	maxTypeDepth  = 255
	maxTypeSize   = math.MaxUint32
	maxMembers    = 16383
	maxParams     = 255
	maxSelectors  = 16383
	maxArrayCount = 65535 // outside the storage address space
	maxArrayArgs  = 32767

	// maxPorts bounds the inputs, and the outputs, of an entry point. It is far past
	// any device, and keeps many entry points that share a structure cheap to check.
	maxPorts = 1024

	// maxConstantScalars bounds a constant that is built from parts. Constants share
	// their parts, so without it a few lines could describe billions of numbers.
	maxConstantScalars = 1 << 20
)

// withinLimits reports whether a new array or structure type is small enough.
func (c *Checker) withinLimits(t *ir.Type, span ir.Span) bool {
	switch {
	case t.Depth > maxTypeDepth:
		c.errs.Errorf(span, "type is nested more than %d deep", maxTypeDepth)
	case t.Size > maxTypeSize:
		c.errs.Errorf(span, "type '%s' is too large: its size must be under 4 GiB", t)
	default:
		return true
	}
	return false
}

// An extent measures the contents of a type.
type extent struct {
	scalars int64
	longest *ir.Type // the array in it that has the most elements, if any
}

func (c *Checker) extentOf(t *ir.Type) extent {
	switch t.Kind {
	case ir.KindMatrix:
		return extent{scalars: int64(t.Count * t.Rows())}
	case ir.KindArray:
		x := c.extentOf(t.Elem)
		return extent{x.scalars * int64(t.Count), longer(x.longest, t)}
	case ir.KindStruct:
		x, known := c.extents[t]
		if !known {
			for i := range t.Members {
				member := c.extentOf(t.Members[i].Type)
				x = extent{x.scalars + member.scalars, longer(x.longest, member.longest)}
			}
			put(&c.extents, t, x)
		}
		return x
	default:
		return extent{scalars: int64(t.Count)}
	}
}

func longer(a, b *ir.Type) *ir.Type {
	if a == nil || b != nil && b.Count > a.Count {
		return b
	}
	return a
}

// shortArrays reports whether t, which is to exist outside a storage buffer,
// has no array that is too long for that.
func (c *Checker) shortArrays(t *ir.Type, span ir.Span) bool {
	if t.Size <= maxArrayCount {
		return true
	}
	array := c.extentOf(t).longest
	if array == nil || array.Count <= maxArrayCount {
		return true
	}
	c.errs.Errorf(span, "'%s' is too long: only an array in the 'storage' address space can have more than %d elements", array, maxArrayCount)
	return false
}
