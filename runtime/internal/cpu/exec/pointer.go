package exec

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A layout says where the scalars of a variable lie.
type layout uint8

const (
	inRegisters layout = iota // each in a variable of the builder
	host                      // in memory, as WGSL specifies
	packed                    // in memory, a word for each slot
	// interleaved is packed with a word for each lane in each slot, so that lanes
	// that use the same index read adjacent words.
	interleaved
)

// A pointer is a typed place, for each lane.
type pointer struct {
	typ      *ir.Type // the store type
	name     string   // of the variable, for reports
	space    ir.Space
	layout   layout
	readOnly bool // whether nothing writes there while the shader runs

	origin origin
	vars   []reg

	// The place is at byte address+offset of a memory. If an index on the way was
	// out of bounds, the address is at or past lane.Invalid.
	memory, address reg
	offset          uint32
	// size is the number of bytes from address on, in a buffer or a type that is
	// sized at run time.
	size reg

	// For the sanitizer:
	bounds []bound  // what to check when the pointer is used
	vector *pointer // the vector that this is a component of, if any
}

// offsetAt returns the distance in bytes from p to its part i.
func (c *compiler) offsetAt(p pointer, i uint32) uint64 {
	switch p.layout {
	case host:
		return p.typ.OffsetAt(i)
	case packed:
		return 4 * c.slotAt(p.typ, i)
	default:
		return 4 * c.slotAt(p.typ, i) * uint64(c.lanes)
	}
}

// member returns the pointer to part i, which must exist.
func (c *compiler) member(p pointer, i uint32) pointer {
	if p.layout == inRegisters {
		p.vars = c.slice(p.vars, p.typ, i)
	} else {
		p.offset = uint32(min(uint64(p.offset)+c.offsetAt(p, i), lane.Invalid))
	}
	p.typ = p.typ.At(i)
	return p
}

// element returns the pointer to the part at a computed index.
func (c *compiler) element(p pointer, index reg) pointer {
	p.address = c.pure(operation{op: lane.Index, args: [3]reg{p.address, index, c.length(p)}, imm: uint32(c.offsetAt(p, 1))})
	p.typ = p.typ.Elem
	p.size = none // No element is sized at run time.
	return p
}

// length returns the number of parts of the array, matrix or vector at p.
func (c *compiler) length(p pointer) reg {
	if p.typ.Is(ir.RuntimeSized) {
		return c.op(lane.DivU, c.bytesLeft(p), c.word(uint32(p.typ.Stride)))
	}
	return c.word(c.stage.Count(p.typ))
}

// bytesLeft returns the number of bytes from p to the end of its binding or view.
func (c *compiler) bytesLeft(p pointer) reg {
	if p.offset == 0 {
		return p.size
	}
	return c.op(lane.SubI, c.op(lane.MaxU, p.size, c.word(p.offset)), c.word(p.offset))
}

// bufferBuiltin translates the builtins that measure and reinterpret memory.
func (c *compiler) bufferBuiltin(op ir.Op, result *ir.Type, p pointer, args []value) value {
	switch op {
	case ir.OpArrayLength:
		return value{regs: []reg{c.length(p)}}
	case ir.OpBufferLength:
		return value{regs: []reg{p.size}}
	}

	// A view starts at its offset rounded down to the alignment of its type. It is
	// valid if its size fits in the buffer, and the least value of its type fits in that.
	p.typ = result.Elem
	offset := c.op(lane.And, args[0].regs[0], c.word(^uint32(p.typ.Align-1)))
	size := c.op(lane.SubI, p.size, c.op(lane.MinU, offset, p.size))
	valid := c.word(lane.True)
	if op == ir.OpBufferArrayView {
		asked := args[1].regs[0]
		valid = c.op(lane.LeU, asked, size)
		size = asked
	}
	valid = c.op(lane.And, valid, c.op(lane.LeU, c.word(uint32(min(minViewSize(p.typ), lane.Invalid))), size))
	p.bounds = []bound{{index: offset, count: p.size, view: valid}}
	p.address = c.op(lane.Select, c.word(lane.Invalid), c.op(lane.AddI, p.address, offset), valid)
	p.size = c.op(lane.And, size, valid)
	return value{ptr: &p}
}

// minViewSize is the specification's MinTypeSize.
func minViewSize(t *ir.Type) uint64 {
	if t.Kind == ir.KindStruct && t.Is(ir.RuntimeSized) {
		last := t.Members[len(t.Members)-1]
		return last.Offset + last.Type.Stride
	}
	return t.Size
}
