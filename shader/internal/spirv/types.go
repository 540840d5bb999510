package spirv

import "github.com/glint/glint/internal/ir"

// A typeInfo holds the SPIR-V types of an IR type, each 0 until it is needed.
type typeInfo struct {
	id id
	// bare is the array or structure without layout decorations, as workgroup
	// memory must have it. Values are always of the other.
	bare     id
	inBuffer bool // some buffer holds the type, so id gets layout decorations
}

// markInBuffer must see each buffer's type before any type is declared.
func (w *writer) markInBuffer(t *ir.Type) {
	if w.types[t.ID].inBuffer {
		return
	}
	w.types[t.ID].inBuffer = true
	if t.Kind == ir.KindArray {
		w.markInBuffer(t.Elem)
	}
	for i := range t.Members {
		w.markInBuffer(t.Members[i].Type)
	}
}

func (w *writer) typeID(t *ir.Type) id {
	if known := w.types[t.ID].id; known != 0 {
		return known
	}
	return w.declareType(t)
}

// resultID is typeID for a type that may be nil.
func (w *writer) resultID(t *ir.Type) id {
	if t == nil {
		return w.declare(opTypeVoid, 0)
	}
	return w.typeID(t)
}

func (w *writer) declareType(t *ir.Type) (result id) {
	switch t.Kind {
	case ir.KindScalar:
		result = w.scalarType(t.Scalar)
	case ir.KindVector:
		result = w.declare(opTypeVector, 0, w.typeID(t.Elem), t.Count)
	case ir.KindMatrix:
		result = w.declare(opTypeMatrix, 0, w.typeID(t.Elem), t.Count)
	case ir.KindAtomic:
		result = w.atomicType(t)
	case ir.KindArray, ir.KindStruct:
		result = w.aggregate(t, w.typeID)
		if w.types[t.ID].inBuffer {
			w.layOut(result, t)
		}
	case ir.KindPointer:
		result = w.pointerType(storageClasses[t.Space], w.storeType(t.Space, t.Elem))
	case ir.KindTile:
		result = w.tileType(t.Tile)
	case ir.KindSampler:
		result = w.declare(opTypeSampler, 0)
	default:
		result = w.imageType(t.Texture)
	}
	w.types[t.ID].id = result
	return result
}

func (w *writer) atomicType(t *ir.Type) id {
	if t.Scalar == ir.ScalarF32 && !w.opts.FloatAtomics {
		return w.typeID(ir.U32) // The passes have left only operations on its bits.
	}
	return w.typeID(t.Elem)
}

func (w *writer) scalarType(s ir.Scalar) id {
	switch s {
	case ir.ScalarBool:
		return w.declare(opTypeBool, 0)
	case ir.ScalarI32:
		return w.declare(opTypeInt, 0, 32, 1)
	case ir.ScalarU32:
		return w.declare(opTypeInt, 0, 32, 0)
	case ir.ScalarI64:
		w.require(capabilityInt64)
		return w.declare(opTypeInt, 0, 64, 1)
	case ir.ScalarU64:
		w.require(capabilityInt64)
		return w.declare(opTypeInt, 0, 64, 0)
	case ir.ScalarF16:
		w.require(capabilityFloat16)
	case ir.ScalarF64:
		w.require(capabilityFloat64)
	}
	return w.declare(opTypeFloat, 0, 8*s.Width())
}

var storageClasses = [...]uint32{
	ir.SpaceFunction:  classFunction,
	ir.SpacePrivate:   classPrivate,
	ir.SpaceWorkgroup: classWorkgroup,
	ir.SpaceUniform:   classUniform,
	ir.SpaceStorage:   classStorageBuffer,
	ir.SpaceImmediate: classPushConstant,
	ir.SpaceHandle:    classUniformConstant,
}

func (w *writer) pointerType(class uint32, elem id) id {
	return w.declare(opTypePointer, 0, class, elem)
}

// storeType returns the type that t has in an address space.
func (w *writer) storeType(space ir.Space, t *ir.Type) id {
	if space == ir.SpaceWorkgroup {
		return w.bareType(t)
	}
	return w.typeID(t)
}

func (w *writer) bareType(t *ir.Type) id {
	if !t.IsAggregate() {
		return w.typeID(t)
	}
	if w.types[t.ID].bare == 0 {
		w.types[t.ID].bare = w.aggregate(t, w.bareType)
	}
	return w.types[t.ID].bare
}

// aggregate declares an array or structure, given the types of its parts.
func (w *writer) aggregate(t *ir.Type, part func(*ir.Type) id) id {
	switch {
	case t.Kind == ir.KindArray && t.Is(ir.RuntimeSized):
		return w.declareNew(opTypeRuntimeArray, 0, part(t.Elem))
	case t.Kind == ir.KindArray:
		return w.declareNew(opTypeArray, 0, part(t.Elem), w.u32(w.stage.Count(t)))
	}
	w.limit("members in one structure", len(t.Members), maxMembers)
	base := len(w.stack)
	for i := range t.Members {
		w.push(part(t.Members[i].Type))
	}
	result := w.declareNew(opTypeStruct, 0, w.pop(base)...)
	if w.opts.Names {
		w.name(result, t.Name)
		for i := range t.Count {
			w.names.addText(opMemberName, []uint32{result, i}, t.Members[i].Name)
		}
	}
	return result
}

func (w *writer) layOut(target id, t *ir.Type) {
	if t.Kind == ir.KindArray {
		w.decorate(target, decorationArrayStride, uint32(t.Stride))
		return
	}
	if t.Is(ir.RuntimeSized) { // it can only be the whole of a buffer
		w.decorate(target, decorationBlock)
	}
	for i := range t.Count {
		w.layOutMember(target, i, t.At(i), t.OffsetAt(i))
	}
}

func (w *writer) layOutMember(structure id, member uint32, t *ir.Type, offset uint64) {
	w.decorations.add(opMemberDecorate, structure, member, decorationOffset, uint32(offset))
	for t.Kind == ir.KindArray {
		t = t.Elem
	}
	if t.Kind == ir.KindMatrix {
		w.decorations.add(opMemberDecorate, structure, member, decorationColMajor)
		w.decorations.add(opMemberDecorate, structure, member, decorationMatrixStride, uint32(t.Stride))
	}
}
