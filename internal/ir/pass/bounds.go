package pass

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

var boundsPass = pass{name: "bounds", ops: []ir.Op{ir.OpIndex}, rule: clampIndex}

// naga leaves the indexes of buffers to a device with robust access, which may
// round the size of a uniform binding up, and so read what lies after it.
var uniformsPass = pass{name: "uniforms", ops: []ir.Op{ir.OpIndex}, rule: clampUniformIndex}

func clampUniformIndex(r *rewriter, in inst) ir.Value {
	if in.typ.Space != ir.SpaceUniform {
		return r.keep(in)
	}
	return clampIndex(r, in)
}

// indexes returns those that are sure to be in range for a Count. A runtime-sized
// array has one element at least.
func indexes(count uint32) interval { return interval{0, int64(max(count, 1) - 1)} }

// clampIndex clamps an index to its own array, matrix or vector.
func clampIndex(r *rewriter, in inst) ir.Value {
	base := in.args[0]
	t := r.typeOf(base).StoreType()
	count := r.stage.Count(t)
	safe := indexes(count)
	leftToDevice := count == 0 && (r.opts.RobustBuffers || r.opts.NoBoundsChecks)
	if leftToDevice {
		// The device checks a byte offset of 32 bits, which must not wrap.
		size := r.typeOf(r.out.Root(base)).Elem.Size
		safe.hi = int64((math.MaxUint32 - min(size, math.MaxUint32)) / t.Stride)
	}
	// SPIR-V rejects a constant index that is out of range, trusted or not.
	trusted := r.opts.NoBoundsChecks && !r.constOf(in.args[1]).Valid()
	if trusted || r.ranges.of(r.src.Arg(r.at, 1)).within(safe) {
		return r.keep(in)
	}
	var last ir.Value
	if count == 0 && !leftToDevice {
		last = r.op(ir.OpSub, r.emit(ir.OpArrayLength, ir.U32, 0, base), r.u32(1))
	} else {
		last = r.u32(uint32(safe.hi))
	}
	in.args[1] = r.op(ir.OpMin, r.unsigned(in.args[1]), last)
	return r.keep(in)
}
