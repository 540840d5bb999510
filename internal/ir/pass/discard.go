package pass

import "github.com/glint/glint/internal/ir"

// A discarded invocation carries on as a helper, for its neighbours' derivatives.
// Where the device can only end an invocation, discard sets a flag that turns
// off writes, and the real discard waits until the entry point returns.

var discardPass = pass{
	name:    "discard",
	where:   func(op ir.Op) bool { return op == ir.OpDiscard || op == ir.OpReturn || op.Writes() },
	rule:    emulateDiscard,
	prepare: declareDiscardFlag,
}

func declareDiscardFlag(r *rewriter) bool {
	if r.opts.Demote || !r.stage.Reach.Ops.Has(ir.OpDiscard) {
		return false
	}
	r.discarded = r.addGlobal("discarded", ir.SpacePrivate, ir.Bool)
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
