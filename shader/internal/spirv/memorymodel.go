package spirv

import "github.com/glint/glint/internal/ir"

// A stage with subgroup matrices must use Vulkan's memory model, and not GLSL's. That
// has no Coherent variables. Instead a barrier makes writes available and visible, and
// orders only the accesses that are marked as not private.

const (
	memoryModelVulkan = 3

	capabilityVulkanMemoryModel            = 5345
	capabilityVulkanMemoryModelDeviceScope = 5346

	semanticsMakeAvailable = 0x2000
	semanticsMakeVisible   = 0x4000

	memoryNonPrivatePointer = 0x20
	imageNonPrivateTexel    = 0x400
)

var atomicOps = ir.OpsWhere(ir.Op.IsAtomic)

func (w *writer) chooseMemoryModel() {
	w.memoryModel = memoryModelGLSL450
	if types, _ := w.stage.Tiles(); len(types) == 0 {
		return
	}
	w.memoryModel = memoryModelVulkan
	w.require(capabilityVulkanMemoryModel)
	if w.stage.Reach.Ops.Meets(atomicOps) {
		w.require(capabilityVulkanMemoryModelDeviceScope)
	}
}

// barrierSemantics returns what a barrier needs beside the kinds of memory that it orders.
func (w *writer) barrierSemantics() uint32 {
	if w.memoryModel == memoryModelVulkan {
		return semanticsAcquireRelease | semanticsMakeAvailable | semanticsMakeVisible
	}
	return semanticsAcquireRelease
}

// isShared reports whether an access through p must be marked for barriers to order it.
func (w *writer) isShared(p ir.Value) bool {
	if w.memoryModel != memoryModelVulkan {
		return false
	}
	t := w.f.Type(p)
	return t.Space == ir.SpaceWorkgroup || t.Space == ir.SpaceStorage && t.Access != ir.Read
}

func (w *writer) load(t *ir.Type, p ir.Value) id {
	if w.isShared(p) {
		return w.emit(opLoad, t, w.pointer(p), memoryNonPrivatePointer)
	}
	return w.emit(opLoad, t, w.pointer(p))
}

func (w *writer) store(p, value ir.Value) {
	if w.isShared(p) {
		w.code.add(opStore, w.pointer(p), w.values[value], memoryNonPrivatePointer)
		return
	}
	w.code.add(opStore, w.pointer(p), w.values[value])
}

// sharedTexel completes the operands of a read or write of a storage texture.
func (w *writer) sharedTexel(operands ...id) []id {
	if w.memoryModel == memoryModelVulkan {
		return append(operands, imageNonPrivateTexel)
	}
	return operands
}
