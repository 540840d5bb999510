package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

var splitPass = pass{name: "split", ops: []ir.Op{ir.OpLoad, ir.OpStore}, rule: splitAccess, prepare: hasMemoryToSplit}

// splitAccess loads or stores a composite part by part, for two reasons. A store
// to a buffer must leave padding alone. And Vulkan forbids layout decorations in
// workgroup memory, so its arrays and structures have SPIR-V types of their
// own, which no value has.
func splitAccess(r *rewriter, in inst) ir.Value {
	switch p := in.args[0]; {
	case !splits(r.typeOf(p), in.op):
		return r.keep(in)
	case in.op == ir.OpLoad:
		return r.loadParts(p)
	default:
		r.storeParts(p, in.args[1])
		return ir.NoValue
	}
}

func hasMemoryToSplit(r *rewriter) bool {
	return slices.ContainsFunc(r.stage.Reach.Globals, func(index uint32) bool {
		g := &r.stage.Globals[index]
		return g.Space == ir.SpaceWorkgroup || g.Space == ir.SpaceStorage && g.Access == ir.ReadWrite && g.Type.Is(ir.HasPadding)
	})
}

func splits(pointer *ir.Type, op ir.Op) bool {
	if pointer.Space == ir.SpaceWorkgroup {
		return pointer.Elem.IsAggregate()
	}
	return pointer.Space == ir.SpaceStorage && op == ir.OpStore && pointer.Elem.Is(ir.HasPadding)
}

func (r *rewriter) loadParts(p ir.Value) ir.Value {
	if !splits(r.typeOf(p), ir.OpLoad) {
		return r.load(p)
	}
	return r.assemble(r.typeOf(p).Elem, func(part part) ir.Value { return r.loadParts(r.access(p, part)) })
}

func (r *rewriter) storeParts(p, v ir.Value) {
	if !splits(r.typeOf(p), ir.OpStore) {
		r.store(p, v)
		return
	}
	r.eachPart(r.typeOf(v), func(part part) { r.storeParts(r.access(p, part), r.access(v, part)) })
}
