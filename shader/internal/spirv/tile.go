package spirv

import "github.com/glint/glint/internal/ir"

// Subgroup matrices are the cooperative matrices of SPV_KHR_cooperative_matrix.

const (
	opTypeCooperativeMatrix   opcode = 4456
	opCooperativeMatrixLoad   opcode = 4457
	opCooperativeMatrixStore  opcode = 4458
	opCooperativeMatrixMulAdd opcode = 4459

	capabilityInt8              = 39
	capabilityCooperativeMatrix = 6022

	// The operands of a product whose integers are signed.
	signedFactors = 0x1 | 0x2
	signedSum     = 0x4 | 0x8
)

var (
	matrixUses    = [...]uint32{ir.TileLeft: 0, ir.TileRight: 1, ir.TileResult: 2}
	matrixLayouts = [...]uint32{ir.RowMajor: 0, ir.ColumnMajor: 1}

	tileAdd      = spell(opFAdd, opIAdd, opIAdd, 0)
	tileSubtract = spell(opFSub, opISub, opISub, 0)
)

func (w *writer) tileType(t ir.Tile) id {
	w.require(capabilityCooperativeMatrix)
	return w.declare(opTypeCooperativeMatrix, 0,
		w.componentType(t), w.u32(scopeSubgroup), w.u32(t.Rows), w.u32(t.Columns), w.u32(matrixUses[t.Use]))
}

func (w *writer) componentType(t ir.Tile) id {
	if t.Width() > 1 {
		return w.typeID(t.Scalar().Type())
	}
	w.require(capabilityInt8)
	if t.Scalar() == ir.ScalarI32 {
		return w.declare(opTypeInt, 0, 8, 1)
	}
	return w.declare(opTypeInt, 0, 8, 0)
}

// component narrows a scalar, which a pass has clamped, to a component of t.
func (w *writer) component(t ir.Tile, scalar ir.Value) id {
	switch {
	case t.Width() > 1:
		return w.values[scalar]
	case t.Scalar() == ir.ScalarI32:
		return w.emitTyped(opSConvert, w.componentType(t), w.values[scalar])
	default:
		return w.emitTyped(opUConvert, w.componentType(t), w.values[scalar])
	}
}

// tile writes an operation on subgroup matrices.
func (w *writer) tile(in *ir.Inst, args []ir.Value) id {
	switch in.Op {
	case ir.OpTileLoad, ir.OpTileStore:
		return w.tileAccess(in, args)
	case ir.OpTileMultiply, ir.OpTileMultiplyAccumulate:
		return w.tileProduct(in.Type, args)
	}
	t := in.Type
	scalar := w.component(t.Tile, args[len(args)-1])
	if in.Op == ir.OpTileScalarMultiply {
		return w.emit(opMatrixTimesScalar, t, w.values[args[0]], scalar)
	}
	filled := w.emit(opCompositeConstruct, t, scalar)
	switch in.Op {
	case ir.OpTileScalarAdd:
		return w.emit(tileAdd[t.Tile.Scalar()], t, w.values[args[0]], filled)
	case ir.OpTileScalarSubtract:
		return w.emit(tileSubtract[t.Tile.Scalar()], t, w.values[args[0]], filled)
	default:
		return filled
	}
}

func (w *writer) tileProduct(result *ir.Type, args []ir.Value) id {
	var signs uint32
	if w.f.Type(args[0]).Tile.Scalar() == ir.ScalarI32 {
		signs |= signedFactors
	}
	if result.Tile.Scalar() == ir.ScalarI32 {
		signs |= signedSum
	}
	var sum id
	if len(args) > 2 {
		sum = w.values[args[2]]
	} else {
		sum = w.zero(result)
	}
	return w.emit(opCooperativeMatrixMulAdd, result, w.values[args[0]], w.values[args[1]], sum, signs)
}

func (w *writer) tileAccess(in *ir.Inst, args []ir.Value) id {
	array := w.f.Type(args[0])
	elem, stride := array.Elem.Elem, w.values[args[len(args)-1]]
	base := len(w.stack)
	w.pushChain(args[0])
	w.push(w.values[args[1]])
	if elem.Kind == ir.KindVector && elem.Count == 3 {
		// The stride counts in the size of what the pointer points to, which leaves out
		// the padding of a vec3. So point to its first component.
		elem = elem.Elem
		w.push(w.u32(0))
		stride = w.emit(opIMul, ir.U32, stride, w.u32(4))
	}
	typ := w.pointerType(storageClasses[array.Space], w.typeID(elem))
	pointer := w.emitTyped(opAccessChain, typ, w.pop(base)...)
	layout := w.u32(matrixLayouts[in.Aux])
	if in.Op == ir.OpTileLoad {
		return w.emit(opCooperativeMatrixLoad, in.Type, pointer, layout, stride, memoryNonPrivatePointer)
	}
	w.code.add(opCooperativeMatrixStore, pointer, w.values[args[2]], layout, stride, memoryNonPrivatePointer)
	return 0
}
