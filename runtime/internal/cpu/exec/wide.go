package exec

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A scalar of 64 bits is two registers, the low word first. Moving one is moving
// both, and computing with it is done by Go, a lane at a time.

// registersFor returns the number of registers that hold a scalar.
func registersFor(s ir.Scalar) uint32 {
	if s.IsWide() {
		return 2
	}
	return 1
}

// A pair holds a scalar of any width. The high word of a narrow one is zero.
type pair struct{ low, high reg }

// pairs returns the scalars of a value that is made of s.
func (c *compiler) pairs(regs []reg, s ir.Scalar) []pair {
	var scalars []pair
	for words := range slices.Chunk(regs, int(registersFor(s))) {
		p := pair{words[0], c.word(0)}
		if s.IsWide() {
			p.high = words[1]
		}
		scalars = append(scalars, p)
	}
	return scalars
}

// registersOf undoes pairs.
func registersOf(scalars []pair, s ir.Scalar) []reg {
	var regs []reg
	for _, p := range scalars {
		regs = append(regs, []reg{p.low, p.high}[:registersFor(s)]...)
	}
	return regs
}

func (c *compiler) double(x float64) pair {
	bits := math.Float64bits(x)
	return pair{c.word(uint32(bits)), c.word(uint32(bits >> 32))}
}

// pairAt returns a lane's value of the pair of registers that in starts with.
func pairAt(u *lane.Unit, in []lane.Operand, i int) uint64 {
	return uint64(u.At(in[0], i)) | uint64(u.At(in[1], i))<<32
}

// callWide returns the result of fn for up to three operands.
func (c *compiler) callWide(fn wideFunc, operands ...pair) pair {
	in := slices.Repeat([]reg{c.word(0)}, 6)
	copy(in, registersOf(operands, ir.ScalarU64))
	out := c.invoke(native{in: in, run: func(r *Runner, in, out []lane.Operand) {
		u := &r.unit
		low, high := u.Row(out[0]), u.Row(out[1])
		for i := range u.Active() {
			result := fn(pairAt(u, in, i), pairAt(u, in[2:], i), pairAt(u, in[4:], i))
			low[i] = uint32(result)
			high[i] = uint32(result >> 32)
		}
	}}, 2)
	return pair{out[0], out[1]}
}

// mapWide applies fn to the components of its operands. A scalar stands for every component.
func (c *compiler) mapWide(fn wideFunc, operands ...[]pair) []pair {
	count := 0
	for _, operand := range operands {
		count = max(count, len(operand))
	}
	result := make([]pair, count)
	for i := range result {
		var scalars []pair
		for _, operand := range operands {
			scalars = append(scalars, operand[i%len(operand)])
		}
		result[i] = c.callWide(fn, scalars...)
	}
	return result
}

// applyWide is apply where the result or the first operand is made of 64-bit scalars.
func (c *compiler) applyWide(a application) []reg {
	s := a.types[0].Scalar
	args := make([][]pair, len(a.args))
	for i := range args {
		args[i] = c.pairs(a.args[i], a.types[i].Scalar)
	}
	x := args[0]
	var result []pair
	switch a.op {
	case ir.OpSplat:
		return slices.Repeat(a.args[0], int(a.result.Count))
	case ir.OpSelect:
		return generate(c.slots(a.result), func(i uint32) reg {
			return c.op(lane.Select, a.args[0][i], a.args[1][i], at(a.args[2], i/2))
		})
	case ir.OpFrexp:
		return append(registersOf(c.mapWide(doubleFraction, x), s), registersOf(c.mapWide(doubleExponent, x), ir.ScalarI32)...)
	case ir.OpModf:
		whole := c.doubles(ir.OpTrunc, x)
		return registersOf(append(c.doubles(ir.OpSub, x, whole), whole...), s)
	case ir.OpConvert:
		result = c.mapWide(wideConversion(s, a.result.Scalar), x)
	case ir.OpInsertBits: // It has four operands, so the two of 32 bits share a pair.
		result = c.mapWide(insertWideBits, x, args[1], []pair{{args[2][0].low, args[3][0].low}})
	default:
		result = c.wideGeometry(a, args)
		if result == nil {
			result = c.mapWide(wideOperation(a.op, s), args...)
		}
	}
	return registersOf(result, a.result.Scalar)
}

// wideAtomic is atomic for an i64 or u64.
func (c *compiler) wideAtomic(op ir.Op, p pointer, args []value) []reg {
	zero := []reg{c.word(0), c.word(0)}
	operand, expected := zero, zero
	switch {
	case op == ir.OpAtomicCompareExchangeWeak:
		expected, operand = args[0].regs, args[1].regs
	case op != ir.OpAtomicLoad:
		operand = args[0].regs
	}
	next := wideOperation(op, p.typ.Scalar)
	offset := p.offset
	run := func(r *Runner, in, out []lane.Operand) {
		u := &r.unit
		memory := u.Memory[u.At(in[0], 0)]
		low, high := u.Row(out[0]), u.Row(out[1])
		for i := range u.Active() {
			place := lane.DoubleWord(memory, u.At(in[1], i), offset)
			operand, expected := pairAt(u, in[2:], i), pairAt(u, in[4:], i)
			old := expected // Out of bounds, so that a loop that retries is not endless.
			for done := place == nil; !done; {
				old = atomic.LoadUint64(place)
				updated := next(old, operand, expected)
				// A helper invocation must not change what others can see.
				isHelper := p.space != ir.SpaceWorkgroup && r.Helper[i]
				done = isHelper || updated == old || atomic.CompareAndSwapUint64(place, old, updated)
			}
			low[i] = uint32(old)
			high[i] = uint32(old >> 32)
		}
	}
	old := c.invoke(native{in: slices.Concat([]reg{p.memory, p.address}, operand, expected), effect: true, run: run}, 2)
	if op == ir.OpAtomicCompareExchangeWeak {
		return append(old, c.fold(lane.And, c.zip(lane.EqI, old, expected)))
	}
	return old
}
