package ir

import "fmt"

// A TileLayout is how a tile lies in an array: as lines, which are its rows or else
// its columns. The first line starts at an offset, and each is a stride after the
// last. Both count elements of the array, whose bytes are read as components.
//
// An access fits if no line overlaps the next or passes the array's end. A load that
// does not fit gives zeros, and such a store does nothing.
type TileLayout struct {
	Lines      uint32
	Components uint32 // in a line
	Elements   uint32 // that a line takes up
}

// LayoutIn returns the layout of t in an array type, whose elements are no smaller
// than its components.
func (t Tile) LayoutIn(array *Type, m Majorness) TileLayout {
	l := TileLayout{Lines: t.Rows, Components: t.Columns}
	if m == ColumnMajor {
		l = TileLayout{Lines: t.Columns, Components: t.Rows}
	}
	l.Elements = uint32(RoundUp(uint64(l.Components)*uint64(t.Width()), array.Stride) / array.Stride)
	return l
}

// TileAccess returns the tile that a TileLoad or TileStore moves, and its layout.
func (b *Body) TileAccess(v Value) (Tile, TileLayout) {
	in := &b.Insts[v]
	t := in.Type
	if in.Op == OpTileStore {
		t = b.Type(b.Arg(v, 2))
	}
	return t.Tile, t.Tile.LayoutIn(b.Type(b.Arg(v, 0)).Elem, Majorness(in.Aux))
}

// End returns the index after the last element of an access.
func (l TileLayout) End(offset, stride uint32) uint64 {
	return uint64(offset) + uint64(stride)*uint64(l.Lines-1) + uint64(l.Elements)
}

// Check reports an access that cannot fit, by what is known before the shader runs.
// The offset and the stride may be the zero Const, and the array's count may be 0.
func (l TileLayout) Check(offset, stride Const, count uint32) error {
	least := int64(l.Elements)
	if stride.Valid() && stride.Int() < least {
		return fmt.Errorf("the stride of this subgroup matrix must be at least %d elements of the array, not %d", least, stride.Int())
	}
	if offset.Int() < 0 {
		return fmt.Errorf("the offset of a subgroup matrix must not be negative, but is %d", offset.Int())
	}
	if end := l.End(uint32(offset.Int()), uint32(max(stride.Int(), least))); count != 0 && end > uint64(count) {
		return fmt.Errorf("this subgroup matrix needs an array of at least %d elements, but it has %d", end, count)
	}
	return nil
}

// EmitTileFits appends whether an access fits an array of some length. The operands
// are u32, and no step overflows where it matters.
func (b *Body) EmitTileFits(l TileLayout, offset, stride, length Value, span Span) Value {
	number := func(op Op, x, y Value) Value { return b.Emit(op, U32, 0, span, x, y) }
	test := func(op Op, x, y Value) Value { return b.Emit(op, Bool, 0, span, x, y) }

	line := b.Emit(OpConst, U32, l.Elements, span)
	left := number(OpSub, length, number(OpMin, offset, length))
	fits := test(OpAnd, test(OpLe, line, left), test(OpLe, line, stride))
	if l.Lines == 1 {
		return fits
	}
	longest := number(OpDiv, number(OpSub, left, line), b.Emit(OpConst, U32, l.Lines-1, span))
	return test(OpAnd, fits, test(OpLe, stride, longest))
}
