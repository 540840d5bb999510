package exec

import (
	"math"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval/scalar"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

var (
	packSnorm wordFunc = func(_ *Runner, x, width, _ uint32) uint32 {
		return scalar.PackSnorm(math.Float32frombits(x), uint(width))
	}
	packUnorm wordFunc = func(_ *Runner, x, width, _ uint32) uint32 {
		return scalar.PackUnorm(math.Float32frombits(x), uint(width))
	}
)

// packing translates the builtins that put a vector into the fields of a word, and
// those that take it out.
func (c *compiler) packing(a application) []reg {
	x := a.args[0]
	switch {
	case a.op == ir.OpPack2x16float:
		return []reg{c.packHalves(x)}
	case a.result.Kind == ir.KindVector:
		return generate(a.result.Count, func(i uint32) reg { return c.unpackField(a.op, x[0], i, 32/a.result.Count) })
	}
	if a.op == ir.OpPack4x8unorm {
		word := c.word(0)
		for i, component := range x {
			word = c.op(lane.PackUnorm8, component, c.word(8*uint32(i)), word)
		}
		return []reg{word}
	}
	width := 32 / uint32(len(x))
	return []reg{c.fold(lane.Or, generate(uint32(len(x)), func(i uint32) reg {
		field := x[i]
		switch a.op {
		case ir.OpPack4x8snorm, ir.OpPack2x16snorm:
			field = c.call(&packSnorm, field, c.word(width))
		case ir.OpPack2x16unorm:
			field = c.call(&packUnorm, field, c.word(width))
		case ir.OpPack4xI8Clamp:
			field = c.clamp(field, c.word(^uint32(math.MaxInt8)), c.word(math.MaxInt8), ir.ScalarI32)
		case ir.OpPack4xU8Clamp:
			field = c.op(lane.MinU, field, c.word(math.MaxUint8))
		}
		return c.op(lane.Shl, c.op(lane.And, field, c.word(1<<width-1)), c.word(i*width))
	}))}
}

// unpackField returns component i of the result of an unpacking builtin.
func (c *compiler) unpackField(op ir.Op, word reg, i, width uint32) reg {
	// The field goes to the top of the word, and comes down with or without its sign.
	field := func(shift lane.Op) reg {
		return c.op(shift, c.op(lane.Shl, word, c.word(32-(i+1)*width)), c.word(32-width))
	}
	top := uint32(1)<<width - 1
	switch op {
	case ir.OpUnpack4x8snorm, ir.OpUnpack2x16snorm:
		return c.op(lane.MaxF, c.op(lane.DivF, c.op(lane.SToF, field(lane.ShrS)), c.float(float32(top/2))), c.float(-1))
	case ir.OpUnpack4x8unorm:
		return c.op(lane.Unorm8, word, c.word(8*i))
	case ir.OpUnpack2x16unorm:
		return c.op(lane.DivF, c.op(lane.SToF, field(lane.ShrU)), c.float(float32(top)))
	case ir.OpUnpack4xI8:
		return field(lane.ShrS)
	case ir.OpUnpack4xU8:
		return field(lane.ShrU)
	default:
		return c.unpackHalf(word, i)
	}
}

// packHalves returns the word that holds the first two of regs as f16.
func (c *compiler) packHalves(regs []reg) reg {
	return c.op(lane.Or, c.op(lane.NarrowF16, regs[0]), c.op(lane.Shl, c.op(lane.NarrowF16, regs[1]), c.word(16)))
}

func (c *compiler) unpackHalf(word reg, i uint32) reg {
	return c.op(lane.WidenF16, c.op(lane.ShrU, word, c.word(16*i)))
}
