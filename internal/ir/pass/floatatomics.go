package pass

import "github.com/glint/glint/internal/ir"

// Where the device has no float atomics, a writer declares each atomic<f32> as an
// atomic<u32>, and this pass has the operations on it take and give its bits.
var floatAtomicsPass = pass{
	name:    "floatatomics",
	where:   ir.Op.IsAtomic,
	rule:    updateFloatBits,
	prepare: func(r *rewriter) bool { return r.stage.Module.Enables&ir.EnableAtomicF32 != 0 },
}

func updateFloatBits(r *rewriter, in inst) ir.Value {
	p := in.args[0]
	if r.typeOf(p).Elem.Scalar != ir.ScalarF32 {
		return r.keep(in)
	}
	if in.op == ir.OpAtomicSub {
		in.op = ir.OpAtomicAdd
		in.args[1] = r.bitcast(r.op(ir.OpXor, r.bitcast(in.args[1], ir.U32), r.u32(1<<31)), ir.F32)
	}
	switch {
	case r.opts.FloatAtomics:
		return r.keep(in)
	case in.op == ir.OpAtomicAdd:
		return r.addByExchange(p, in.args[1])
	case in.op == ir.OpAtomicLoad:
		return r.bitcast(r.emit(in.op, ir.U32, 0, p), ir.F32)
	case in.op == ir.OpAtomicExchange:
		return r.bitcast(r.emit(in.op, ir.U32, 0, p, r.bitcast(in.args[1], ir.U32)), ir.F32)
	default:
		r.statement(ir.OpAtomicStore, p, r.bitcast(in.args[1], ir.U32))
		return ir.NoValue
	}
}

// addByExchange tries to replace the value that it last saw with the sum, until no
// other invocation has come between. It compares bits, so a NaN ends the loop too.
func (r *rewriter) addByExchange(p, operand ir.Value) ir.Value {
	seen := r.variable(ir.U32, r.emit(ir.OpAtomicLoad, ir.U32, 0, p))
	r.statement(ir.OpLoop)
	old := r.load(seen)
	sum := r.op(ir.OpAdd, r.bitcast(old, ir.F32), operand)
	result := r.emit(ir.OpAtomicCompareExchangeWeak, ir.ExchangeResult(ir.ScalarU32), 0, p, old, r.bitcast(sum, ir.U32))
	r.when(r.access(result, partAt(1)), func() { r.statement(ir.OpBreak) })
	r.store(seen, r.access(result, partAt(0)))
	r.statement(ir.OpContinuing)
	r.statement(ir.OpEnd)
	return r.bitcast(r.load(seen), ir.F32)
}
