package exec

import (
	"sync/atomic"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// An update returns what an atomic builtin makes of a word.
type update func(old, operand, expected uint32) uint32

// atomic translates an atomic builtin.
func (c *compiler) atomic(op ir.Op, p pointer, args []value) []reg {
	c.checkBounds(&p, "atomic operation on")
	if p.typ.Scalar.IsWide() {
		return c.wideAtomic(op, p, args)
	}
	if op == ir.OpAtomicLoad && p.space == ir.SpaceWorkgroup {
		// No other core has this memory, so a vector load will do.
		return []reg{c.here(operation{op: lane.Load, args: [3]reg{p.address, none, p.memory}, imm: p.offset})}
	}
	operand, expected := c.word(0), c.word(0)
	switch op {
	case ir.OpAtomicLoad:
		// It takes only the pointer.
	case ir.OpAtomicCompareExchangeWeak:
		expected, operand = args[0].regs[0], args[1].regs[0]
	case ir.OpAtomicSub:
		op = ir.OpAtomicAdd
		operand = c.negate(args[0].regs[0], p.typ.Scalar)
	default:
		operand = args[0].regs[0]
	}

	next := newUpdate(op, p.typ.Scalar)
	addsIntegers := op == ir.OpAtomicAdd && p.typ.Scalar.IsInteger()
	offset := p.offset
	// One core runs a whole workgroup, a lane at a time, so its memory needs no real atomics.
	alone := p.space == ir.SpaceWorkgroup
	run := func(r *Runner, in, out []lane.Operand) {
		u := &r.unit
		memory := u.Memory[u.At(in[0], 0)]
		address, operand, expected := in[1], in[2], in[3]
		old := u.Row(out[0])
		for i := range u.Active() {
			word := lane.Word(memory, u.At(address, i), offset)
			x := u.At(operand, i)
			switch {
			case word == nil:
				// Out of bounds. To report an exchange keeps a loop that retries from being endless.
				old[i] = u.At(expected, i)
			case alone:
				old[i] = *word
				*word = next(*word, x, u.At(expected, i))
			case r.Helper[i]:
				// A helper invocation must not change what others can see.
				old[i] = atomic.LoadUint32(word)
			case addsIntegers:
				old[i] = atomic.AddUint32(word, x) - x
			default:
				old[i] = next.atomically(word, x, u.At(expected, i))
			}
		}
	}
	if alone && addsIntegers {
		run = func(r *Runner, in, out []lane.Operand) {
			u := &r.unit
			u.AddWords(u.Memory[u.At(in[0], 0)], in[1], offset, in[2], out[0])
		}
	}
	old := c.invoke(native{in: []reg{p.memory, p.address, operand, expected}, effect: true, run: run}, 1)
	if op == ir.OpAtomicCompareExchangeWeak {
		return []reg{old[0], c.op(lane.EqI, old[0], expected)}
	}
	return old
}

func newUpdate(op ir.Op, s ir.Scalar) update {
	switch op {
	case ir.OpAtomicLoad:
		return func(old, _, _ uint32) uint32 { return old }
	case ir.OpAtomicStore, ir.OpAtomicExchange:
		return func(_, operand, _ uint32) uint32 { return operand }
	case ir.OpAtomicCompareExchangeWeak:
		return func(old, operand, expected uint32) uint32 {
			return lane.Select.Eval(old, operand, lane.Bool(old == expected))
		}
	default:
		return vectorOps[op].of(s).Eval
	}
}

// atomically updates a word that other cores may be using, and returns its old value.
func (next update) atomically(word *uint32, operand, expected uint32) uint32 {
	for {
		old := atomic.LoadUint32(word)
		updated := next(old, operand, expected)
		if updated == old || atomic.CompareAndSwapUint32(word, old, updated) {
			return old
		}
	}
}
