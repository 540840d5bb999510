package exec

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/exec/lane"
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

// An origin identifies a variable by its instruction, or by its index in Globals.
type origin struct {
	function *ir.Function
	index    uint32
}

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

func (c *compiler) declareGlobals() {
	for _, i := range c.stage.Reach.Globals {
		g := &c.stage.Globals[i]
		p := pointer{
			typ: g.Type, name: g.Name, space: g.Space, layout: host, memory: c.word(i), address: c.word(0),
			readOnly: g.Space != ir.SpaceWorkgroup && g.Access != ir.ReadWrite,
		}
		switch {
		case g.Space == ir.SpaceHandle:
			c.globals[i] = value{regs: []reg{p.memory}}
			continue
		case g.Space == ir.SpacePrivate:
			if len(c.outlined) > 0 {
				c.inMemory[origin{index: i}] = true // registers belong to one function
			}
			var initial []value
			if k := c.stage.Initializer(g); !k.IsZero() {
				initial = append(initial, c.constant(k))
			}
			p = c.declareVariable(origin{index: i}, g.Name, g.Type, initial)
		case g.Space == ir.SpaceWorkgroup && c.stage.Size(g.Type) > maxMemory:
			c.fail("workgroup variable '%s' is over the CPU driver's limit of %d MiB", g.Name, maxMemory>>20)
		case g.Type.Is(ir.RuntimeSized):
			p.size = c.fixed(false)
			c.program.lengths = append(c.program.lengths, length{i, c.operand(p.size)})
		case g.Type.Kind == ir.KindBuffer:
			p.size = c.word(c.stage.Count(g.Type))
		}
		c.globals[i] = value{ptr: &p}
	}
}

// declareVariable makes a function or private variable, with the initial value if
// there is one and else zero.
func (c *compiler) declareVariable(o origin, name string, t *ir.Type, initial []value) pointer {
	var p pointer
	if c.inMemory[o] || c.isLarge(t) || c.compositesInMemory && t.Kind != ir.KindScalar {
		p = c.allocateArray(t)
	} else {
		p = c.allocateRegisters(t)
	}
	p.name, p.origin = name, o
	switch {
	case len(initial) > 0:
		c.store(p, initial[0])
	case p.layout == inRegisters:
		c.store(p, c.constant(ir.Const{Type: t}))
	default:
		// The variable is new, so inactive lanes have nothing in it to lose.
		memory, start, size := c.program.arrayMemory(), p.offset, 4*int(c.slots(t))*c.lanes
		c.effect(func(r *Runner, _, _ []lane.Operand) { clear(r.unit.Memory[memory][start:][:size]) })
	}
	return p
}

func (c *compiler) allocateRegisters(t *ir.Type) pointer {
	return pointer{typ: t, vars: generate(c.slots(t), func(uint32) reg { return c.declare() })}
}

// allocateArray returns memory for each lane, until usedSlots is set back.
func (c *compiler) allocateArray(t *ir.Type) pointer {
	start := c.usedSlots
	c.usedSlots = min(start+c.slots(t), maxMemory)
	c.peakSlots = max(c.peakSlots, c.usedSlots)
	if limit := uint32(maxMemory / c.lanes); 4*c.usedSlots > limit {
		c.fail("the shader's function and private variables need more than the CPU driver's limit of %d bytes for each invocation", limit)
	}
	return pointer{
		typ: t, layout: interleaved,
		memory: c.word(c.program.arrayMemory()), address: c.laneAddress, offset: 4 * start * uint32(c.lanes),
	}
}

// addressable returns p if it is in memory. Otherwise it has the variable put there
// in the next translation, and returns a stand-in to finish this one with.
func (c *compiler) addressable(p pointer) pointer {
	if p.layout == inRegisters {
		c.inMemory[p.origin] = true
		p.layout, p.memory, p.address = interleaved, c.word(c.program.arrayMemory()), c.laneAddress
	}
	return p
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
	p.typ, p.size = p.typ.Elem, none
	return p
}

// length returns the number of parts of the array, matrix or vector at p.
func (c *compiler) length(p pointer) reg {
	if p.typ.Is(ir.RuntimeSized) {
		return c.op(lane.DivU, c.bytesLeft(p), c.word(uint32(p.typ.Stride)))
	}
	return c.word(c.stage.Count(p.typ))
}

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
	p.typ = result.Elem
	offset := c.op(lane.And, args[0].regs[0], c.word(^uint32(p.typ.Align-1)))
	size := c.op(lane.SubI, p.size, c.op(lane.MinU, offset, p.size))
	valid := c.word(lane.True)
	if op == ir.OpBufferArrayView {
		valid, size = c.op(lane.LeU, args[1].regs[0], size), args[1].regs[0]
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
