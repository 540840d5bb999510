package pass

import "github.com/glint/glint/internal/ir"

// Asked for the size of a level, some drivers answer with that of the first
// invocation's level. So each size is worked out from that of level 0.
var levelsPass = pass{name: "levels", ops: []ir.Op{ir.OpTextureDimensions}, rule: sizeFromBaseLevel}

func sizeFromBaseLevel(r *rewriter, in inst) ir.Value {
	if len(in.args) < 2 {
		return r.keep(in)
	}
	texture, level := in.args[0], in.args[1]
	size := r.emit(in.op, in.typ, 0, texture)
	if r.allOf(level, func(n int64) bool { return n == 0 }) {
		return size
	}
	halved := r.op(ir.OpShr, size, r.widen(r.unsigned(level), in.typ))
	return r.op(ir.OpMax, halved, r.number(in.typ, 1))
}
