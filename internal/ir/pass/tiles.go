package pass

import "github.com/glint/glint/internal/ir"

// A device checks no access of a subgroup matrix, not even one with robust buffers.
// So each runs only if it fits: see [ir.TileLayout]. Offsets and strides become u32,
// and a scalar that is to become a byte is clamped first.
var tilesPass = pass{
	name:    "tiles",
	where:   ir.Op.IsTile,
	rule:    guardTile,
	prepare: func(r *rewriter) bool { return r.stage.Reach.Ops.Meets(ir.TileOps) },
	walk:    (*rewriter).walk,
}

func guardTile(r *rewriter, in inst) ir.Value {
	switch in.op {
	case ir.OpTileLoad, ir.OpTileStore:
		return r.guardTileAccess(in)
	case ir.OpTileMultiply, ir.OpTileMultiplyAccumulate:
		return r.keep(in)
	}
	if tile := in.typ.Tile; tile.Width() == 1 {
		low, high := tile.ByteRange()
		scalar := len(in.args) - 1
		in.args[scalar] = r.clamp(in.args[scalar], float64(low), float64(high))
	}
	return r.keep(in)
}

func (r *rewriter) guardTileAccess(in inst) ir.Value {
	last := len(in.args) - 1
	offset, stride := r.unsigned(in.args[1]), r.unsigned(in.args[last])
	in.args[1], in.args[last] = offset, stride
	if r.opts.NoBoundsChecks {
		return r.keep(in)
	}
	_, layout := r.src.TileAccess(r.at)
	fits := r.out.EmitTileFits(layout, offset, stride, r.lengthOf(in.args[0]), r.span)
	// The array may itself be an element of others.
	for p := in.args[0]; r.out.Insts[p].Op == ir.OpIndex || r.out.Insts[p].Op == ir.OpMember; p = r.out.Arg(p, 0) {
		if r.out.Insts[p].Op == ir.OpIndex {
			fits = r.both(fits, r.compare(ir.OpLt, r.unsigned(r.out.Arg(p, 1)), r.lengthOf(r.out.Arg(p, 0))))
		}
	}
	// SPIR-V rejects a constant index that is out of range, even where it never runs.
	if r.constOf(offset).Valid() {
		in.args[1] = r.op(ir.OpSelect, r.u32(0), offset, fits)
	}
	return r.keepWhen(fits, in)
}

// lengthOf returns the number of elements in the array that p points to.
func (r *rewriter) lengthOf(p ir.Value) ir.Value {
	if count := r.stage.Count(r.typeOf(p).Elem); count != 0 {
		return r.u32(count)
	}
	return r.emit(ir.OpArrayLength, ir.U32, 0, p)
}

// tileInWords is the words pass's rule for an access to an array at p. The offset and
// the stride come to count words.
func (r *rewriter) tileInWords(p bytePointer, array *ir.Type, in inst) ir.Value {
	last := len(in.args) - 1
	first := r.advance(p, array, part{index: in.args[1]})
	in.args[0] = r.global(p.global)
	in.args[1] = r.fold(ir.OpDiv, first.offset, 4)
	in.args[last] = r.fold(ir.OpDiv, r.fold(ir.OpMul, in.args[last], uint32(array.Stride)), 4)
	return r.keepWhen(p.valid, in)
}
