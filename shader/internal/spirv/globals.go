package spirv

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
)

func isBuffer(g *ir.Global) bool {
	return g.Space == ir.SpaceUniform || g.Space == ir.SpaceStorage || g.Space == ir.SpaceImmediate
}

// isWrapped reports whether g is declared as the one member of a structure.
// A buffer must be a Block structure, which nothing else may then hold.
func isWrapped(g *ir.Global) bool {
	return isBuffer(g) && (g.Type.Kind != ir.KindStruct || !g.Type.Is(ir.RuntimeSized))
}

func (w *writer) declareGlobals() {
	s := w.stage
	w.limit("module-scope variables", len(s.Reach.Globals), maxGlobals)
	for _, index := range s.Reach.Globals {
		if g := &s.Globals[index]; isBuffer(g) {
			w.markInBuffer(g.Type)
		}
	}
	for _, index := range s.Reach.Globals {
		w.globalIDs[index] = w.declareGlobal(index)
	}
}

func (w *writer) declareGlobal(index uint32) id {
	g := &w.stage.Globals[index]
	class := storageClasses[g.Space]
	typ := w.storeType(g.Space, g.Type)
	if isWrapped(g) {
		w.limit("levels of nested types in a buffer", int(g.Type.Depth)+1, maxTypeDepth)
		typ = w.declareNew(opTypeStruct, 0, typ)
		w.decorate(typ, decorationBlock)
		w.layOutMember(typ, 0, g.Type, 0)
	}
	var variable id
	switch {
	case g.Space == ir.SpacePrivate && (!pass.StartsUnset(g.Type) || !w.stage.Initializer(g).IsZero()):
		variable = w.globalVariable(class, typ, w.constant(w.stage.Initializer(g)))
	case w.opts.ZeroedWorkgroup && w.passes.NeedsZero(index):
		variable = w.globalVariable(class, typ, w.declare(opConstantNull, typ))
	default:
		variable = w.globalVariable(class, typ, 0)
	}
	w.name(variable, g.Name)
	if g.IsResource() {
		w.decorateResource(variable, g)
	}
	return variable
}

// globalVariable declares a variable. Its initial value may be 0, for none.
func (w *writer) globalVariable(class uint32, typ, initial id) id {
	if initial == 0 {
		return w.declareNew(opVariable, w.pointerType(class, typ), class)
	}
	return w.declareNew(opVariable, w.pointerType(class, typ), class, initial)
}

func (w *writer) decorateResource(variable id, g *ir.Global) {
	w.decorate(variable, decorationDescriptorSet, g.Group)
	w.decorate(variable, decorationBinding, g.Binding)
	if g.Type.Is(ir.HasF16) {
		w.require(capabilityStorageBuffer16BitAccess)
		if g.Space == ir.SpaceUniform {
			w.require(capabilityUniformAndStorageBuffer16BitAccess)
		}
	}
	// How it may be accessed, and the barrier that orders that.
	access, barrier := g.Type.Texture.Access, ir.OpTextureBarrier
	if g.Space == ir.SpaceStorage {
		access, barrier = g.Access, ir.OpStorageBarrier
	}
	switch access {
	case ir.Read:
		w.decorate(variable, decorationNonWritable)
	case ir.Write:
		w.decorate(variable, decorationNonReadable)
	}
	if access&ir.Write != 0 && w.stage.Reach.Ops.Has(barrier) && w.memoryModel == memoryModelGLSL450 {
		// A barrier orders only coherent memory. That memory bypasses caches, and
		// without a barrier no invocation may touch what another writes.
		w.decorate(variable, decorationCoherent)
	}
}
