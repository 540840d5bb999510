package exec

import (
	"math/bits"
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

const signBit = 1 << 31

// An application is an operator or builtin with operands that are in registers.
type application struct {
	op     ir.Op
	result *ir.Type
	args   [][]reg
	types  []*ir.Type
}

// at returns component i of an operand, where a scalar stands for every component.
func at(regs []reg, i uint32) reg {
	switch len(regs) {
	case 0:
		return none
	case 1:
		return regs[0]
	default:
		return regs[i]
	}
}

// each applies f to n components of up to three operands.
func each(n uint32, f func(x, y, z reg) reg, operands ...[]reg) []reg {
	var args [3][]reg
	copy(args[:], operands)
	return generate(n, func(i uint32) reg { return f(at(args[0], i), at(args[1], i), at(args[2], i)) })
}

// zip applies op to the components of two operands.
func (c *compiler) zip(op lane.Op, x, y []reg) []reg {
	return each(uint32(max(len(x), len(y))), func(x, y, _ reg) reg { return c.op(op, x, y) }, x, y)
}

// fold combines all of regs with op.
func (c *compiler) fold(op lane.Op, regs []reg) reg {
	total := regs[0]
	for _, r := range regs[1:] {
		total = c.op(op, total, r)
	}
	return total
}

// byScalar holds the forms of an operation. Bools count as unsigned.
type byScalar struct{ float, signed, unsigned lane.Op }

func (b byScalar) of(s ir.Scalar) lane.Op {
	switch {
	case s.IsFloat():
		return b.float
	case s == ir.ScalarI32:
		return b.signed
	default:
		return b.unsigned
	}
}

var (
	addOps = byScalar{lane.AddF, lane.AddI, lane.AddI}
	mulOps = byScalar{lane.MulF, lane.MulI, lane.MulI}
	minOps = byScalar{lane.MinF, lane.MinS, lane.MinU}
	maxOps = byScalar{lane.MaxF, lane.MaxS, lane.MaxU}
	andOps = byScalar{signed: lane.And, unsigned: lane.And}
	orOps  = byScalar{signed: lane.Or, unsigned: lane.Or}
	xorOps = byScalar{signed: lane.Xor, unsigned: lane.Xor}
)

// vectorOps holds the instruction that an operation is, or with which an atomic or
// subgroup builtin combines two values.
var vectorOps = [ir.NumOps]byScalar{
	ir.OpAdd: addOps, ir.OpMul: mulOps, ir.OpMin: minOps, ir.OpMax: maxOps,
	ir.OpAnd: andOps, ir.OpOr: orOps, ir.OpXor: xorOps,

	ir.OpSub: {lane.SubF, lane.SubI, lane.SubI},
	ir.OpDiv: {lane.DivF, lane.DivS, lane.DivU},
	ir.OpEq:  {lane.EqF, lane.EqI, lane.EqI},
	ir.OpNe:  {lane.NeF, lane.NeI, lane.NeI},
	ir.OpLt:  {lane.LtF, lane.LtS, lane.LtU},
	ir.OpLe:  {lane.LeF, lane.LeS, lane.LeU},

	ir.OpSqrt:          {float: lane.Sqrt},
	ir.OpFloor:         {float: lane.Floor},
	ir.OpCeil:          {float: lane.Ceil},
	ir.OpTrunc:         {float: lane.Trunc},
	ir.OpRound:         {float: lane.Round},
	ir.OpQuantizeToF16: {float: lane.RoundF16},

	ir.OpAtomicAdd: addOps, ir.OpAtomicMin: minOps, ir.OpAtomicMax: maxOps,
	ir.OpAtomicAnd: andOps, ir.OpAtomicOr: orOps, ir.OpAtomicXor: xorOps,

	ir.OpSubgroupAdd: addOps, ir.OpSubgroupExclusiveAdd: addOps, ir.OpSubgroupInclusiveAdd: addOps,
	ir.OpSubgroupMul: mulOps, ir.OpSubgroupExclusiveMul: mulOps, ir.OpSubgroupInclusiveMul: mulOps,
	ir.OpSubgroupMin: minOps, ir.OpSubgroupMax: maxOps, ir.OpSubgroupXor: xorOps,
	ir.OpSubgroupAnd: andOps, ir.OpSubgroupAll: andOps, ir.OpSubgroupOr: orOps, ir.OpSubgroupAny: orOps,
}

// halfOps holds the operators that have an instruction which rounds to f16 by itself.
var halfOps = map[ir.Op]lane.Op{ir.OpAdd: lane.AddH, ir.OpSub: lane.SubH, ir.OpMul: lane.MulH}

// exactOps give an f16 whenever they are given f16s, and so need no rounding.
var exactOps = ir.Ops(
	ir.OpSplat, ir.OpSelect, ir.OpTranspose, ir.OpNeg, ir.OpAbs, ir.OpSign, ir.OpStep,
	ir.OpMin, ir.OpMax, ir.OpClamp, ir.OpSaturate, ir.OpFloor, ir.OpCeil, ir.OpTrunc, ir.OpRound,
)

// apply returns the scalars of a's result. An f16 operation is done in f32, and
// rounded at its end.
func (c *compiler) apply(a application) []reg {
	switch op := a.op; {
	case op == ir.OpBitcast:
		return c.bitcast(a.args[0], a.types[0], a.result)
	case a.result.Scalar.IsWide() || len(a.types) > 0 && a.types[0].Scalar.IsWide():
		return c.applyWide(a)
	case op == ir.OpMul && a.types[0].Depth+a.types[1].Depth > 2: // a matrix, and a vector or matrix
		return c.round(a.result, c.matrixProduct(a))
	case op.IsSubgroup():
		return c.round(a.result, c.subgroup(a))
	case op.IsDerivative():
		return c.derivative(op, a.args[0])
	case op.IsPacking():
		return c.packing(a)
	}
	if op, ok := halfOps[a.op]; ok && a.result.Scalar == ir.ScalarF16 {
		return c.zip(op, a.args[0], a.args[1])
	}
	regs := c.wholeBuiltin(a)
	if regs == nil {
		regs = each(c.slots(a.result), c.componentwise(a), a.args...)
	}
	if exactOps.Has(a.op) {
		return regs
	}
	return c.round(a.result, regs)
}

// round rounds the scalars of a value of type t, if they are f16.
func (c *compiler) round(t *ir.Type, regs []reg) []reg {
	if t.Scalar != ir.ScalarF16 {
		return regs
	}
	return each(uint32(len(regs)), func(x, _, _ reg) reg { return c.op(lane.RoundF16, x) }, regs)
}

// componentwise returns the function that gives each component of a's result.
func (c *compiler) componentwise(a application) func(x, y, z reg) reg {
	s := a.types[0].Scalar
	return func(x, y, z reg) reg {
		switch a.op {
		case ir.OpSplat:
			return x
		case ir.OpConvert:
			return c.convert(x, s, a.result.Scalar)
		case ir.OpNeg:
			return c.negate(x, s)
		case ir.OpNot, ir.OpComplement:
			return c.op(lane.Xor, x, c.word(lane.True))
		case ir.OpMod:
			return c.remainder(x, y, s)
		case ir.OpShl: // WGSL takes a count modulo the width.
			return c.op(lane.Shl, x, c.op(lane.And, y, c.word(31)))
		case ir.OpShr:
			return c.op(byScalar{signed: lane.ShrS, unsigned: lane.ShrU}.of(s), x, c.op(lane.And, y, c.word(31)))
		case ir.OpGt:
			return c.op(vectorOps[ir.OpLt].of(s), y, x)
		case ir.OpGe:
			return c.op(vectorOps[ir.OpLe].of(s), y, x)
		}
		if ops := vectorOps[a.op]; ops != (byScalar{}) {
			return c.op(ops.of(s), []reg{x, y}[:len(a.args)]...)
		}
		return c.scalarBuiltin(a.op, s, x, y, z)
	}
}

func (c *compiler) negate(x reg, s ir.Scalar) reg {
	if s.IsFloat() {
		return c.op(lane.Xor, x, c.word(signBit))
	}
	return c.op(lane.SubI, c.word(0), x)
}

// remainder returns x - y * trunc(x / y).
func (c *compiler) remainder(x, y reg, s ir.Scalar) reg {
	if s.IsFloat() {
		return c.op(lane.SubF, x, c.op(lane.MulF, y, c.op(lane.Trunc, c.op(lane.DivF, x, y))))
	}
	if n, _ := c.literal(y); s == ir.ScalarU32 && bits.OnesCount32(n) == 1 {
		return c.op(lane.And, x, c.word(n-1))
	}
	// The remainder by 0 is 0, as it is by 1.
	quotient := c.op(vectorOps[ir.OpDiv].of(s), x, y)
	return c.op(lane.SubI, x, c.op(lane.MulI, quotient, c.op(lane.MaxU, y, c.word(1))))
}

// one returns 1 as a number of type s.
func (c *compiler) one(s ir.Scalar) reg {
	if s.IsFloat() {
		return c.float(1)
	}
	return c.word(1)
}

// convert gives the bits of x as another scalar. The caller rounds an f16.
func (c *compiler) convert(x reg, from, to ir.Scalar) reg {
	switch {
	case from == to:
		return x
	case to == ir.ScalarBool:
		return c.op(vectorOps[ir.OpNe].of(from), x, c.word(0))
	case from == ir.ScalarBool:
		return c.op(lane.And, x, c.one(to))
	case from.IsFloat() == to.IsFloat():
		return x
	case to.IsFloat():
		return c.op(byScalar{signed: lane.SToF, unsigned: lane.UToF}.of(from), x)
	default:
		return c.op(byScalar{signed: lane.FToS, unsigned: lane.FToU}.of(to), x)
	}
}

// bitcast moves no bits, unless two f16 registers stand for one word.
func (c *compiler) bitcast(regs []reg, from, to *ir.Type) []reg {
	switch {
	case (from.Scalar == ir.ScalarF16) == (to.Scalar == ir.ScalarF16):
		return regs
	case from.Scalar == ir.ScalarF16:
		return generate(c.slots(to), func(i uint32) reg { return c.packHalves(regs[2*i:]) })
	default:
		return generate(to.Count, func(i uint32) reg { return c.unpackHalf(regs[i/2], i%2) })
	}
}

// matrixProduct multiplies two matrices, or a matrix and a vector. A vector is a row
// on the left and a column on the right.
func (c *compiler) matrixProduct(a application) []reg {
	left, right := a.args[0], a.args[1]
	rows := uint32(1)
	if a.types[0].Kind == ir.KindMatrix {
		rows = a.types[0].Rows()
	}
	inner := a.types[0].Count
	var regs []reg
	for column := range slices.Chunk(right, int(inner)) {
		for row := range rows {
			regs = append(regs, c.dot(generate(inner, func(k uint32) reg { return left[k*rows+row] }), column))
		}
	}
	return regs
}
