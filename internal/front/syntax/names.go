package syntax

import "github.com/glint/glint/internal/ir"

// The fixed symbols that the compiler refers to one by one. The others, those
// of predeclaredNames and functionNames, are found with Fixed.
const (
	_ Symbol = iota

	// Predeclared type generators and texture types.
	SymArray
	SymAtomic
	SymPtr
	SymBuffer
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

	// The built-in value that takes an argument.
	SymFragDepth

	// Triggering rules.
	SymDerivativeUniformity
	SymSubgroupUniformity
	SymSubgroupMatrixUniformity // in the group "chromium"
	// Those of WESL's linker.
	SymUnsupportedWildcard
	SymCrossPackageWildcard
	SymWildcardShadow
	SymBuiltinShadow

	// WESL's attributes whose names are not keywords.
	symElif
	symWildcardable

	numNamed
)

var namedSymbols = [numNamed]string{
	SymArray: "array", SymAtomic: "atomic", SymPtr: "ptr", SymBuffer: "buffer",
	SymTexture1D: "texture_1d", SymTexture2D: "texture_2d", SymTexture2DArray: "texture_2d_array",
	SymTexture3D: "texture_3d", SymTextureCube: "texture_cube",
	SymTextureCubeArray: "texture_cube_array", SymTextureMultisampled2D: "texture_multisampled_2d",
	SymTextureExternal: "texture_external", SymTextureDepth2D: "texture_depth_2d",
	SymTextureDepth2DArray: "texture_depth_2d_array", SymTextureDepthCube: "texture_depth_cube",
	SymTextureDepthCubeArray:      "texture_depth_cube_array",
	SymTextureDepthMultisampled2D: "texture_depth_multisampled_2d",
	SymTextureStorage1D:           "texture_storage_1d", SymTextureStorage2D: "texture_storage_2d",
	SymTextureStorage2DArray: "texture_storage_2d_array", SymTextureStorage3D: "texture_storage_3d",

	SymAlign: "align", SymBinding: "binding", SymBlendSrc: "blend_src", SymBuiltin: "builtin",
	SymCompute: "compute", SymFragment: "fragment", SymGroup: "group", SymID: "id",
	SymInterpolate: "interpolate", SymInvariant: "invariant", SymLocation: "location",
	SymMustUse: "must_use", SymSize: "size", SymVertex: "vertex", SymWorkgroupSize: "workgroup_size",
	SymSubgroupSize: "subgroup_size",

	SymFragDepth: "frag_depth",

	SymDerivativeUniformity: "derivative_uniformity", SymSubgroupUniformity: "subgroup_uniformity",
	SymSubgroupMatrixUniformity: "subgroup_matrix_uniformity",
	SymUnsupportedWildcard:      "unsupported_wildcard", SymCrossPackageWildcard: "cross_package_wildcard",
	SymWildcardShadow: "wildcard_shadow", SymBuiltinShadow: "builtin_shadow",

	symElif: "elif", symWildcardable: "wildcardable",
}

// predeclaredNames lists the other types and type generators, and the enumerants.
var predeclaredNames = [...]string{
	"bool", "i32", "u32", "f32", "f16", "i64", "u64", "f64", "sampler", "sampler_comparison", "vec2", "vec3", "vec4",
	"mat2x2", "mat2x3", "mat2x4", "mat3x2", "mat3x3", "mat3x4", "mat4x2", "mat4x3", "mat4x4",
	"read", "write", "read_write", "function", "private", "workgroup", "uniform", "storage", "immediate",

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

	// Those of subgroup matrices, with the functions that are not among ir.BuiltinFuncs.
	"subgroup_matrix_left", "subgroup_matrix_right", "subgroup_matrix_result", "u8", "i8", "row_major", "col_major",
	"subgroupMatrixLoad", "subgroupMatrixStore", "subgroupMatrixMultiply", "subgroupMatrixMultiplyAccumulate",
	"subgroupMatrixScalarAdd", "subgroupMatrixScalarSubtract", "subgroupMatrixScalarMultiply",
}

// functionNames lists the built-in functions.
var functionNames = func() (names [len(ir.BuiltinFuncs)]string) {
	for i, op := range ir.BuiltinFuncs {
		names[i] = op.String()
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
