package spirv

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
)

// local declares a variable of the current function.
func (w *writer) local(pointerType id) id {
	variable := w.newID()
	w.numLocals++
	w.locals.add(opVariable, pointerType, variable, classFunction)
	return variable
}

// variable sets a variable where WGSL declares it, and so anew in each pass of a loop.
func (w *writer) variable(in *ir.Inst, initial []ir.Value) id {
	variable := w.local(w.typeID(in.Type))
	w.name(variable, w.f.Names[in.Aux])
	switch {
	case len(initial) > 0:
		w.code.add(opStore, variable, w.values[initial[0]])
	case !pass.StartsUnset(in.Type.Elem):
		w.code.add(opStore, variable, w.zero(in.Type.Elem))
	}
	return variable
}

// pointer returns the id of a pointer, as one access chain from its root.
func (w *writer) pointer(p ir.Value) id {
	in := &w.f.Insts[p]
	if in.Op == ir.OpVar {
		return w.values[p]
	}
	base := len(w.stack)
	w.pushChain(p)
	typ := w.typeID(in.Type)
	chain := w.pop(base)
	if len(chain) == 1 {
		return chain[0]
	}
	return w.emitTyped(opAccessChain, typ, chain...)
}

// pushChain pushes the root of p, and then each index on the way from there.
func (w *writer) pushChain(p ir.Value) {
	switch in := &w.f.Insts[p]; in.Op {
	case ir.OpIndex:
		w.pushChain(w.f.Arg(p, 0))
		w.push(w.values[w.f.Arg(p, 1)])
	case ir.OpMember:
		w.pushChain(w.f.Arg(p, 0))
		w.push(w.u32(in.Aux))
	default:
		w.push(w.values[p])
		if in.Op == ir.OpGlobal && isWrapped(&w.stage.Globals[in.Aux]) {
			w.push(w.u32(0))
		}
	}
}

// arrayLength relies on a runtime-sized array being a member of its buffer's structure.
func (w *writer) arrayLength(array ir.Value) id {
	member := uint32(0)
	if in := &w.f.Insts[array]; in.Op == ir.OpMember {
		member = in.Aux
	}
	return w.emit(opArrayLength, ir.U32, w.values[w.f.Root(array)], member)
}

// findHomes gives a variable to each array or matrix value with a dynamic index,
// as SPIR-V can index only memory. The value is copied once, where it is
// defined, and not each time that a loop indexes it.
func (w *writer) findHomes() {
	f := w.f
	if !f.Ops.Has(ir.OpIndex) {
		return
	}
	for v := range ir.Value(len(f.Insts)) {
		if in := &f.Insts[v]; in.Op != ir.OpIndex || in.Type.Kind == ir.KindPointer || w.isConst(f.Arg(v, 1)) {
			continue
		}
		whole := f.Named(f.Arg(v, 0))
		if t := f.Type(whole); t.Kind != ir.KindVector && w.homes[whole] == 0 && !w.isConst(whole) {
			w.homes[whole] = w.local(w.pointerType(classFunction, w.typeID(t)))
		}
	}
}

func (w *writer) isConst(v ir.Value) bool {
	return w.f.Insts[v].Op == ir.OpConst || w.f.Insts[v].Op == ir.OpOverride
}

// part writes an Index or Member.
func (w *writer) part(in *ir.Inst, args []ir.Value) id {
	whole := w.values[args[0]]
	switch {
	case in.Type.Kind == ir.KindPointer:
		return 0 // Each user makes the whole access chain.
	case in.Op == ir.OpMember:
		return w.emit(opCompositeExtract, in.Type, whole, in.Aux)
	case w.isConst(args[1]):
		return w.emit(opCompositeExtract, in.Type, whole, w.stage.Const(&w.f.Body, args[1]).Word())
	case w.f.Type(args[0]).Kind == ir.KindVector:
		return w.emitOn(opVectorExtractDynamic, w.typeID(in.Type), args)
	}
	class, home := uint32(classFunction), w.homes[w.f.Named(args[0])]
	if home == 0 {
		class, home = classPrivate, w.lookupTable(whole, w.f.Type(args[0]))
	}
	return w.emit(opLoad, in.Type, w.emitTyped(opAccessChain, w.pointerType(class, w.typeID(in.Type)), home, w.values[args[1]]))
}

// lookupTable returns a variable that always holds a constant.
func (w *writer) lookupTable(constant id, t *ir.Type) id {
	variable, ok := w.lookups[constant]
	if !ok {
		variable = w.globalVariable(classPrivate, w.typeID(t), constant)
		w.lookups[constant] = variable
	}
	return variable
}

// atomic writes an atomic builtin. WGSL's are all relaxed.
func (w *writer) atomic(in *ir.Inst, args []ir.Value) id {
	pointer := w.pointer(args[0])
	t := w.f.Type(args[0])
	scope := w.u32(scopeDevice)
	relaxed := w.u32(0)
	if t.Space == ir.SpaceWorkgroup {
		scope = w.u32(scopeWorkgroup)
	}
	if t.Elem.Scalar.IsWide() {
		w.require(capabilityInt64Atomics)
	}
	if in.Op == ir.OpAtomicAdd && in.Type == ir.F32 {
		w.require(capabilityAtomicFloat32Add)
		return w.emit(opAtomicFAdd, in.Type, pointer, scope, relaxed, w.values[args[1]])
	}
	switch in.Op {
	case ir.OpAtomicStore:
		w.code.add(opAtomicStore, pointer, scope, relaxed, w.values[args[1]])
		return 0
	case ir.OpAtomicCompareExchangeWeak:
		expected := w.values[args[1]]
		old := w.emit(opAtomicCompareExchange, t.Elem, pointer, scope, relaxed, relaxed, w.values[args[2]], expected)
		return w.emit(opCompositeConstruct, in.Type, old, w.emit(opIEqual, ir.Bool, old, expected))
	default:
		return w.emitOn(spellings[in.Op][t.Elem.Scalar], w.typeID(in.Type), args[1:], pointer, scope, relaxed)
	}
}

// barrier writes a control barrier for the workgroup, which also orders some memory.
func (w *writer) barrier(memory uint32) {
	w.code.add(opControlBarrier, w.u32(scopeWorkgroup), w.u32(scopeWorkgroup), w.u32(w.barrierSemantics()|memory))
}
