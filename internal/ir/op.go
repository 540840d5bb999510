package ir

// An Op is what an instruction does. Operands are given in parentheses.
type Op uint8

// The operations.
const (
	OpInvalid Op = iota

	// Values from outside the function.

	OpConst    // Aux is the Word of a scalar, or an index into Function.Consts
	OpOverride // Aux is a Value of Module.Init; see Stage.Const
	OpGlobal   // Aux indexes Module.Globals; a pointer, or the texture or sampler itself
	OpParam    // Aux is its position; parameter i is Value i

	// Names and memory. No let holds a pointer, texture or sampler: uses name the original.

	OpLet   // (value); Aux indexes Function.Names; never a constant to Stage.Const
	OpVar   // ([initial]) -> pointer; Aux indexes Function.Names; set or zeroed each time it runs
	OpLoad  // (pointer)
	OpStore // (pointer, value)

	// Composites. Index and Member take a value to a value, or a pointer to a pointer.

	OpIndex     // (array, matrix or vector; i32 or u32); a constant index is within a fixed Count
	OpMember    // (structure or vector); Aux is the member or component
	OpSwizzle   // (vector value) -> vector; see SwizzleAt
	OpConstruct // every member, element or column; for a vector, scalars and vectors that fill it
	OpSplat     // (scalar) -> vector
	OpConvert   // (scalar, vector or matrix) -> the same shape of another scalar

	// Operators, on the operand types that WGSL allows: Add to Mod mix a vector with
	// a scalar, and Add, Sub and Mul take matrices.

	OpNeg
	OpNot
	OpComplement
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMod
	OpAnd // integers or bools
	OpOr  // integers or bools
	OpXor
	OpShl
	OpShr
	OpEq
	OpNe
	OpLt
	OpLe
	OpGt
	OpGe
	OpLogicalAnd // only in Module.Init, where the right operand is evaluated on demand
	OpLogicalOr  // likewise

	// Control flow. The markers nest as
	//
	//	If block [Else block] End
	//	Loop block Continuing block [BreakIf] End
	//	Switch (Case block)... End
	//
	// A value can be used in the rest of its block and in blocks inside that. Those
	// of a loop's body can also be used in its continuing block, and no Continue
	// bypasses one that is. A terminator (Break to Unreachable) ends its block.

	OpCall    // (arguments...); Aux indexes Functions; a buffer pointer may convert to the parameter's type
	OpDiscard // demotes to a helper invocation, which carries on
	OpIf      // (bool)
	OpElse
	OpLoop
	OpContinuing // in every loop
	OpBreakIf    // (bool)
	OpSwitch     // (i32 or u32); exactly one of its cases is the default
	OpCase       // Aux indexes Function.Cases; it does not fall through
	OpEnd
	OpBreak       // leaves the innermost loop or switch
	OpContinue    // goes to the continuing block of the innermost loop
	OpReturn      // ([value]); a function ends in Return or Unreachable
	OpUnreachable // follows a statement that never completes

	// Builtin functions that can be const-expressions. Every builtin takes WGSL's
	// arguments in WGSL's order; a template argument shows in the result type.

	OpBitcast
	OpAll
	OpAny
	OpSelect
	OpAbs
	OpAcos
	OpAcosh
	OpAsin
	OpAsinh
	OpAtan
	OpAtanh
	OpAtan2
	OpCeil
	OpClamp
	OpCos
	OpCosh
	OpCountLeadingZeros
	OpCountOneBits
	OpCountTrailingZeros
	OpCross
	OpDegrees
	OpDeterminant
	OpDistance
	OpDot
	OpDot4U8Packed
	OpDot4I8Packed
	OpExp
	OpExp2
	OpExtractBits
	OpFaceForward
	OpFirstLeadingBit
	OpFirstTrailingBit
	OpFloor
	OpFma
	OpFract
	OpFrexp
	OpInsertBits
	OpInverseSqrt
	OpLdexp
	OpLength
	OpLog
	OpLog2
	OpMax
	OpMin
	OpMix
	OpModf
	OpNormalize
	OpPow
	OpQuantizeToF16
	OpRadians
	OpReflect
	OpRefract
	OpReverseBits
	OpRound
	OpSaturate
	OpSign
	OpSin
	OpSinh
	OpSmoothstep
	OpSqrt
	OpStep
	OpTan
	OpTanh
	OpTranspose
	OpTrunc
	OpPack4x8snorm
	OpPack4x8unorm
	OpPack4xI8
	OpPack4xU8
	OpPack4xI8Clamp
	OpPack4xU8Clamp
	OpPack2x16snorm
	OpPack2x16unorm
	OpPack2x16float
	OpUnpack4x8snorm
	OpUnpack4x8unorm
	OpUnpack4xI8
	OpUnpack4xU8
	OpUnpack2x16snorm
	OpUnpack2x16unorm
	OpUnpack2x16float

	// Sizes and views of buffers.

	OpArrayLength
	OpBufferLength
	OpBufferView
	OpBufferArrayView

	// Derivatives.

	OpDpdx
	OpDpdxCoarse
	OpDpdxFine
	OpDpdy
	OpDpdyCoarse
	OpDpdyFine
	OpFwidth
	OpFwidthCoarse
	OpFwidthFine

	// Textures; see Function.TextureArgs.

	OpTextureDimensions
	OpTextureNumLayers
	OpTextureNumLevels
	OpTextureNumSamples
	OpTextureLoad
	OpTextureStore
	OpTextureGather
	OpTextureGatherCompare
	OpTextureSample
	OpTextureSampleBias
	OpTextureSampleCompare
	OpTextureSampleCompareLevel
	OpTextureSampleGrad
	OpTextureSampleLevel
	OpTextureSampleBaseClampToEdge

	// Atomics.

	OpAtomicLoad
	OpAtomicStore
	OpAtomicAdd
	OpAtomicSub
	OpAtomicMax
	OpAtomicMin
	OpAtomicAnd
	OpAtomicOr
	OpAtomicXor
	OpAtomicExchange
	OpAtomicCompareExchangeWeak

	// Synchronization.

	OpStorageBarrier
	OpTextureBarrier
	OpWorkgroupBarrier
	OpWorkgroupUniformLoad

	// Subgroups and quads.

	OpSubgroupAdd
	OpSubgroupExclusiveAdd
	OpSubgroupInclusiveAdd
	OpSubgroupAll
	OpSubgroupAnd
	OpSubgroupAny
	OpSubgroupBallot
	OpSubgroupBroadcast
	OpSubgroupBroadcastFirst
	OpSubgroupElect
	OpSubgroupMax
	OpSubgroupMin
	OpSubgroupMul
	OpSubgroupExclusiveMul
	OpSubgroupInclusiveMul
	OpSubgroupOr
	OpSubgroupShuffle
	OpSubgroupShuffleDown
	OpSubgroupShuffleUp
	OpSubgroupShuffleXor
	OpSubgroupXor
	OpQuadBroadcast
	OpQuadSwapDiagonal
	OpQuadSwapX
	OpQuadSwapY

	NumOps // one more than the last

	FirstBuiltin = OpBitcast
)

// String returns the operator or builtin as WGSL spells it.
func (op Op) String() string { return opNames[op] }

// IsUnary reports whether op is a unary operator.
func (op Op) IsUnary() bool { return OpNeg <= op && op <= OpComplement }

// IsBinary reports whether op is a binary operator.
func (op Op) IsBinary() bool { return OpAdd <= op && op <= OpLogicalOr }

// IsComparison reports whether op is a comparison operator.
func (op Op) IsComparison() bool { return OpEq <= op && op <= OpGe }

// IsTerminator reports whether op must be the last of its block.
func (op Op) IsTerminator() bool { return OpBreak <= op && op <= OpUnreachable }

// IsBuiltin reports whether op is a builtin function.
func (op Op) IsBuiltin() bool { return op >= FirstBuiltin }

// IsConstBuiltin reports whether op is a builtin function that const-expressions may call.
func (op Op) IsConstBuiltin() bool { return OpBitcast <= op && op <= OpUnpack2x16float }

// IsDerivative reports whether op is one of dpdx, dpdy and fwidth, in any precision.
func (op Op) IsDerivative() bool { return OpDpdx <= op && op <= OpFwidthFine }

// IsTexture reports whether op is a texture builtin.
func (op Op) IsTexture() bool {
	return OpTextureDimensions <= op && op <= OpTextureSampleBaseClampToEdge
}

// IsSampling reports whether op is a texture builtin that takes a sampler.
func (op Op) IsSampling() bool { return OpTextureGather <= op && op <= OpTextureSampleBaseClampToEdge }

// IsAtomic reports whether op is an atomic builtin.
func (op Op) IsAtomic() bool { return OpAtomicLoad <= op && op <= OpAtomicCompareExchangeWeak }

// IsBarrier reports whether op is a synchronization builtin.
func (op Op) IsBarrier() bool { return OpStorageBarrier <= op && op <= OpWorkgroupUniformLoad }

// IsSubgroup reports whether op is a subgroup or quad builtin.
func (op Op) IsSubgroup() bool { return OpSubgroupAdd <= op && op <= OpQuadSwapY }

// An OpSet is a set of operations.
type OpSet [4]uint64

// Ops returns the set of its arguments.
func Ops(ops ...Op) (s OpSet) {
	for _, op := range ops {
		s.Add(op)
	}
	return s
}

// OpsWhere returns the set of operations that satisfy a predicate such as Op.IsAtomic.
func OpsWhere(in func(Op) bool) (s OpSet) {
	for op := range NumOps {
		if in(op) {
			s.Add(op)
		}
	}
	return s
}

// Add puts op in the set.
func (s *OpSet) Add(op Op) { s[op/64] |= 1 << (op % 64) }

// Has reports whether op is in the set.
func (s *OpSet) Has(op Op) bool { return s[op/64]&(1<<(op%64)) != 0 }

// Meets reports whether the sets have an operation in common.
func (s *OpSet) Meets(t OpSet) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0 }

// Merge puts every operation of t in the set.
func (s *OpSet) Merge(t OpSet) {
	for i := range s {
		s[i] |= t[i]
	}
}
