package wgsl

import "github.com/glint/glint/internal/ir"

// useTile notes what the name of a subgroup matrix type needs.
func (w *writer) useTile(tile ir.Tile) {
	w.enables |= ir.EnableSubgroupMatrix
	w.typeName(tile.Scalar().Type()) // which may enable f16
	w.word(tile.Use.String())
	w.word(tile.Component.String())
}

// tile spells an operation on subgroup matrices.
func (f *function) tile(v ir.Value, operands []expr) expr {
	in := &f.Insts[v]
	if in.Op == ir.OpTileFill {
		return f.call(f.typeName(in.Type), v, operands)
	}
	name := f.word(in.Op.String())
	switch in.Op {
	case ir.OpTileLoad:
		name += "<" + f.typeName(in.Type) + ", " + f.word(ir.Majorness(in.Aux).String()) + ">"
	case ir.OpTileStore:
		name += "<" + f.word(ir.Majorness(in.Aux).String()) + ">"
	case ir.OpTileMultiply:
		f.useTile(in.Type.Tile)
		name += "<" + in.Type.Tile.Component.String() + ">"
	}
	return f.call(name, v, operands)
}
