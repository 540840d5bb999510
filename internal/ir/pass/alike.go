package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// A zero array of any size takes a few words to write, and a driver would build
// all of it to index it. But whichever element is asked for, it is the same.
var alikePass = pass{name: "alike", ops: []ir.Op{ir.OpIndex, ir.OpMember}, rule: indexAlike, prepare: hasAlikeArrays}

// hasAlike reports whether c holds an array, and has at most one distinct part.
func hasAlike(c ir.Const) bool { return c.Type.Is(ir.HasArray) && len(c.Elems) <= 1 }

func hasAlikeArrays(r *rewriter) bool {
	return slices.ContainsFunc(r.stage.Reach.Functions, func(index uint32) bool {
		return slices.ContainsFunc(r.stage.Functions[index].Consts, hasAlike)
	})
}

func indexAlike(r *rewriter, in inst) ir.Value {
	if c := r.constOf(in.args[0]); c.Valid() && hasAlike(c) {
		return r.constant(c.At(in.aux))
	}
	return r.keep(in)
}
