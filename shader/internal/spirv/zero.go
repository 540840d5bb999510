package spirv

import "github.com/glint/glint/internal/ir"

// A driver may expand a null constant into one store for each element, and then
// take minutes to optimize them. So a large array is zeroed by a loop, but only
// where that runs once: older lavapipe ends every loop of a shader when they have
// made 65,535 passes between them.

func zeroedByLoop(t *ir.Type) bool { return t.Kind == ir.KindArray && t.Size > 1024 }

// runsOnce reports whether the code being written is the entry point's, and in no loop.
func (w *writer) runsOnce() bool {
	return w.f == w.stage.Function() && (len(w.constructs) == 0 || w.innermost().continueTo == 0)
}

// zeroPrivateArrays starts the entry point.
func (w *writer) zeroPrivateArrays() {
	for _, index := range w.stage.Reach.Globals {
		if g := &w.stage.Globals[index]; w.zeroedByEntryPoint(g) {
			w.storeZero(classPrivate, w.globalIDs[index], g.Type)
		}
	}
}

func (w *writer) zeroedByEntryPoint(g *ir.Global) bool {
	return g.Space == ir.SpacePrivate && zeroedByLoop(g.Type) && w.stage.Initializer(g).IsZero()
}

// storeZero zeroes the t that a pointer points to.
func (w *writer) storeZero(class uint32, pointer id, t *ir.Type) {
	if !zeroedByLoop(t) {
		w.code.add(opStore, pointer, w.zero(t))
		return
	}
	counter := w.local(w.pointerType(classFunction, w.typeID(ir.U32)))
	w.code.add(opStore, counter, w.u32(0))
	w.beginLoop()
	index := w.emit(opLoad, ir.U32, counter)
	w.storeZero(class, w.emitTyped(opAccessChain, w.pointerType(class, w.typeID(t.Elem)), pointer, index), t.Elem)
	w.code.add(opStore, counter, w.emit(opIAdd, ir.U32, index, w.u32(1)))
	w.beginContinuing()
	w.breakIf(w.emit(opIEqual, ir.Bool, index, w.u32(t.Count-1)))
	w.end()
}
