package pass

import (
	"math"
	"slices"

	"github.com/glint/glint/internal/ir"
)

var workgroupPass = pass{name: "workgroup", prologue: zeroWorkgroup, prepare: findUnset}

// findUnset lists the workgroup variables that may be read before they are written.
func findUnset(r *rewriter) bool {
	r.unset = r.unset[:0]
	for _, index := range r.stage.Reach.Globals {
		if r.stage.Globals[index].Space == ir.SpaceWorkgroup {
			r.unset = append(r.unset, index)
		}
	}
	if len(r.unset) == 0 {
		return false
	}
	r.ranges.reset(r.stage, r.stage.Function())
	all := r.unset
	filled := r.ranges.neverReadUnset(all)
	r.unset = r.unset[:0]
	for i, index := range all {
		if filled&(1<<i) == 0 {
			r.unset = append(r.unset, index)
		}
	}
	return len(r.unset) > 0 && !r.opts.ZeroedWorkgroup
}

// NeedsZero reports whether a global of the last stage is workgroup memory whose
// initial value matters. With Options.ZeroedWorkgroup, that is the caller's to give.
func (p *Runner) NeedsZero(global uint32) bool {
	_, found := slices.BinarySearch(p.r.unset, global)
	return found
}

// zeroWorkgroup has the invocations of a workgroup clear its memory together.
func zeroWorkgroup(r *rewriter) {
	z := zeroer{r: r, invocation: r.input(ir.BuiltinLocalInvocationIndex, ir.U32)}
	for _, index := range r.unset {
		z.global = index
		z.clear(r.stage.Globals[index].Type, 1)
	}
	r.statement(ir.OpWorkgroupBarrier)
}

// A zeroer clears one variable. It numbers the elements of nested arrays as if
// they were one array, and deals them out to the invocations.
type zeroer struct {
	r          *rewriter
	invocation ir.Value
	global     uint32
	path       []descent
}

// A descent goes into each of count elements, or if count is 0, into a member.
type descent struct{ count, member uint32 }

// clear zeroes the instances of t that lie at the end of the path.
func (z *zeroer) clear(t *ir.Type, instances uint32) {
	r := z.r
	if r.tooLarge() {
		return
	}
	switch {
	case t.Kind == ir.KindArray:
		count := r.stage.Count(t)
		z.descend(descent{count: count}, t.Elem, uint32(min(uint64(instances)*uint64(count), math.MaxInt32)))
	case t.Kind == ir.KindStruct && t.Is(ir.HasArray|ir.HasAtomic):
		for i := range t.Count {
			z.descend(descent{member: i}, t.At(i), instances)
		}
	case instances == invocations(r.stage):
		z.clearOne(t, z.invocation)
	case instances < invocations(r.stage):
		r.when(r.compare(ir.OpLt, z.invocation, r.u32(instances)), func() { z.clearOne(t, z.invocation) })
	default:
		r.count(z.invocation, instances, invocations(r.stage), func(n ir.Value) { z.clearOne(t, n) })
	}
}

func (z *zeroer) descend(d descent, t *ir.Type, instances uint32) {
	z.path = append(z.path, d)
	z.clear(t, instances)
	z.path = z.path[:len(z.path)-1]
}

// clearOne zeroes instance n.
func (z *zeroer) clearOne(t *ir.Type, n ir.Value) {
	if t.Kind == ir.KindAtomic {
		t = t.Elem
	}
	z.r.storeAny(z.pointer(z.path, n), z.r.constant(ir.Const{Type: t}))
}

// pointer returns instance n of what lies at the end of a path.
func (z *zeroer) pointer(path []descent, n ir.Value) ir.Value {
	r := z.r
	if len(path) == 0 {
		return r.global(z.global)
	}
	outer, last := path[:len(path)-1], path[len(path)-1]
	switch {
	case last.count == 0:
		return r.access(z.pointer(outer, n), partAt(last.member))
	case !slices.ContainsFunc(outer, func(d descent) bool { return d.count != 0 }):
		return r.access(z.pointer(outer, n), part{index: n})
	default:
		count := r.u32(last.count)
		return r.access(z.pointer(outer, r.op(ir.OpDiv, n, count)), part{index: r.op(ir.OpMod, n, count)})
	}
}
