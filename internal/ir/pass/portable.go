package pass

import "github.com/glint/glint/internal/ir"

// substitutes holds a rule for each operation that naga lacks in some forms, or
// takes otherwise than WGSL does. What they emit is plain WGSL.
var substitutes = [ir.NumOps]func(*rewriter, inst) ir.Value{
	ir.OpLoop:                 noteLoop,
	ir.OpVar:                  initializeInLoop,
	ir.OpUnreachable:          returnAtEnd,
	ir.OpConvert:              convertThroughF32,
	ir.OpBitcast:              bitcastHalves,
	ir.OpFrexp:                frexpThroughF32,
	ir.OpWorkgroupUniformLoad: loadAtomicUniformly,
	ir.OpSubgroupElect:        electByCount,
	ir.OpSubgroupBroadcast:    unsignedLane,
	ir.OpSubgroupShuffle:      unsignedLane,
	ir.OpQuadBroadcast:        unsignedLane,
}

var portablePass = pass{
	name:  "portable",
	where: func(op ir.Op) bool { return substitutes[op] != nil },
	rule:  func(r *rewriter, in inst) ir.Value { return substitutes[in.op](r, in) },
	walk: func(r *rewriter) {
		r.portable = portableState{}
		r.walk()
	},
}

type portableState struct {
	looping *ir.Function        // the source function that the last loop was in
	loopEnd ir.Value            // the End of its last outermost loop
	scratch map[*ir.Type]uint32 // the globals of loadAtomicUniformly
}

func (r *rewriter) inLoop() bool { return r.portable.looping == r.src && r.at < r.portable.loopEnd }

func noteLoop(r *rewriter, in inst) ir.Value {
	if !r.inLoop() {
		r.ranges.scan()
		r.portable.looping = r.src
		r.portable.loopEnd = r.ranges.notes[r.at].end
	}
	return r.keep(in)
}

// naga zeroes a variable without an initializer only once.
func initializeInLoop(r *rewriter, in inst) ir.Value {
	if len(in.args) > 0 || !r.inLoop() {
		return r.keep(in)
	}
	return r.emit(in.op, in.typ, in.aux, r.constant(ir.Const{Type: in.typ.Elem}))
}

// naga wants a return even after a loop that is left only by returning.
func returnAtEnd(r *rewriter, in inst) ir.Value {
	if r.out.Result == nil || int(r.at) < len(r.src.Insts)-1 {
		return r.keep(in)
	}
	return r.emit(ir.OpReturn, nil, 0, r.constant(ir.Const{Type: r.out.Result}))
}

// naga converts between bool and f32, but not between bool and f16.
func convertThroughF32(r *rewriter, in inst) ir.Value {
	if both := in.typ.Traits | r.typeOf(in.args[0]).Traits; both&ir.HasBool != 0 && both&ir.HasF16 != 0 {
		in.args[0] = r.convert(in.args[0], ir.ScalarF32)
	}
	return r.keep(in)
}

// naga's bitcast cannot change the width of components.
func bitcastHalves(r *rewriter, in inst) ir.Value {
	v := in.args[0]
	from, to := r.typeOf(v), in.typ
	switch {
	case from == to:
		return v
	case from.Scalar.IsWide() || to.Scalar.IsWide():
		return r.keep(in) // For naga, the widebitcasts pass has left none that changes width.
	case from.Scalar == ir.ScalarF16:
		return r.bitcast(r.packHalves(v), to)
	case to.Scalar == ir.ScalarF16:
		return r.unpackHalves(r.bitcast(v, from.WithScalar(ir.ScalarU32)))
	default:
		return r.keep(in)
	}
}

// packHalves returns the bits of a vector of f16, as a u32 for each pair.
func (r *rewriter) packHalves(v ir.Value) ir.Value {
	if r.typeOf(v).Count == 2 {
		return r.emit(ir.OpPack2x16float, ir.U32, 0, r.convert(v, ir.ScalarF32))
	}
	low, high := r.packHalves(r.swizzle(v, 0, 1)), r.packHalves(r.swizzle(v, 2, 3))
	return r.emit(ir.OpConstruct, ir.Vector(ir.ScalarU32, 2), 0, low, high)
}

// unpackHalves undoes packHalves.
func (r *rewriter) unpackHalves(words ir.Value) ir.Value {
	if r.typeOf(words) == ir.U32 {
		return r.convert(r.emit(ir.OpUnpack2x16float, ir.Vector(ir.ScalarF32, 2), 0, words), ir.ScalarF16)
	}
	low, high := r.unpackHalves(r.swizzle(words, 0)), r.unpackHalves(r.swizzle(words, 1))
	return r.emit(ir.OpConstruct, ir.Vector(ir.ScalarF16, 4), 0, low, high)
}

// naga has no frexp of f16.
func frexpThroughF32(r *rewriter, in inst) ir.Value {
	if r.typeOf(in.args[0]).Scalar != ir.ScalarF16 {
		return r.keep(in)
	}
	wide := r.convert(in.args[0], ir.ScalarF32)
	parts := r.emit(ir.OpFrexp, ir.FrexpResult(r.typeOf(wide)), 0, wide)
	fract := r.convert(r.access(parts, partAt(0)), ir.ScalarF16)
	return r.emit(ir.OpConstruct, in.typ, 0, fract, r.access(parts, partAt(1)))
}

// naga has no workgroupUniformLoad of an atomic. So the load goes by way of a
// plain variable, to which every invocation writes the same value.
func loadAtomicUniformly(r *rewriter, in inst) ir.Value {
	atomic := in.args[0]
	if r.typeOf(atomic).Elem.Kind != ir.KindAtomic {
		return r.keep(in)
	}
	if r.portable.scratch == nil {
		r.portable.scratch = map[*ir.Type]uint32{}
	}
	scratch, ok := r.portable.scratch[in.typ]
	if !ok {
		scratch = r.addGlobal("uniform_"+in.typ.String(), ir.SpaceWorkgroup, in.typ)
		r.portable.scratch[in.typ] = scratch
	}
	r.statement(ir.OpWorkgroupBarrier)
	r.store(r.global(scratch), r.loadAny(atomic))
	return r.emit(in.op, in.typ, 0, r.global(scratch))
}

// naga has no subgroupElect.
func electByCount(r *rewriter, _ inst) ir.Value {
	return r.compare(ir.OpEq, r.activeBelow(), r.u32(0))
}

// naga takes only a u32 as the id of an invocation. A broadcast's must stay a constant.
func unsignedLane(r *rewriter, in inst) ir.Value {
	if lane := r.stage.Const(&r.out.Body, in.args[1]); lane.Valid() {
		in.args[1] = r.u32(lane.Word())
	} else {
		in.args[1] = r.unsigned(in.args[1])
	}
	return r.keep(in)
}
