package spirv

import "github.com/glint/glint/internal/ir"

// A subgroupForm says how a subgroup or quad builtin is written.
type subgroupForm struct {
	spelling
	capability uint32
	// variant is the group operation of arithmetic, or the direction of a quad swap.
	variant uint32
}

var (
	groupAdd = spell(opGroupNonUniformFAdd, opGroupNonUniformIAdd, opGroupNonUniformIAdd, 0)
	groupMul = spell(opGroupNonUniformFMul, opGroupNonUniformIMul, opGroupNonUniformIMul, 0)
	groupMax = spell(opGroupNonUniformFMax, opGroupNonUniformSMax, opGroupNonUniformUMax, 0)
	groupMin = spell(opGroupNonUniformFMin, opGroupNonUniformSMin, opGroupNonUniformUMin, 0)
)

var subgroupForms = [ir.NumOps]subgroupForm{
	ir.OpSubgroupAdd:            {groupAdd, capabilityGroupNonUniformArithmetic, groupReduce},
	ir.OpSubgroupExclusiveAdd:   {groupAdd, capabilityGroupNonUniformArithmetic, groupExclusiveScan},
	ir.OpSubgroupInclusiveAdd:   {groupAdd, capabilityGroupNonUniformArithmetic, groupInclusiveScan},
	ir.OpSubgroupMul:            {groupMul, capabilityGroupNonUniformArithmetic, groupReduce},
	ir.OpSubgroupExclusiveMul:   {groupMul, capabilityGroupNonUniformArithmetic, groupExclusiveScan},
	ir.OpSubgroupInclusiveMul:   {groupMul, capabilityGroupNonUniformArithmetic, groupInclusiveScan},
	ir.OpSubgroupMax:            {groupMax, capabilityGroupNonUniformArithmetic, groupReduce},
	ir.OpSubgroupMin:            {groupMin, capabilityGroupNonUniformArithmetic, groupReduce},
	ir.OpSubgroupAnd:            {always(opGroupNonUniformBitwiseAnd), capabilityGroupNonUniformArithmetic, groupReduce},
	ir.OpSubgroupOr:             {always(opGroupNonUniformBitwiseOr), capabilityGroupNonUniformArithmetic, groupReduce},
	ir.OpSubgroupXor:            {always(opGroupNonUniformBitwiseXor), capabilityGroupNonUniformArithmetic, groupReduce},
	ir.OpSubgroupElect:          {always(opGroupNonUniformElect), capabilityGroupNonUniform, 0},
	ir.OpSubgroupAll:            {always(opGroupNonUniformAll), capabilityGroupNonUniformVote, 0},
	ir.OpSubgroupAny:            {always(opGroupNonUniformAny), capabilityGroupNonUniformVote, 0},
	ir.OpSubgroupBallot:         {always(opGroupNonUniformBallot), capabilityGroupNonUniformBallot, 0},
	ir.OpSubgroupBroadcast:      {always(opGroupNonUniformBroadcast), capabilityGroupNonUniformBallot, 0},
	ir.OpSubgroupBroadcastFirst: {always(opGroupNonUniformBroadcastFirst), capabilityGroupNonUniformBallot, 0},
	ir.OpSubgroupShuffle:        {always(opGroupNonUniformShuffle), capabilityGroupNonUniformShuffle, 0},
	ir.OpSubgroupShuffleXor:     {always(opGroupNonUniformShuffleXor), capabilityGroupNonUniformShuffle, 0},
	ir.OpSubgroupShuffleDown:    {always(opGroupNonUniformShuffleDown), capabilityGroupNonUniformShuffleRelative, 0},
	ir.OpSubgroupShuffleUp:      {always(opGroupNonUniformShuffleUp), capabilityGroupNonUniformShuffleRelative, 0},
	ir.OpQuadBroadcast:          {always(opGroupNonUniformQuadBroadcast), capabilityGroupNonUniformQuad, 0},
	ir.OpQuadSwapX:              {always(opGroupNonUniformQuadSwap), capabilityGroupNonUniformQuad, 0},
	ir.OpQuadSwapY:              {always(opGroupNonUniformQuadSwap), capabilityGroupNonUniformQuad, 1},
	ir.OpQuadSwapDiagonal:       {always(opGroupNonUniformQuadSwap), capabilityGroupNonUniformQuad, 2},
}

func (w *writer) subgroup(in *ir.Inst, args []ir.Value) id {
	form := &subgroupForms[in.Op]
	w.require(form.capability)
	op := form.spelling[in.Type.Scalar]
	scope := w.u32(scopeSubgroup)
	switch {
	case form.capability == capabilityGroupNonUniformArithmetic:
		return w.emit(op, in.Type, scope, form.variant, w.values[args[0]])
	case op == opGroupNonUniformQuadSwap:
		return w.emit(op, in.Type, scope, w.values[args[0]], w.u32(form.variant))
	case len(args) < 2:
		return w.emitOn(op, w.typeID(in.Type), args, scope)
	case w.isConst(args[1]): // a broadcast's must stay a constant
		return w.emit(op, in.Type, scope, w.values[args[0]], w.u32(w.stage.Const(&w.f.Body, args[1]).Word()))
	default:
		return w.emit(op, in.Type, scope, w.values[args[0]], w.converted(args[1], ir.ScalarU32))
	}
}
