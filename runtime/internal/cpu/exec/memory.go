package exec

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/exec/lane"
)

// checkedLoad is load for a pointer that the shader has made.
func (c *compiler) checkedLoad(p pointer) value {
	c.checkBounds(&p, "read of")
	return c.load(p)
}

// load returns the value at p. A large one stays in memory: where it is, if nothing can
// change it there, and otherwise in a copy.
func (c *compiler) load(p pointer) value {
	if !c.isLarge(p.typ) {
		regs := make([]reg, 0, c.slots(p.typ))
		c.eachScalar(p, func(p pointer) { regs = append(regs, c.loadScalar(p)) })
		return value{regs: regs}
	}
	if !p.readOnly {
		original := p
		p = c.allocateArray(p.typ)
		c.copyMemory(p, original)
	}
	return value{ptr: &p}
}

// store writes scalar by scalar, and so leaves padding alone.
func (c *compiler) store(p pointer, v value) {
	if v.ptr != nil {
		c.copyMemory(p, *v.ptr)
		return
	}
	regs := v.regs
	c.eachScalar(p, func(p pointer) {
		c.storeScalar(p, regs[0])
		regs = regs[1:]
	})
}

// eachScalar calls f with a pointer to each scalar of what p points to, in order.
func (c *compiler) eachScalar(p pointer, f func(pointer)) {
	if p.typ.Kind == ir.KindScalar || p.typ.Kind == ir.KindAtomic {
		f(p)
		return
	}
	for i := range p.typ.Count {
		c.eachScalar(c.member(p, i), f)
	}
}

// copyMemory copies a large array in a loop, so that its size costs no code.
func (c *compiler) copyMemory(dst, src pointer) {
	switch t := dst.typ; {
	case c.err != nil:
		// A limit is passed, and the type may be too large even to walk.
	case !c.isLarge(t):
		c.store(dst, c.load(src))
	case t.Kind == ir.KindStruct:
		for i := range t.Count {
			c.copyMemory(c.member(dst, i), c.member(src, i))
		}
	default:
		counter := c.declare()
		c.write(counter, c.word(0))
		loop := c.beginLoop(ir.Span{})
		i := c.read(counter)
		c.copyMemory(c.element(dst, i), c.element(src, i))
		c.write(counter, c.op(lane.AddI, i, c.word(1)))
		c.exit(loop, c.op(lane.EqI, c.read(counter), c.word(t.Count)))
		c.end()
	}
}

func (c *compiler) loadScalar(p pointer) reg {
	if p.layout == inRegisters {
		return c.read(p.vars[0])
	}
	if c.is(p.address, lane.Invalid) {
		return c.word(0)
	}
	c.watch(p, reading)
	o := operation{op: lane.Load, args: [3]reg{p.address, none, p.memory}, imm: p.offset}
	if p.layout == host && p.typ == ir.F16 {
		o = operation{fn: &loadHalf, args: [3]reg{p.address, c.word(p.offset), p.memory}}
	}
	if p.readOnly {
		return c.pure(o)
	}
	return c.here(o)
}

var loadHalf wordFunc = func(r *Runner, address, offset, memory uint32) uint32 {
	if b := lane.Bytes(r.unit.Memory[memory], address, offset, 2); b != nil {
		return widenHalf(r, uint32(binary.LittleEndian.Uint16(b)), 0, 0)
	}
	return 0
}

// widenHalf turns the low 16 bits of a word into a register's f16; narrowHalf undoes it.
var (
	widenHalf wordFunc = func(_ *Runner, bits, _, _ uint32) uint32 {
		return math.Float32bits(float16.Frombits(uint16(bits)).Float32())
	}
	narrowHalf wordFunc = func(_ *Runner, word, _, _ uint32) uint32 {
		return uint32(float16.Fromfloat32(math.Float32frombits(word)).Bits())
	}
)

func (c *compiler) storeScalar(p pointer, r reg) {
	if p.layout == inRegisters {
		c.write(p.vars[0], r)
		return
	}
	c.watch(p, writing)
	if p.layout != host || p.typ != ir.F16 {
		c.emit(inst{kind: compute, operation: operation{op: lane.Store, args: [3]reg{p.address, r, p.memory}, imm: p.offset}})
		return
	}
	offset := p.offset
	c.effect(func(r *Runner, in, _ []lane.Operand) {
		u := &r.unit
		memory := u.Memory[u.At(in[0], 0)]
		for i := range u.Active() {
			if b := lane.Bytes(memory, u.At(in[1], i), offset, 2); b != nil {
				binary.LittleEndian.PutUint16(b, uint16(u.At(in[2], i)))
			}
		}
	}, p.memory, p.address, c.call(&narrowHalf, r))
}
