package exec

import (
	"sync/atomic"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/exec/lane"
)

// An update returns what an atomic builtin makes of a word.
type update func(old, operand, expected uint32) uint32

// atomic translates an atomic builtin.
func (c *compiler) atomic(op ir.Op, p pointer, args []value) []reg {
	c.checkBounds(&p, "atomic operation on")
	operand, expected := c.word(0), c.word(0)
	switch op {
	case ir.OpAtomicLoad:
	case ir.OpAtomicCompareExchangeWeak:
		expected, operand = args[0].regs[0], args[1].regs[0]
	case ir.OpAtomicSub:
		op, operand = ir.OpAtomicAdd, c.op(lane.SubI, c.word(0), args[0].regs[0])
	default:
		operand = args[0].regs[0]
	}

	// One core runs a whole workgroup, a lane at a time.
	next, offset, alone := newUpdate(op, p.typ.Scalar), p.offset, p.space == ir.SpaceWorkgroup
	old := c.invoke(native{in: []reg{p.memory, p.address, operand, expected}, effect: true, run: func(r *Runner, in, out []lane.Operand) {
		u := &r.unit
		memory, address, operand, expected, old := u.Memory[u.At(in[0], 0)], in[1], in[2], in[3], u.Row(out[0])
		for i := range u.Active() {
			switch word, x := lane.Word(memory, u.At(address, i), offset), u.At(operand, i); {
			case word == nil:
				// To report an exchange keeps a loop that retries from being endless.
				old[i] = u.At(expected, i)
			case alone && op == ir.OpAtomicAdd:
				old[i], *word = *word, *word+x
			case alone:
				old[i], *word = *word, next(*word, x, u.At(expected, i))
			case r.Helper[i]:
				old[i] = atomic.LoadUint32(word)
			case op == ir.OpAtomicAdd:
				old[i] = atomic.AddUint32(word, x) - x
			default:
				old[i] = next.atomically(word, x, u.At(expected, i))
			}
		}
	}}, 1)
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
		if updated := next(old, operand, expected); updated == old || atomic.CompareAndSwapUint32(word, old, updated) {
			return old
		}
	}
}
