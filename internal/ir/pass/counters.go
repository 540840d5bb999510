package pass

import (
	"iter"

	"github.com/glint/glint/internal/ir"
)

// ends reports whether a loop has a counter: a variable that each pass steps
// once, toward a bound that each pass tests, with no wrapping on the way.
func (a *ranges) ends(loop ir.Value) bool {
	a.scan()
	f := a.f
	end := a.notes[loop].end
	// First note each variable that the loop writes just once, in every pass.
	for v := range a.everyPass(loop) {
		if f.Insts[v].Op != ir.OpStore {
			continue
		}
		if p := f.Arg(v, 0); f.Insts[p].Op == ir.OpVar && p < loop && !a.notes[p].escapes {
			if n := &a.notes[v]; n.prev < loop && (n.next == 0 || n.next > end) {
				a.notes[p].step, a.notes[p].from = v, v
			}
		}
	}
	ends := false
	for exit := range a.exits(loop) { // all of them, for what counts notes
		ends = a.counts(loop, exit.end, f.Arg(exit.test, 0), exit.stay) || ends
	}
	return ends
}

// An exit is a test that each pass of a loop makes.
type exit struct {
	test, end ir.Value // an If and its End, or a BreakIf twice
	stay      bool     // the value of its condition with which the loop goes on
}

func (a *ranges) exits(loop ir.Value) iter.Seq[exit] {
	return func(yield func(exit) bool) {
		for v := range a.everyPass(loop) {
			e := exit{test: v, end: v}
			switch n, op := &a.notes[v], a.f.Insts[v].Op; {
			case op == ir.OpIf && (a.leaves(n.middle) || a.leaves(n.end)):
				e.end = n.end
				e.stay = !a.leaves(n.middle)
			case op != ir.OpBreakIf:
				continue
			}
			if !yield(e) {
				return
			}
		}
	}
}

// everyPass yields the instructions that run, with the blocks that they open,
// in every pass of a loop that is followed by another.
func (a *ranges) everyPass(loop ir.Value) iter.Seq[ir.Value] {
	return func(yield func(ir.Value) bool) {
		l := &a.notes[loop]
		for v := loop + 1; v < l.end; v++ {
			first := v
			if a.f.Insts[v].Op.Opens() {
				v = a.notes[v].end
			}
			if (v < l.firstContinue || v > l.middle) && !yield(first) {
				return
			}
		}
	}
}

// leaves reports whether the block that a marker closes ends by leaving the loop.
func (a *ranges) leaves(marker ir.Value) bool {
	op := a.f.Insts[marker-1].Op
	return op == ir.OpBreak || op == ir.OpReturn
}

var (
	negated  = [ir.NumOps]ir.Op{ir.OpLt: ir.OpGe, ir.OpLe: ir.OpGt, ir.OpGt: ir.OpLe, ir.OpGe: ir.OpLt, ir.OpEq: ir.OpNe, ir.OpNe: ir.OpEq}
	mirrored = [ir.NumOps]ir.Op{ir.OpLt: ir.OpGt, ir.OpLe: ir.OpGe, ir.OpGt: ir.OpLt, ir.OpGe: ir.OpLe, ir.OpEq: ir.OpEq, ir.OpNe: ir.OpNe}
)

// counts reports whether a test, past which the loop goes on only if condition
// equals stay, is that of a counter.
func (a *ranges) counts(loop, test, condition ir.Value, stay bool) bool {
	f := a.f
	condition = f.Named(condition)
	for nots := 0; nots < 2 && f.Insts[condition].Op == ir.OpNot; nots++ {
		condition = f.Named(f.Arg(condition, 0))
		stay = !stay
	}
	op := f.Insts[condition].Op
	if !op.IsComparison() || !hasInterval(f.Type(f.Arg(condition, 0))) {
		return false
	}
	if !stay {
		op = negated[op]
	}
	x, y := f.Arg(condition, 0), f.Arg(condition, 1)
	return a.countsToward(loop, test, x, op, y) || a.countsToward(loop, test, y, mirrored[op], x)
}

// variableIn returns the variable that v is a load of, within a loop, or NoValue.
func (a *ranges) variableIn(loop, v ir.Value) ir.Value {
	v = a.f.Named(v)
	if v > loop && a.f.Insts[v].Op == ir.OpLoad {
		if p := a.f.Arg(v, 0); a.f.Insts[p].Op == ir.OpVar {
			return p
		}
	}
	return ir.NoValue
}

// countsToward reports whether x, in a loop that goes on while x op bound, is a
// counter. If so it notes the counter's values between the test and the step.
func (a *ranges) countsToward(loop, test, x ir.Value, op ir.Op, bound ir.Value) bool {
	f := a.f
	counter := a.variableIn(loop, x)
	if counter == ir.NoValue {
		return false
	}
	n := &a.notes[counter]
	if n.step <= loop || n.step > a.notes[loop].end {
		return false
	}
	next := f.Named(f.Arg(n.step, 1))
	stepOp := f.Insts[next].Op
	if !stepOp.IsBinary() || a.variableIn(loop, f.Arg(next, 0)) != counter {
		return false
	}
	all := whole(f.Type(x))
	values := passing(all, op, a.of(bound))
	amount := a.of(f.Arg(next, 1))
	rises := stepOp == ir.OpAdd && amount.lo > 0 || stepOp == ir.OpMul || stepOp == ir.OpShl
	if n.next == n.step && n.prev == n.step && test < n.step {
		// With no other write, it never goes back past its initial value.
		if initial := a.initial(counter); rises {
			values.lo = max(values.lo, initial.lo)
		} else {
			values.hi = min(values.hi, initial.hi)
		}
	}
	values.hi = max(values.lo, values.hi) // a loop that never runs still needs an interval
	if after, ok := combine(stepOp, values, amount); !ok || !after.within(all) || !progresses(stepOp, values, amount) {
		return false
	}
	n.from = test
	n.counts = values
	return true
}

// passing returns the values x among all for which x op bound can hold.
func passing(all interval, op ir.Op, bound interval) interval {
	switch {
	case op == ir.OpLt:
		all.hi = bound.hi - 1
	case op == ir.OpLe:
		all.hi = bound.hi
	case op == ir.OpGt, op == ir.OpNe && bound.hi == all.lo:
		all.lo = bound.lo + 1
	case op == ir.OpGe:
		all.lo = bound.lo
	}
	return all
}

// progresses reports whether x op amount always moves x, and always the same way.
func progresses(op ir.Op, x, amount interval) bool {
	switch op {
	case ir.OpAdd:
		return amount.lo > 0 || amount.hi < 0
	case ir.OpSub:
		return amount.lo > 0
	case ir.OpMul, ir.OpDiv:
		return x.lo > 0 && amount.lo > 1
	case ir.OpShl, ir.OpShr:
		return x.lo > 0 && amount.lo > 0 && amount.hi < 32
	default:
		return false
	}
}
