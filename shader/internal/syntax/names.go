package syntax

import "github.com/glint/glint/internal/ir"

// The fixed symbols that the compiler refers to one by one. The others, those
// of predeclaredNames and functionNames, are found with Fixed.
const (
	_ Symbol = iota

	// Predeclared types and type generators.
	SymBool
	SymI32
	SymU32
	SymF32
	SymF16
	SymVec2
	SymVec3
	SymVec4
	SymMat2x2
	SymMat2x3
	SymMat2x4
	SymMat3x2
	SymMat3x3
	SymMat3x4
	SymMat4x2
	SymMat4x3
	SymMat4x4
	SymArray
	SymAtomic
	SymPtr
	SymBuffer
	SymSampler
	SymSamplerComparison
	SymTexture1D
	SymTexture2D
	SymTexture2DArray
	SymTexture3D
	SymTextureCube
	SymTextureCubeArray
	SymTextureMultisampled2D
	SymTextureExternal
	SymTextureDepth2D
	SymTextureDepth2DArray
	SymTextureDepthCube
	SymTextureDepthCubeArray
	SymTextureDepthMultisampled2D
	SymTextureStorage1D
	SymTextureStorage2D
	SymTextureStorage2DArray
	SymTextureStorage3D

	// Predeclared access modes and address spaces.
	SymRead
	SymWrite
	SymReadWrite
	SymFunction
	SymPrivate
	SymWorkgroup
	SymUniform
	SymStorage
	SymImmediate

	// Attributes.
	SymAlign
	SymBinding
	SymBlendSrc
	SymBuiltin
	SymCompute
	SymFragment
	SymGroup
	SymID
	SymInterpolate
	SymInvariant
	SymLocation
	SymMustUse
	SymSize
	SymVertex
	SymWorkgroupSize
	SymSubgroupSize

	// Built-in values, with SymSubgroupSize.
	SymVertexIndex
	SymInstanceIndex
	SymPosition
	SymFrontFacing
	SymFragDepth
	SymSampleIndex
	SymSampleMask
	SymLocalInvocationID
	SymLocalInvocationIndex
	SymGlobalInvocationID
	SymGlobalInvocationIndex
	SymWorkgroupID
	SymWorkgroupIndex
	SymNumWorkgroups
	SymSubgroupInvocationID
	SymSubgroupID
	SymNumSubgroups
	SymPrimitiveIndex
	SymClipDistances

	// Interpolation types and samplings, and depth modes.
	SymPerspective
	SymLinear
	SymFlat
	SymCenter
	SymCentroid
	SymSample
	SymFirst
	SymEither
	SymLess
	SymGreater

	// Enable-extensions, with SymF16, SymClipDistances and SymPrimitiveIndex.
	SymDualSourceBlending
	SymSubgroups
	SymSubgroupSizeControl

	// Triggering rules.
	SymDerivativeUniformity
	SymSubgroupUniformity

	numNamed
)

var namedSymbols = [numNamed]string{
	SymBool: "bool", SymI32: "i32", SymU32: "u32", SymF32: "f32", SymF16: "f16", SymVec2: "vec2",
	SymVec3: "vec3", SymVec4: "vec4", SymMat2x2: "mat2x2", SymMat2x3: "mat2x3", SymMat2x4: "mat2x4",
	SymMat3x2: "mat3x2", SymMat3x3: "mat3x3", SymMat3x4: "mat3x4", SymMat4x2: "mat4x2",
	SymMat4x3: "mat4x3", SymMat4x4: "mat4x4", SymArray: "array", SymAtomic: "atomic", SymPtr: "ptr",
	SymBuffer: "buffer", SymSampler: "sampler", SymSamplerComparison: "sampler_comparison",
	SymTexture1D: "texture_1d", SymTexture2D: "texture_2d", SymTexture2DArray: "texture_2d_array",
	SymTexture3D: "texture_3d", SymTextureCube: "texture_cube",
	SymTextureCubeArray: "texture_cube_array", SymTextureMultisampled2D: "texture_multisampled_2d",
	SymTextureExternal: "texture_external", SymTextureDepth2D: "texture_depth_2d",
	SymTextureDepth2DArray: "texture_depth_2d_array", SymTextureDepthCube: "texture_depth_cube",
	SymTextureDepthCubeArray:      "texture_depth_cube_array",
	SymTextureDepthMultisampled2D: "texture_depth_multisampled_2d",
	SymTextureStorage1D:           "texture_storage_1d", SymTextureStorage2D: "texture_storage_2d",
	SymTextureStorage2DArray: "texture_storage_2d_array", SymTextureStorage3D: "texture_storage_3d",

	SymRead: "read", SymWrite: "write", SymReadWrite: "read_write", SymFunction: "function",
	SymPrivate: "private", SymWorkgroup: "workgroup", SymUniform: "uniform", SymStorage: "storage",
	SymImmediate: "immediate",

	SymAlign: "align", SymBinding: "binding", SymBlendSrc: "blend_src", SymBuiltin: "builtin",
	SymCompute: "compute", SymFragment: "fragment", SymGroup: "group", SymID: "id",
	SymInterpolate: "interpolate", SymInvariant: "invariant", SymLocation: "location",
	SymMustUse: "must_use", SymSize: "size", SymVertex: "vertex", SymWorkgroupSize: "workgroup_size",
	SymSubgroupSize: "subgroup_size",

	SymVertexIndex: "vertex_index", SymInstanceIndex: "instance_index", SymPosition: "position",
	SymFrontFacing: "front_facing", SymFragDepth: "frag_depth", SymSampleIndex: "sample_index",
	SymSampleMask: "sample_mask", SymLocalInvocationID: "local_invocation_id",
	SymLocalInvocationIndex: "local_invocation_index", SymGlobalInvocationID: "global_invocation_id",
	SymGlobalInvocationIndex: "global_invocation_index", SymWorkgroupID: "workgroup_id",
	SymWorkgroupIndex: "workgroup_index", SymNumWorkgroups: "num_workgroups",
	SymSubgroupInvocationID: "subgroup_invocation_id", SymSubgroupID: "subgroup_id",
	SymNumSubgroups: "num_subgroups", SymPrimitiveIndex: "primitive_index",
	SymClipDistances: "clip_distances",

	SymPerspective: "perspective", SymLinear: "linear", SymFlat: "flat", SymCenter: "center",
	SymCentroid: "centroid", SymSample: "sample", SymFirst: "first", SymEither: "either",
	SymLess: "less", SymGreater: "greater",

	SymDualSourceBlending: "dual_source_blending", SymSubgroups: "subgroups",
	SymSubgroupSizeControl: "subgroup_size_control",

	SymDerivativeUniformity: "derivative_uniformity", SymSubgroupUniformity: "subgroup_uniformity",
}

// predeclaredNames lists the type aliases and texel formats.
var predeclaredNames = [...]string{
	"vec2i", "vec2u", "vec2f", "vec2h", "vec3i", "vec3u", "vec3f", "vec3h", "vec4i", "vec4u", "vec4f",
	"vec4h", "mat2x2f", "mat2x2h", "mat2x3f", "mat2x3h", "mat2x4f", "mat2x4h", "mat3x2f", "mat3x2h",
	"mat3x3f", "mat3x3h", "mat3x4f", "mat3x4h", "mat4x2f", "mat4x2h", "mat4x3f", "mat4x3h", "mat4x4f",
	"mat4x4h",

	"rgba8unorm", "rgba8snorm", "rgba8uint", "rgba8sint", "rgba16unorm", "rgba16snorm", "rgba16uint",
	"rgba16sint", "rgba16float", "rg8unorm", "rg8snorm", "rg8uint", "rg8sint", "rg16unorm", "rg16snorm",
	"rg16uint", "rg16sint", "rg16float", "r32uint", "r32sint", "r32float", "rg32uint", "rg32sint",
	"rg32float", "rgba32uint", "rgba32sint", "rgba32float", "bgra8unorm", "r8unorm", "r8snorm",
	"r8uint", "r8sint", "r16unorm", "r16snorm", "r16uint", "r16sint", "r16float", "rgb10a2unorm",
	"rgb10a2uint", "rg11b10ufloat",
}

// functionNames lists the built-in functions.
var functionNames = func() (names [ir.NumOps - ir.FirstBuiltin]string) {
	for i := range names {
		names[i] = (ir.FirstBuiltin + ir.Op(i)).String()
	}
	return names
}()

var reservedWords = [...]string{
	"NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment", "async",
	"attribute", "auto", "await", "become", "cast", "catch", "class", "co_await", "co_return",
	"co_yield", "coherent", "column_major", "common", "compile", "compile_fragment", "concept",
	"const_cast", "consteval", "constexpr", "constinit", "crate", "debugger", "decltype", "delete",
	"demote", "demote_to_helper", "do", "dynamic_cast", "enum", "explicit", "export", "extends",
	"extern", "external", "fallthrough", "filter", "final", "finally", "friend", "from", "fxgroup",
	"get", "goto", "groupshared", "highp", "impl", "implements", "import", "inline", "instanceof",
	"interface", "layout", "lowp", "macro", "macro_rules", "match", "mediump", "meta", "mod", "module",
	"move", "mut", "mutable", "namespace", "new", "nil", "noexcept", "noinline", "nointerpolation",
	"non_coherent", "noncoherent", "noperspective", "null", "nullptr", "of", "operator", "package",
	"packoffset", "partition", "pass", "patch", "pixelfragment", "precise", "precision", "premerge",
	"priv", "protected", "pub", "public", "readonly", "ref", "regardless", "register",
	"reinterpret_cast", "require", "resource", "restrict", "self", "set", "shared", "sizeof", "smooth",
	"snorm", "static", "static_assert", "static_cast", "std", "subroutine", "super", "target",
	"template", "this", "thread_local", "throw", "trait", "try", "type", "typedef", "typeid",
	"typename", "typeof", "union", "unless", "unorm", "unsafe", "unsized", "use", "using", "varying",
	"virtual", "volatile", "wgsl", "where", "with", "writeonly", "yield",
}
