package pass

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

var loopsPass = pass{name: "loops", ops: []ir.Op{ir.OpLoop, ir.OpIf, ir.OpBreakIf}, rule: guardLoop}

// A guard waits for the test of its loop that it will join.
type guard struct {
	exit
	exhausted ir.Value
}

// A driver may assume that every loop ends, and from an endless one conclude
// that a bounds check is never needed. So a loop that cannot be shown to end
// counts its passes in 64 bits, and stops when they run out. That joins a test
// which the loop already has, if it can, since a second way out is slow.
func guardLoop(r *rewriter, in inst) ir.Value {
	if in.op != ir.OpLoop {
		return r.joinGuard(in)
	}
	// The analysis also bounds the loop's counters, so it runs in any case.
	if r.ranges.ends(r.at) || r.opts.NoLoopGuards {
		return r.keep(in)
	}
	low, high := r.variable(ir.U32), r.variable(ir.U32)
	loop := r.keep(in)
	passes := r.op(ir.OpAdd, r.load(low), r.u32(1))
	wraps := r.op(ir.OpAdd, r.load(high), r.unsigned(r.compare(ir.OpEq, passes, r.u32(0))))
	r.store(low, passes)
	r.store(high, wraps)
	exhausted := r.compare(ir.OpEq, wraps, r.u32(math.MaxUint32))
	for exit := range r.ranges.exits(r.at) { // the first, if there is any
		r.guards = append(r.guards, guard{exit, exhausted})
		return loop
	}
	r.when(exhausted, func() { r.statement(ir.OpBreak) })
	return loop
}

// joinGuard has an If or BreakIf also leave the loop whose guard waits for it.
func (r *rewriter) joinGuard(in inst) ir.Value {
	if last := len(r.guards) - 1; last >= 0 && r.guards[last].test == r.at {
		g := r.guards[last]
		r.guards = r.guards[:last]
		if g.stay {
			in.args[0] = r.op(ir.OpAnd, in.args[0], r.op(ir.OpNot, g.exhausted))
		} else {
			in.args[0] = r.op(ir.OpOr, in.args[0], g.exhausted)
		}
	}
	return r.keep(in)
}
