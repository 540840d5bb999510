package exec

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// An origin identifies a variable by its instruction, or by its index in Globals.
type origin struct {
	function *ir.Function
	index    uint32
}

// declareGlobals gives a value to each module-scope variable that the stage uses.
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
	p.name = name
	p.origin = o
	switch {
	case len(initial) > 0:
		c.store(p, initial[0])
	case p.layout == inRegisters:
		c.store(p, c.constant(ir.Const{Type: t}))
	default:
		// The variable is new, so inactive lanes have nothing in it to lose.
		memory := c.program.arrayMemory()
		start, size := p.offset, 4*int(c.slots(t))*c.lanes
		c.effect(func(r *Runner, _, _ []lane.Operand) { clear(r.unit.Memory[memory][start:][:size]) })
		if c.program.trap {
			c.effect(func(r *Runner, _, _ []lane.Operand) { clear(r.unit.Memory[r.program.blameMemory()][start:][:size]) })
		}
	}
	return p
}

func (c *compiler) allocateRegisters(t *ir.Type) pointer {
	if c.program.trap {
		return c.allocateArray(t) // which has room for blames
	}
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
		p.layout = interleaved
		p.memory = c.word(c.program.arrayMemory())
		p.address = c.laneAddress
	}
	return p
}

// A lease is the memory from a slot up, which one instruction has allocated.
type lease struct {
	start uint32
	until ir.Value // the last instruction that can reach it
}

// settle follows the translation of the instructions from first to last, before which
// so many slots were used. It gives back the memory that nothing later can reach.
// Each block holds its own leases, so that none ends inside a loop that needs it again.
func (c *compiler) settle(f *frame, held []lease, used uint32, first, last ir.Value) []lease {
	if c.usedSlots > used {
		held = append(held, lease{used, c.lastUses(f.Function)[first]})
	}
	for n := len(held) - 1; n >= 0 && held[n].until <= last; n-- {
		c.usedSlots = held[n].start
		held = held[:n]
	}
	return held
}

// lastUses returns, for each value of fn, the last instruction that uses it or a part of it.
func (c *compiler) lastUses(fn *ir.Function) []ir.Value {
	last := c.lastUse[fn]
	if last != nil {
		return last
	}
	last = make([]ir.Value, len(fn.Insts))
	for v := ir.Value(len(fn.Insts) - 1); v >= 0; v-- {
		until := v
		if op := fn.Insts[v].Op; op == ir.OpLet || op == ir.OpIndex || op == ir.OpMember {
			until = max(v, last[v]) // These name the memory of their operand, and copy nothing.
		}
		for _, a := range fn.Args(v) {
			last[a] = max(last[a], until)
		}
	}
	c.lastUse[fn] = last
	return last
}
