package hidden

import "github.com/glint/glint/internal/ir"

// shiftTile is shift for the offset of a subgroup matrix, all of which must lie in
// the range. The access is v of the original, and has args in the copy.
func (r *arrayRewriter) shiftTile(v ir.Value, args []ir.Value) ir.Value {
	_, layout := r.in.TileAccess(v)
	bounds := r.rangeOf(r.in.Arg(v, 0))
	offset, stride := r.unsigned(args[1]), r.unsigned(args[len(args)-1])
	fits := r.out.EmitTileFits(layout, offset, stride, r.emit(ir.OpMember, ir.U32, 1, bounds), r.in.Insts[v].Span)
	return r.shiftIf(fits, args[0], offset, bounds)
}
