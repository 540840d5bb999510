package exec

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// maxScalars is the size of the largest value or variable that registers hold.
const maxScalars = 64

// A value is the translation of a value of the IR. One of its fields is set.
type value struct {
	// regs holds the scalars of a value in order, or the index in Globals of a texture
	// or sampler.
	regs []reg
	// ptr is a pointer, or the memory that holds a large value and does not change.
	ptr *pointer
}

// A shape lays a type out without padding, with one slot for each scalar, or two
// for one of 64 bits.
type shape struct {
	slots   uint32   // saturates
	members []uint32 // the first slot of each member of a structure
}

func (c *compiler) shape(t *ir.Type) shape {
	if t.Kind == ir.KindScalar || t.Kind == ir.KindAtomic {
		return shape{slots: registersFor(t.Scalar)}
	}
	if t.Kind == ir.KindTile {
		return shape{slots: c.tileSlots(t.Tile)}
	}
	s, ok := c.shapes[t]
	if ok {
		return s
	}
	saturate := func(n uint64) uint32 { return uint32(min(n, maxMemory)) }
	if t.Kind != ir.KindStruct {
		s.slots = saturate(uint64(c.stage.Count(t)) * uint64(c.slots(t.Elem)))
	}
	for _, m := range t.Members {
		s.members = append(s.members, s.slots)
		s.slots = saturate(uint64(s.slots) + uint64(c.slots(m.Type)))
	}
	c.shapes[t] = s
	return s
}

func (c *compiler) slots(t *ir.Type) uint32 { return c.shape(t).slots }

// isLarge reports whether values of t are kept in memory. A subgroup matrix has no
// parts to address, so it never is.
func (c *compiler) isLarge(t *ir.Type) bool { return t.Kind != ir.KindTile && c.slots(t) > maxScalars }

// slotAt returns the first slot of part i of a composite.
func (c *compiler) slotAt(t *ir.Type, i uint32) uint64 {
	if t.Kind == ir.KindStruct {
		return uint64(c.shape(t).members[i])
	}
	return uint64(i) * uint64(c.slots(t.Elem))
}

// slice returns the registers of part i, out of those of a composite.
func (c *compiler) slice(regs []reg, t *ir.Type, i uint32) []reg {
	return regs[c.slotAt(t, i):][:c.slots(t.At(i))]
}

// A constantKey identifies a large constant however often it is mentioned.
type constantKey struct {
	typ   *ir.Type
	elems *ir.Const
}

// constant returns a small constant in registers, and a large one in memory.
func (c *compiler) constant(k ir.Const) value {
	if !c.isLarge(k.Type) {
		words := c.appendWords(nil, k)
		return value{regs: generate(uint32(len(words)), func(i uint32) reg { return c.word(words[i]) })}
	}
	key := constantKey{typ: k.Type}
	if len(k.Elems) > 0 {
		key.elems = &k.Elems[0]
	}
	p, ok := c.pooled[key]
	if ok {
		return value{ptr: &p}
	}
	fits := len(c.program.constants)/4+int(c.slots(k.Type)) <= maxMemory/4
	if !fits {
		c.fail("the shader's constants need more than the CPU driver's limit of %d MiB", maxMemory>>20)
	}
	if fits && len(k.Elems) > 0 {
		p = c.pool(k.Type, c.appendWords(nil, k))
	} else {
		// Zeros take no room: they are what a load out of bounds gives.
		p = c.pool(k.Type, nil)
		p.address = c.word(lane.Invalid)
	}
	c.pooled[key] = p
	return value{ptr: &p}
}

// appendWords appends the scalars of k, as registers hold them.
func (c *compiler) appendWords(words []uint32, k ir.Const) []uint32 {
	switch t := k.Type; {
	case t == ir.Bool:
		return append(words, lane.Bool(k.Bool()))
	case t == ir.F16:
		return append(words, math.Float32bits(float32(k.Float())))
	case t.InWord():
		return append(words, k.Word())
	case t.Kind == ir.KindScalar:
		return append(words, uint32(k.Bits), uint32(k.Bits>>32))
	case len(k.Elems) == 0:
		return append(words, make([]uint32, c.slots(t))...)
	}
	for i := range k.Type.Count {
		words = c.appendWords(words, k.At(i))
	}
	return words
}

// pool puts a value in the memory for constants.
func (c *compiler) pool(t *ir.Type, words []uint32) pointer {
	p := c.program
	start := len(p.constants)
	for _, word := range words {
		p.constants = binary.LittleEndian.AppendUint32(p.constants, word)
	}
	return pointer{typ: t, layout: packed, readOnly: true, memory: c.word(p.constantMemory()), address: c.word(0), offset: uint32(start)}
}

func (c *compiler) construct(t *ir.Type, parts []value) value {
	if c.isLarge(t) {
		p := c.allocateArray(t)
		for i, part := range parts {
			c.store(c.member(p, uint32(i)), part)
		}
		return value{ptr: &p}
	}
	var regs []reg
	for _, part := range parts {
		regs = append(regs, part.regs...)
	}
	return value{regs: regs}
}

// part returns component, column, element or member i of a value of type t.
func (c *compiler) part(v value, t *ir.Type, i uint32) value {
	if v.ptr != nil {
		return c.valueAt(c.member(*v.ptr, i))
	}
	return value{regs: c.slice(v.regs, t, i)}
}

// valueAt is load for memory that does not change.
func (c *compiler) valueAt(p pointer) value {
	if c.isLarge(p.typ) {
		return value{ptr: &p}
	}
	return c.load(p)
}

// access translates an Index or Member.
func (c *compiler) access(f *frame, v ir.Value, args []value) value {
	base := args[0]
	t := f.Type(f.Arg(v, 0))
	isPointer := t.Kind == ir.KindPointer
	if isPointer {
		t = t.Elem
	}

	i := f.Insts[v].Aux // of a member
	known := true       // whether the part is i, and exists
	var b bound
	if f.Insts[v].Op == ir.OpIndex {
		b = bound{index: args[1].regs[0], count: c.word(t.Count), signed: f.Type(f.Arg(v, 1)) == ir.I32}
		i, known = c.literal(b.index)
		known = known && i < c.stage.Count(t)
	}

	if !isPointer {
		if known {
			return c.part(base, t, i)
		}
		if c.program.sanitize {
			c.checkBounds(&pointer{name: c.valueName(f, f.Arg(v, 0)), bounds: []bound{b}}, "read of")
		}
		return c.partAt(base, t, b.index)
	}

	var p pointer
	if known {
		p = c.member(*base.ptr, i)
	} else {
		p = c.element(c.addressable(*base.ptr), b.index)
		b.count = c.length(*base.ptr)
		p.bounds = append(slices.Clip(p.bounds), b)
	}
	if t.Kind == ir.KindVector {
		p.vector = base.ptr
	}
	return value{ptr: &p}
}

// partAt is part for an index that is computed.
func (c *compiler) partAt(v value, t *ir.Type, index reg) value {
	switch {
	case v.ptr != nil:
		return c.valueAt(c.element(*v.ptr, index))
	case t.Count <= 4 && !c.program.trap:
		// A few selects cost less than a trip through memory, but carry no blame.
		regs := slices.Clone(c.slice(v.regs, t, 0))
		for i := uint32(1); i < t.Count; i++ {
			chosen := c.op(lane.EqI, index, c.word(i))
			for j, r := range c.slice(v.regs, t, i) {
				regs[j] = c.op(lane.Select, regs[j], r, chosen)
			}
		}
		return value{regs: regs}
	}

	// A table of constants is shared by all lanes. Any other value is stored for each.
	var words []uint32
	for _, r := range v.regs {
		if word, ok := c.literal(r); ok {
			words = append(words, word)
		}
	}
	if len(words) == len(v.regs) {
		return c.load(c.element(c.pool(t, words), index))
	}
	used := c.usedSlots
	p := c.allocateArray(t)
	c.store(p, v)
	element := c.load(c.element(p, index))
	c.usedSlots = used
	return element
}
