package exec

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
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

// eachScalar calls f with a pointer to each scalar of what p points to, in order. One
// of 64 bits counts as its two words.
func (c *compiler) eachScalar(p pointer, f func(pointer)) {
	if p.typ.Kind == ir.KindTile {
		c.eachTileSlot(p, f)
		return
	}
	single := p.typ.Kind == ir.KindScalar || p.typ.Kind == ir.KindAtomic
	if single && p.typ.Scalar.IsWide() {
		p.typ = ir.Vector(ir.ScalarU32, 2)
	} else if single {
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
	if p.isHalf() {
		o.op = lane.LoadF16
	}
	if p.readOnly {
		return c.loadBlame(p, c.pure(o))
	}
	return c.loadBlame(p, c.here(o))
}

func (c *compiler) storeScalar(p pointer, r reg) {
	if p.layout == inRegisters {
		c.write(p.vars[0], r)
		return
	}
	c.watch(p, writing)
	c.storeBlame(p, r)
	o := operation{op: lane.Store, args: [3]reg{p.address, r, p.memory}, imm: p.offset}
	if p.isHalf() {
		o.op = lane.StoreF16
	}
	c.emit(inst{kind: compute, operation: o})
}

// isHalf reports whether p points to a scalar of two bytes. In any layout but WGSL's
// own, an f16 takes a word, as it does in a register.
func (p pointer) isHalf() bool { return p.layout == host && p.typ == ir.F16 }
