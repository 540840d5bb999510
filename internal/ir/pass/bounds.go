package pass

import (
	"math"
	"slices"

	"github.com/glint/glint/internal/ir"
)

var boundsOps = ir.OpsWhere(func(op ir.Op) bool { return op == ir.OpIndex || op == ir.OpStore || op.IsAtomic() })

// checkBounds clamps each index to its own array, matrix or vector. A store or
// atomic on a storage buffer is dropped if an index on its way was clamped, so
// that the surplus invocations of a dispatch leave the last element alone.
func checkBounds(r *rewriter, in inst) ir.Value {
	if in.op == ir.OpIndex {
		return r.clampIndex(in)
	}
	inRange := ir.NoValue
	if r.typeOf(in.args[0]).Space == ir.SpaceStorage {
		for p := in.args[0]; r.out.Insts[p].Op != ir.OpGlobal; p = r.out.Arg(p, 0) {
			if _, found := slices.BinarySearch(r.clamped, p); found {
				clamp := r.out.Arg(p, 1)
				inRange = r.both(inRange, r.compare(ir.OpLe, r.out.Arg(clamp, 0), r.out.Arg(clamp, 1)))
			}
		}
	}
	return r.keepWhen(inRange, in)
}

func (r *rewriter) clampIndex(in inst) ir.Value {
	base := in.args[0]
	t := r.typeOf(base)
	if t.Kind == ir.KindPointer {
		t = t.Elem
	}
	count := r.stage.Count(t)
	last := max(count, 1) - 1 // a runtime-sized array has one element at least
	leftToDevice := count == 0 && (r.opts.RobustBuffers || r.opts.NoBoundsChecks)
	if leftToDevice {
		// The device checks a byte offset of 32 bits, which must not wrap.
		size := r.typeOf(r.out.Root(base)).Elem.Size
		last = uint32((math.MaxUint32 - min(size, math.MaxUint32)) / t.Stride)
	}
	// SPIR-V rejects a constant index that is out of range, trusted or not.
	trusted := r.opts.NoBoundsChecks && !r.constOf(in.args[1]).Valid()
	if trusted || r.ranges.of(r.src.Arg(r.at, 1)).within(interval{0, int64(last)}) {
		return r.keep(in)
	}
	var limit ir.Value
	if count == 0 && !leftToDevice {
		limit = r.op(ir.OpSub, r.emit(ir.OpArrayLength, ir.U32, 0, base), r.u32(1))
	} else {
		limit = r.u32(last)
	}
	in.args[1] = r.op(ir.OpMin, r.unsigned(in.args[1]), limit)
	v := r.keep(in)
	if in.typ.Space == ir.SpaceStorage && !leftToDevice {
		r.clamped = append(r.clamped, v)
	}
	return v
}
