package ir

// An Op is what an instruction does. Operands are given in parentheses. Each has
// a row in opTable.
type Op uint8

// The operations.
const (
	OpInvalid Op = iota

	// Values from outside the function.

	OpConst    // Aux is the Word of a type that is InWord, or else an index into Function.Consts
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

	// Operators, on the operand types that WGSL allows: the arithmetic ones mix a vector
	// with a scalar, and Add, Sub and Mul take matrices.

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
	// bypasses one that is. A terminator ends its block.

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

	// Debugging. Aux indexes Function.Names, where the source text of each operand is, in
	// order. Only a module has these: package hidden writes them out, and a Stage lacks them.

	OpPrint  // (values...)
	OpAssert // (bool, values...)

	// Subgroup matrices; see Tile. The checker types these itself, so they are not
	// among BuiltinFuncs. A zero value is an OpConst.

	OpTileFill  // (scalar)
	OpTileLoad  // (pointer to an array, offset, stride); Aux is a Majorness; see TileLayout
	OpTileStore // (pointer to an array, offset, tile, stride); likewise
	OpTileMultiply
	OpTileMultiplyAccumulate
	OpTileScalarAdd
	OpTileScalarSubtract
	OpTileScalarMultiply

	NumOps // one more than the last
)

// DebugOps are the operations that 'enable glint_debug' gives.
var DebugOps = Ops(OpPrint, OpAssert)

// String returns the operator or builtin as WGSL spells it.
func (op Op) String() string { return opTable[op].name }
