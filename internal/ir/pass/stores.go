package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

var storesPass = pass{
	name:    "stores",
	where:   func(op ir.Op) bool { return op == ir.OpStore || op.IsAtomic() },
	rule:    dropOutOfRange,
	prepare: mayWriteOutOfRange,
}

func mayWriteOutOfRange(r *rewriter) bool {
	return !r.opts.NoBoundsChecks && slices.ContainsFunc(r.stage.Reach.Globals, func(index uint32) bool {
		g := &r.stage.Globals[index]
		return g.Space == ir.SpaceStorage && g.Access == ir.ReadWrite
	})
}

// dropOutOfRange drops a store or atomic on a storage buffer if an index on its
// way is out of range. WGSL also allows clamping the index, but then the surplus
// invocations of a dispatch would overwrite the last element.
func dropOutOfRange(r *rewriter, in inst) ir.Value {
	if r.typeOf(in.args[0]).Space != ir.SpaceStorage {
		return r.keep(in)
	}
	return r.keepWhen(r.inRange(r.src.Arg(r.at, 0)), in)
}

// inRange emits whether every index on the way to p, a pointer of the source, is
// within its own array. It returns NoValue if that needs no check.
func (r *rewriter) inRange(p ir.Value) ir.Value {
	op := r.src.Insts[p].Op
	if op != ir.OpIndex && op != ir.OpMember {
		return ir.NoValue
	}
	base := r.src.Arg(p, 0)
	condition := r.inRange(base)
	if op == ir.OpMember {
		return condition
	}
	index, count := r.src.Arg(p, 1), r.src.Type(base).Elem.Count
	if count == 0 && r.opts.RobustBuffers || r.ranges.of(index).within(indexes(count)) {
		return condition
	}
	var limit ir.Value
	if count == 0 {
		limit = r.emit(ir.OpArrayLength, ir.U32, 0, r.values[base])
	} else {
		limit = r.u32(count)
	}
	return r.both(condition, r.compare(ir.OpLt, r.unsigned(r.values[index]), limit))
}
