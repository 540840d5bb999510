package builtin

import "github.com/glint/glint/internal/ir"

// The signatures that several functions share.
var (
	float1       = []overload{{t: floats, params: []param{{"e", vecN + tT}}, result: vecN + tT}}
	float2       = []overload{{t: floats, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}}, result: vecN + tT}}
	number2      = []overload{{t: numbers, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}}, result: vecN + tT}}
	integer1     = []overload{{t: integers, params: []param{{"e", vecN + tT}}, result: vecN + tT}}
	single1      = []overload{{t: onlyF32, params: []param{{"e", vecN + tT}}, result: vecN + tT}}
	concrete1    = []overload{{t: narrowNumbers, params: []param{{"e", vecN + tT}}, result: vecN + tT}}
	reduceBools  = []overload{{t: onlyBool, params: []param{{"e", vecN + tT}}, result: boolean}}
	vote         = []overload{{params: []param{{"e", boolean}}, result: boolean}}
	broadcast    = []overload{{t: narrowNumbers, params: []param{{"e", vecN + tT}, {"id", index + constant}}, result: vecN + tT}}
	shuffleBy    = []overload{{t: narrowNumbers, params: []param{{"e", vecN + tT}, {"delta", u32}}, result: vecN + tT}}
	atomicUpdate = []overload{{t: integers, params: []param{{"p", atomicPointer}, {"v", tT}}, result: tT}}
	atomicNumber = []overload{{t: integers | onlyF32, params: []param{{"p", atomicPointer}, {"v", tT}}, result: tT}}
	subgroupBits = []overload{{t: narrowIntegers, params: []param{{"e", vecN + tT}}, result: vecN + tT}}
	barrier      = []overload{{result: void}}
	compare      = []overload{{textures: depths, t: onlyF32, params: []param{tex, smpCompare, at, layer, depthRef, offset}, result: f32}}
)

// The parameters that texture functions share.
var (
	tex        = param{"t", texture}
	smp        = param{"s", sampler}
	smpCompare = param{"s", samplerComparison}
	at         = param{"coords", coords + f32}
	texel      = param{"coords", coords + index}
	layer      = param{"array_index", index + ifArrayed}
	level      = param{"level", index}
	sample     = param{"sample_index", index}
	depthRef   = param{"depth_ref", f32}
	offset     = param{"offset", coords + i32 + constant + ifFlat}
)

// overloads holds every overload of every builtin function. It is static data,
// so it costs nothing at start-up. No call may fit two overloads of a function.
var overloads = [ir.NumOps][]overload{
	ir.OpBitcast: {{params: []param{{"e", sameSize}}, result: cast}},
	ir.OpAll:     reduceBools,
	ir.OpAny:     reduceBools,
	ir.OpSelect: {
		{t: numbers | onlyBool, params: []param{{"f", vecN + tT}, {"t", vecN + tT}, {"cond", boolean}}, result: vecN + tT},
		{t: numbers | onlyBool, minN: 2, params: []param{{"f", vecN + tT}, {"t", vecN + tT}, {"cond", vecN + boolean}}, result: vecN + tT},
	},

	ir.OpAcos:          float1,
	ir.OpAcosh:         float1,
	ir.OpAsin:          float1,
	ir.OpAsinh:         float1,
	ir.OpAtan:          float1,
	ir.OpAtanh:         float1,
	ir.OpCeil:          float1,
	ir.OpCos:           float1,
	ir.OpCosh:          float1,
	ir.OpDegrees:       float1,
	ir.OpExp:           float1,
	ir.OpExp2:          float1,
	ir.OpFloor:         float1,
	ir.OpFract:         float1,
	ir.OpInverseSqrt:   float1,
	ir.OpLog:           float1,
	ir.OpLog2:          float1,
	ir.OpRadians:       float1,
	ir.OpRound:         float1,
	ir.OpSaturate:      float1,
	ir.OpSin:           float1,
	ir.OpSinh:          float1,
	ir.OpSqrt:          float1,
	ir.OpTan:           float1,
	ir.OpTanh:          float1,
	ir.OpTrunc:         float1,
	ir.OpPow:           float2,
	ir.OpMax:           number2,
	ir.OpMin:           number2,
	ir.OpQuantizeToF16: single1,

	ir.OpAbs:        {{t: numbers, params: []param{{"e", vecN + tT}}, result: vecN + tT}},
	ir.OpSign:       {{t: numbers &^ ir.UnsignedIntegers, params: []param{{"e", vecN + tT}}, result: vecN + tT}},
	ir.OpAtan2:      {{t: floats, params: []param{{"y", vecN + tT}, {"x", vecN + tT}}, result: vecN + tT}},
	ir.OpClamp:      {{t: numbers, params: []param{{"e", vecN + tT}, {"low", vecN + tT}, {"high", vecN + tT}}, result: vecN + tT}},
	ir.OpFma:        {{t: floats, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}, {"e3", vecN + tT}}, result: vecN + tT}},
	ir.OpFrexp:      {{t: floats, params: []param{{"e", vecN + tT}}, result: frexpResult}},
	ir.OpModf:       {{t: floats, params: []param{{"e", vecN + tT}}, result: modfResult}},
	ir.OpLdexp:      {{t: floats, params: []param{{"e1", vecN + tT}, {"e2", vecN + exponent}}, result: vecN + tT}},
	ir.OpStep:       {{t: floats, params: []param{{"edge", vecN + tT}, {"x", vecN + tT}}, result: vecN + tT}},
	ir.OpSmoothstep: {{t: floats, params: []param{{"edge0", vecN + tT}, {"edge1", vecN + tT}, {"x", vecN + tT}}, result: vecN + tT}},
	ir.OpMix: {
		{t: floats, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}, {"e3", vecN + tT}}, result: vecN + tT},
		{t: floats, minN: 2, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}, {"e3", tT}}, result: vecN + tT},
	},

	ir.OpCross:       {{t: floats, params: []param{{"a", vec3 + tT}, {"b", vec3 + tT}}, result: vec3 + tT}},
	ir.OpDeterminant: {{t: floats, params: []param{{"e", square + tT}}, result: tT}},
	ir.OpDistance:    {{t: floats, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}}, result: tT}},
	ir.OpDot:         {{t: numbers, minN: 2, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}}, result: tT}},
	ir.OpFaceForward: {{t: floats, minN: 2, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}, {"e3", vecN + tT}}, result: vecN + tT}},
	ir.OpLength:      {{t: floats, params: []param{{"e", vecN + tT}}, result: tT}},
	ir.OpNormalize:   {{t: floats, minN: 2, params: []param{{"e", vecN + tT}}, result: vecN + tT}},
	ir.OpReflect:     {{t: floats, minN: 2, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}}, result: vecN + tT}},
	ir.OpRefract:     {{t: floats, minN: 2, params: []param{{"e1", vecN + tT}, {"e2", vecN + tT}, {"e3", tT}}, result: vecN + tT}},
	ir.OpTranspose:   {{t: floats, params: []param{{"e", matrix + tT}}, result: transposed}},

	ir.OpCountLeadingZeros:  integer1,
	ir.OpCountOneBits:       integer1,
	ir.OpCountTrailingZeros: integer1,
	ir.OpFirstLeadingBit:    integer1,
	ir.OpFirstTrailingBit:   integer1,
	ir.OpReverseBits:        integer1,
	ir.OpExtractBits:        {{t: integers, params: []param{{"e", vecN + tT}, {"offset", u32}, {"count", u32}}, result: vecN + tT}},
	ir.OpInsertBits:         {{t: integers, params: []param{{"e", vecN + tT}, {"newbits", vecN + tT}, {"offset", u32}, {"count", u32}}, result: vecN + tT}},
	ir.OpDot4U8Packed:       {{params: []param{{"e1", u32}, {"e2", u32}}, result: u32}},
	ir.OpDot4I8Packed:       {{params: []param{{"e1", u32}, {"e2", u32}}, result: i32}},

	ir.OpPack4x8snorm:    {{params: []param{{"e", vec4 + f32}}, result: u32}},
	ir.OpPack4x8unorm:    {{params: []param{{"e", vec4 + f32}}, result: u32}},
	ir.OpPack4xI8:        {{params: []param{{"e", vec4 + i32}}, result: u32}},
	ir.OpPack4xI8Clamp:   {{params: []param{{"e", vec4 + i32}}, result: u32}},
	ir.OpPack4xU8:        {{params: []param{{"e", vec4 + u32}}, result: u32}},
	ir.OpPack4xU8Clamp:   {{params: []param{{"e", vec4 + u32}}, result: u32}},
	ir.OpPack2x16snorm:   {{params: []param{{"e", vec2 + f32}}, result: u32}},
	ir.OpPack2x16unorm:   {{params: []param{{"e", vec2 + f32}}, result: u32}},
	ir.OpPack2x16float:   {{params: []param{{"e", vec2 + f32}}, result: u32}},
	ir.OpUnpack4x8snorm:  {{params: []param{{"e", u32}}, result: vec4 + f32}},
	ir.OpUnpack4x8unorm:  {{params: []param{{"e", u32}}, result: vec4 + f32}},
	ir.OpUnpack4xI8:      {{params: []param{{"e", u32}}, result: vec4 + i32}},
	ir.OpUnpack4xU8:      {{params: []param{{"e", u32}}, result: vec4 + u32}},
	ir.OpUnpack2x16snorm: {{params: []param{{"e", u32}}, result: vec2 + f32}},
	ir.OpUnpack2x16unorm: {{params: []param{{"e", u32}}, result: vec2 + f32}},
	ir.OpUnpack2x16float: {{params: []param{{"e", u32}}, result: vec2 + f32}},

	ir.OpArrayLength:     {{params: []param{{"p", arrayPointer}}, result: u32}},
	ir.OpBufferLength:    {{params: []param{{"p", bufferPointer}}, result: u32}},
	ir.OpBufferView:      {{params: []param{{"p", bufferPointer}, {"offset", index}}, result: view}},
	ir.OpBufferArrayView: {{params: []param{{"p", bufferPointer}, {"offset", index}, {"size", index}}, result: view}},

	ir.OpDpdx:         single1,
	ir.OpDpdxCoarse:   single1,
	ir.OpDpdxFine:     single1,
	ir.OpDpdy:         single1,
	ir.OpDpdyCoarse:   single1,
	ir.OpDpdyFine:     single1,
	ir.OpFwidth:       single1,
	ir.OpFwidthCoarse: single1,
	ir.OpFwidthFine:   single1,

	ir.OpTextureDimensions: {
		{textures: colors | depths | multisampled | storages | external, t: channels, params: []param{tex}, result: extent + u32},
		{textures: colors | depths, t: channels, params: []param{tex, level}, result: extent + u32},
	},
	ir.OpTextureNumLayers:  {{textures: color2DArray | colorCubeArray | depth2DArray | depthCubeArray | storage2DArray, t: channels, params: []param{tex}, result: u32}},
	ir.OpTextureNumLevels:  {{textures: colors | depths, t: channels, params: []param{tex}, result: u32}},
	ir.OpTextureNumSamples: {{textures: multisampled, t: channels, params: []param{tex}, result: u32}},
	ir.OpTextureLoad: {
		{textures: color1D | color2D | color2DArray | color3D, t: channels, params: []param{tex, texel, layer, level}, result: vec4 + tT},
		{textures: depth2D | depth2DArray, t: onlyF32, params: []param{tex, texel, layer, level}, result: f32},
		{textures: colorMultisampled, t: channels, params: []param{tex, texel, sample}, result: vec4 + tT},
		{textures: depthMultisampled, t: onlyF32, params: []param{tex, texel, sample}, result: f32},
		{textures: storages | readable, t: channels, params: []param{tex, texel, layer}, result: vec4 + tT},
		{textures: external, t: onlyF32, params: []param{tex, texel}, result: vec4 + f32},
	},
	ir.OpTextureStore: {{textures: storages | writable, t: channels, params: []param{tex, texel, layer, {"value", vec4 + tT}}, result: void}},
	ir.OpTextureGather: {
		{textures: gatherable, t: channels, params: []param{{"component", index + constant}, tex, smp, at, layer, offset}, result: vec4 + tT},
		{textures: depths, t: onlyF32, params: []param{tex, smp, at, layer, offset}, result: vec4 + f32},
	},
	ir.OpTextureGatherCompare: {{textures: depths, t: onlyF32, params: []param{tex, smpCompare, at, layer, depthRef, offset}, result: vec4 + f32}},
	ir.OpTextureSample: {
		{textures: colors, t: onlyF32, params: []param{tex, smp, at, layer, offset}, result: vec4 + f32},
		{textures: depths, t: onlyF32, params: []param{tex, smp, at, layer, offset}, result: f32},
	},
	ir.OpTextureSampleBias:         {{textures: colors &^ color1D, t: onlyF32, params: []param{tex, smp, at, layer, {"bias", f32}, offset}, result: vec4 + f32}},
	ir.OpTextureSampleCompare:      compare,
	ir.OpTextureSampleCompareLevel: compare,
	ir.OpTextureSampleGrad:         {{textures: colors &^ color1D, t: onlyF32, params: []param{tex, smp, at, layer, {"ddx", coords + f32}, {"ddy", coords + f32}, offset}, result: vec4 + f32}},
	ir.OpTextureSampleLevel: {
		{textures: colors, t: onlyF32, params: []param{tex, smp, at, layer, {"level", f32}, offset}, result: vec4 + f32},
		{textures: depths, t: onlyF32, params: []param{tex, smp, at, layer, level, offset}, result: f32},
	},
	ir.OpTextureSampleBaseClampToEdge: {{textures: color2D | external, t: onlyF32, params: []param{tex, smp, at}, result: vec4 + f32}},

	ir.OpAtomicLoad:                {{t: integers | onlyF32, params: []param{{"p", atomicPointer}}, result: tT}},
	ir.OpAtomicStore:               {{t: integers | onlyF32, params: []param{{"p", atomicPointer}, {"v", tT}}, result: void}},
	ir.OpAtomicAdd:                 atomicNumber,
	ir.OpAtomicSub:                 atomicNumber,
	ir.OpAtomicMax:                 atomicUpdate,
	ir.OpAtomicMin:                 atomicUpdate,
	ir.OpAtomicAnd:                 atomicUpdate,
	ir.OpAtomicOr:                  atomicUpdate,
	ir.OpAtomicXor:                 atomicUpdate,
	ir.OpAtomicExchange:            atomicNumber,
	ir.OpAtomicCompareExchangeWeak: {{t: integers, params: []param{{"p", atomicPointer}, {"cmp", tT}, {"v", tT}}, result: exchangeResult}},

	ir.OpStorageBarrier:       barrier,
	ir.OpTextureBarrier:       barrier,
	ir.OpWorkgroupBarrier:     barrier,
	ir.OpWorkgroupUniformLoad: {{params: []param{{"p", workgroupPointer}}, result: pointee}},

	ir.OpSubgroupAdd:            concrete1,
	ir.OpSubgroupExclusiveAdd:   concrete1,
	ir.OpSubgroupInclusiveAdd:   concrete1,
	ir.OpSubgroupMul:            concrete1,
	ir.OpSubgroupExclusiveMul:   concrete1,
	ir.OpSubgroupInclusiveMul:   concrete1,
	ir.OpSubgroupMax:            concrete1,
	ir.OpSubgroupMin:            concrete1,
	ir.OpSubgroupBroadcastFirst: concrete1,
	ir.OpSubgroupAnd:            subgroupBits,
	ir.OpSubgroupOr:             subgroupBits,
	ir.OpSubgroupXor:            subgroupBits,
	ir.OpSubgroupAll:            vote,
	ir.OpSubgroupAny:            vote,
	ir.OpSubgroupBallot:         {{params: []param{{"pred", boolean}}, result: vec4 + u32}},
	ir.OpSubgroupElect:          {{result: boolean}},
	ir.OpSubgroupBroadcast:      broadcast,
	ir.OpSubgroupShuffle:        {{t: narrowNumbers, params: []param{{"e", vecN + tT}, {"id", index}}, result: vecN + tT}},
	ir.OpSubgroupShuffleDown:    shuffleBy,
	ir.OpSubgroupShuffleUp:      shuffleBy,
	ir.OpSubgroupShuffleXor:     {{t: narrowNumbers, params: []param{{"e", vecN + tT}, {"mask", u32}}, result: vecN + tT}},
	ir.OpQuadBroadcast:          broadcast,
	ir.OpQuadSwapDiagonal:       concrete1,
	ir.OpQuadSwapX:              concrete1,
	ir.OpQuadSwapY:              concrete1,
}
