package pass

import "github.com/glint/glint/internal/ir"

// A discarded invocation carries on as a helper, for its neighbours' derivatives.
// Where the device can only end an invocation, discard sets a flag that turns
// off writes, and the real discard waits until the entry point returns.

var discardOps = ir.OpsWhere(func(op ir.Op) bool {
	return op == ir.OpDiscard || op == ir.OpReturn || op == ir.OpStore || op == ir.OpTextureStore ||
		op.IsAtomic() && op != ir.OpAtomicLoad
})

func declareDiscardFlag(r *rewriter) bool {
	s := r.stage
	if r.opts.Demote || !s.Reach.Ops.Has(ir.OpDiscard) {
		return false
	}
	r.discarded = uint32(len(s.Globals))
	s.Globals = append(s.Globals, ir.Global{Name: "discarded", Type: ir.Bool, Space: ir.SpacePrivate, Access: ir.ReadWrite, Init: ir.NoValue})
	s.Reach.Globals = append(s.Reach.Globals, r.discarded)
	return true
}

func emulateDiscard(r *rewriter, in inst) ir.Value {
	switch {
	case in.op == ir.OpDiscard:
		r.store(r.global(r.discarded), r.constant(ir.BoolConst(true)))
		return ir.NoValue
	case in.op == ir.OpReturn:
		if r.src == r.stage.Function() {
			r.when(r.load(r.global(r.discarded)), func() { r.statement(ir.OpDiscard) })
		}
	case in.op == ir.OpTextureStore || r.typeOf(in.args[0]).Space == ir.SpaceStorage:
		return r.keepWhen(r.op(ir.OpNot, r.load(r.global(r.discarded))), in)
	}
	return r.keep(in)
}
