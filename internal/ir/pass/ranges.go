package pass

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

// An interval holds every value that an i32 or u32 can take.
type interval struct{ lo, hi int64 }

// hasInterval reports whether the analysis covers t. Sums of 64-bit bounds would overflow.
func hasInterval(t *ir.Type) bool { return t.Scalar.IsInteger() && !t.Scalar.IsWide() }

func whole(t *ir.Type) interval {
	if t.Scalar == ir.ScalarI32 {
		return interval{math.MinInt32, math.MaxInt32}
	}
	return interval{0, math.MaxUint32}
}

func (a interval) within(b interval) bool { return b.lo <= a.lo && a.hi <= b.hi }

// ranges bounds the integers of one function, so that checks which cannot fail
// are left out. It works on demand, back from the value in question.
type ranges struct {
	stage *ir.Stage
	f     *ir.Function
	notes []note // by value; empty until scan
	open  []ir.Value
	steps int // how many more instructions the current question may visit
}

// A note is what scan and ends have learnt about an instruction.
type note struct {
	// Of an If, Loop or Switch: its End, its Else or Continuing (or else its End),
	// and the first Continue of a loop (or else its End).
	end, middle, firstContinue ir.Value

	// Of a Var and of each Store to it: the writes before and after, or 0. For the
	// Var, prev is the last write.
	prev, next ir.Value

	// Of a Var: whether a callee may write it; the Store that steps it in the loop
	// analysed last; and its value in loads between from and step.
	escapes    bool
	step, from ir.Value
	counts     interval
}

func (a *ranges) reset(s *ir.Stage, f *ir.Function) {
	a.stage = s
	a.f = f
	a.notes = a.notes[:0]
}

// scan matches the markers of the function, and links the writes to each variable.
func (a *ranges) scan() {
	if len(a.notes) > 0 {
		return
	}
	f := a.f
	a.notes = resize(a.notes, len(f.Insts))
	notes := a.notes
	open := a.open[:0]
	for v := range ir.Value(len(f.Insts)) {
		switch f.Insts[v].Op {
		case ir.OpIf, ir.OpLoop, ir.OpSwitch:
			notes[v] = note{middle: math.MaxInt32, firstContinue: math.MaxInt32}
			open = append(open, v)
		case ir.OpElse, ir.OpContinuing:
			notes[open[len(open)-1]].middle = v
		case ir.OpContinue:
			n := &notes[open[len(open)-1]]
			n.firstContinue = min(n.firstContinue, v)
		case ir.OpEnd:
			opener := open[len(open)-1]
			open = open[:len(open)-1]
			n := &notes[opener]
			if f.Insts[opener].Op != ir.OpLoop && len(open) > 0 {
				outer := &notes[open[len(open)-1]]
				outer.firstContinue = min(outer.firstContinue, n.firstContinue)
			}
			n.end = v
			n.middle = min(n.middle, v)
		case ir.OpVar:
			notes[v] = note{prev: v}
		case ir.OpStore:
			if p := f.Arg(v, 0); f.Insts[p].Op == ir.OpVar {
				notes[v] = note{prev: notes[p].prev}
				notes[notes[p].prev].next = v
				notes[p].prev = v
			}
		case ir.OpCall:
			for _, arg := range f.Args(v) {
				if f.Insts[arg].Op == ir.OpVar {
					notes[arg].escapes = true
				}
			}
		}
	}
	a.open = open
}

// of bounds an i32 or u32 value, in constant time.
func (a *ranges) of(v ir.Value) interval {
	a.steps = 32
	return a.bound(v)
}

func (a *ranges) bound(v ir.Value) interval {
	in := &a.f.Insts[v]
	all := whole(in.Type)
	a.steps--
	if a.steps >= 0 && hasInterval(in.Type) {
		// A result that would leave its type wraps, and can be anything.
		if exact, ok := a.exact(v, in); ok && exact.within(all) {
			return exact
		}
	}
	return all
}

func (a *ranges) exact(v ir.Value, in *ir.Inst) (interval, bool) {
	f := a.f
	switch in.Op {
	case ir.OpConst, ir.OpOverride:
		n := a.stage.Const(&f.Body, v).Int()
		return interval{n, n}, true
	case ir.OpLet:
		return a.bound(f.Arg(v, 0)), true
	case ir.OpConvert:
		if from := f.Arg(v, 0); hasInterval(f.Type(from)) {
			return a.bound(from), true
		}
	case ir.OpLoad:
		return a.loaded(v)
	case ir.OpParam, ir.OpMember:
		return a.input(v)
	case ir.OpArrayLength:
		return interval{0, int64(math.MaxUint32 / f.Type(f.Arg(v, 0)).Elem.Stride)}, true
	case ir.OpClamp:
		above, _ := combine(ir.OpMax, a.bound(f.Arg(v, 0)), a.bound(f.Arg(v, 1)))
		return combine(ir.OpMin, above, a.bound(f.Arg(v, 2)))
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpMod, ir.OpAnd, ir.OpShl, ir.OpShr, ir.OpMin, ir.OpMax, ir.OpSelect:
		// The right operand is the likelier to be a constant: let it have the steps.
		y := a.bound(f.Arg(v, 1))
		return combine(in.Op, a.bound(f.Arg(v, 0)), y)
	}
	return interval{}, false
}

// combine bounds x op y over unbounded integers.
func combine(op ir.Op, x, y interval) (interval, bool) {
	natural := x.lo >= 0 && y.lo >= 0
	switch op {
	case ir.OpAdd:
		return interval{x.lo + y.lo, x.hi + y.hi}, true
	case ir.OpSub:
		return interval{x.lo - y.hi, x.hi - y.lo}, true
	case ir.OpMul:
		return interval{x.lo * y.lo, x.hi * y.hi}, natural && min(x.hi, y.hi) <= math.MaxInt32
	case ir.OpDiv: // by zero it gives x
		return interval{x.lo / max(y.hi, 1), x.hi / max(y.lo, 1)}, natural
	case ir.OpMod: // by zero it gives zero
		return interval{0, min(x.hi, max(y.hi-1, 0))}, natural
	case ir.OpAnd:
		if natural {
			return interval{0, min(x.hi, y.hi)}, true
		}
		return interval{0, y.hi}, y.lo >= 0
	case ir.OpShl:
		return interval{x.lo << y.lo, x.hi << y.hi}, natural && y.hi < 32
	case ir.OpShr:
		if y.hi >= 32 {
			y = interval{0, 31}
		}
		return interval{x.lo >> y.hi, x.hi >> y.lo}, natural
	case ir.OpMin:
		return interval{min(x.lo, y.lo), min(x.hi, y.hi)}, true
	case ir.OpMax:
		return interval{max(x.lo, y.lo), max(x.hi, y.hi)}, true
	default: // select
		return interval{min(x.lo, y.lo), max(x.hi, y.hi)}, true
	}
}

// loaded bounds a load of a loop's counter, or of a variable that never changes.
func (a *ranges) loaded(load ir.Value) (interval, bool) {
	variable := a.f.Arg(load, 0)
	if a.f.Insts[variable].Op != ir.OpVar {
		return interval{}, false
	}
	a.scan()
	switch n := &a.notes[variable]; {
	case n.escapes:
		return interval{}, false
	case n.next == 0:
		return a.initial(variable), true
	default:
		return n.counts, n.from < load && load < n.step
	}
}

func (a *ranges) initial(variable ir.Value) interval {
	if args := a.f.Args(variable); len(args) > 0 {
		return a.bound(args[0])
	}
	return interval{}
}

// input bounds local_invocation_index and the components of local_invocation_id.
func (a *ranges) input(v ir.Value) (interval, bool) {
	size := a.stage.Workgroup
	if a.builtin(v) == ir.BuiltinLocalInvocationIndex {
		return interval{0, int64(invocations(a.stage)) - 1}, true
	}
	if in := &a.f.Insts[v]; in.Op == ir.OpMember && a.builtin(a.f.Arg(v, 0)) == ir.BuiltinLocalInvocationID {
		return interval{0, int64(size[in.Aux]) - 1}, true
	}
	return interval{}, false
}

// builtin returns the built-in input that v is, if any.
func (a *ranges) builtin(v ir.Value) ir.Builtin {
	f := a.f
	v = f.Named(v)
	if f != a.stage.Function() {
		return ir.NoBuiltin
	}
	if in := &f.Insts[v]; in.Op == ir.OpMember && f.Type(f.Arg(v, 0)).Kind == ir.KindStruct {
		switch whole := f.Arg(v, 0); f.Insts[whole].Op {
		case ir.OpParam:
			return f.Type(whole).Members[in.Aux].IO.Builtin
		case ir.OpConstruct: // as redeclareInputs leaves a parameter
			v = f.Arg(whole, int(in.Aux))
		}
	}
	if f.Insts[v].Op == ir.OpParam {
		return f.Params[v].IO.Builtin
	}
	return ir.NoBuiltin
}

// invocations returns the size of a workgroup. No device runs one that saturates it.
func invocations(s *ir.Stage) uint32 {
	return uint32(min(float64(s.Workgroup[0])*float64(s.Workgroup[1])*float64(s.Workgroup[2]), math.MaxInt32))
}
