package pass

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/glint/glint/internal/ir"
)

// Most kernels have each invocation store its own element of a workgroup array,
// and wait at a barrier, before any of them reads it. Nothing can tell whether
// such an array was zeroed, and leaving that out saves a barrier.

// A varSet has a bit for each of the first 64 workgroup variables.
type varSet uint64

// A filling is what must have happened by some point of the entry point.
type filling struct {
	stored varSet // the invocation has stored its share of these
	full   varSet // and has then passed a barrier, as every other has
}

// A fillBlock is an open if, loop or switch.
type fillBlock struct {
	before, then filling
	hasElse      bool
}

// neverReadUnset returns those of vars, which are ascending indexes of globals,
// that the entry point fills before anything can read them.
func (a *ranges) neverReadUnset(vars []uint32) varSet {
	f := a.f
	var inCallees, readUnset varSet
	for _, index := range a.stage.Reach.Functions {
		if callee := a.stage.Functions[index]; callee != f && callee.Ops.Has(ir.OpGlobal) {
			for i := range callee.Insts {
				inCallees |= varBit(vars, &callee.Insts[i])
			}
		}
	}
	var now filling
	var shares shares
	open := make([]fillBlock, 0, 8)
	for v := range ir.Value(len(f.Insts)) {
		switch op := f.Insts[v].Op; {
		case op.Opens():
			open = append(open, fillBlock{before: now})
		case op == ir.OpEnd:
			// Only what both branches of an if have done is sure to be done after it.
			b := open[len(open)-1]
			open = open[:len(open)-1]
			if b.hasElse {
				now = filling{now.stored & b.then.stored, now.full & b.then.full}
			} else {
				now = b.before
			}
		case op.Closes():
			b := &open[len(open)-1]
			b.then = now
			b.hasElse = op == ir.OpElse
			now = b.before
		case op == ir.OpWorkgroupBarrier:
			now.full = now.stored
		case op == ir.OpCall:
			readUnset |= inCallees &^ now.full
		case op == ir.OpStore || op == ir.OpAtomicStore:
			if p := f.Arg(v, 0); f.Type(p).Space == ir.SpaceWorkgroup {
				if element, ok := a.covers(p); ok {
					now.stored |= shares.agree(varBit(vars, &f.Insts[f.Root(p)]), element)
				}
			}
		case op == ir.OpLoad || op == ir.OpTileLoad || op == ir.OpWorkgroupUniformLoad || op.IsAtomic():
			if p := f.Arg(v, 0); f.Type(p).Space == ir.SpaceWorkgroup {
				readUnset |= varBit(vars, &f.Insts[f.Root(p)]) &^ now.full
			}
		}
	}
	return ^readUnset
}

func varBit(vars []uint32, in *ir.Inst) varSet {
	if in.Op == ir.OpGlobal {
		if i, found := slices.BinarySearch(vars, in.Aux); found {
			return 1 << i
		}
	}
	return 0
}

// A linear is x·id.x + y·id.y + z·id.z, of the local invocation id.
type linear [3]int64

func (l linear) plus(m linear, times int64) linear {
	return linear{l[0] + times*m[0], l[1] + times*m[1], l[2] + times*m[2]}
}

// shares holds which element of each variable is an invocation's share. The
// first store decides, since invocations that take different branches, and
// number the elements differently in each, may leave some out.
type shares struct {
	decided varSet
	element [64]linear
}

// agree returns variable, which has at most one bit, if element is its share.
func (s *shares) agree(variable varSet, element linear) varSet {
	if variable == 0 {
		return 0
	}
	share := &s.element[bits.TrailingZeros64(uint64(variable))]
	if s.decided&variable == 0 {
		s.decided |= variable
		*share = element
	}
	if *share != element {
		return 0
	}
	return variable
}

// covers returns the number of the element that p points to, if that differs in
// each invocation, and so is every element of its variable in some invocation.
func (a *ranges) covers(p ir.Value) (element linear, ok bool) {
	f := a.f
	elements := int64(1)
	for ; f.Insts[p].Op == ir.OpIndex; p = f.Arg(p, 0) {
		count := int64(a.stage.Count(f.Type(f.Arg(p, 0)).Elem))
		index, ok := a.linear(f.Arg(p, 1), 4)
		if !ok || !a.of(f.Arg(p, 1)).within(interval{0, count - 1}) || count > int64(invocations(a.stage))/elements {
			return element, false
		}
		element = element.plus(index, elements)
		elements *= count
	}
	// The coefficients must be the place values of a number whose digits are the axes.
	axes := [...]int{0, 1, 2}
	slices.SortFunc(axes[:], func(i, j int) int { return cmp.Compare(element[i], element[j]) })
	place := int64(1)
	for _, axis := range axes {
		size := int64(a.stage.Workgroup[axis])
		if size > 1 && element[axis] != place {
			return element, false
		}
		place *= size
	}
	return element, f.Insts[p].Op == ir.OpGlobal && place == elements
}

// linear expresses an integer by the local invocation id, if a few operations make it so.
func (a *ranges) linear(v ir.Value, depth int) (l linear, ok bool) {
	f := a.f
	size := a.stage.Workgroup
	v = f.Named(v)
	switch in := &f.Insts[v]; {
	case a.builtin(v) == ir.BuiltinLocalInvocationIndex:
		return linear{1, int64(size[0]), int64(size[0]) * int64(size[1])}, true
	case in.Op == ir.OpMember && a.builtin(f.Arg(v, 0)) == ir.BuiltinLocalInvocationID:
		l[in.Aux] = 1
		return l, true
	case depth == 0:
		return l, false
	case in.Op == ir.OpConvert && hasInterval(f.Type(f.Arg(v, 0))):
		return a.linear(f.Arg(v, 0), depth-1)
	case in.Op == ir.OpAdd:
		x, xOK := a.linear(f.Arg(v, 0), depth-1)
		y, yOK := a.linear(f.Arg(v, 1), depth-1)
		return x.plus(y, 1), xOK && yOK
	case in.Op == ir.OpMul:
		for i := range 2 {
			if factor := a.stage.Const(&f.Body, f.Named(f.Arg(v, i))); factor.Valid() {
				x, ok := a.linear(f.Arg(v, 1-i), depth-1)
				return l.plus(x, factor.Int()), ok
			}
		}
	}
	return l, false
}
