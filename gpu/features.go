package gpu

// Features is a set of optional features: WebGPU's, and glint's own.
type Features uint32

// The bits of [Features].
const (
	FeatureDepthClipControl Features = 1 << iota
	FeatureDepth32FloatStencil8
	FeatureTextureCompressionBC
	FeatureTimestampQuery
	FeatureIndirectFirstInstance
	FeatureShaderF16
	FeatureRG11B10UfloatRenderable
	FeatureBGRA8UnormStorage
	FeatureFloat32Filterable
	FeatureFloat32Blendable
	FeatureClipDistances
	FeatureDualSourceBlending
	FeatureSubgroups
	FeatureSubgroupSizeControl
	FeaturePrimitiveIndex
	FeatureTextureFormatsTier1
	FeatureTextureFormatsTier2
	FeatureTextureCompressionBCSliced3D
	FeatureTextureComponentSwizzle

	// The rest are glint's own, which no browser has to offer.

	FeatureShaderI64         // enable glint_i64
	FeatureShaderAtomicI64   // atomic<i64> and atomic<u64>, beside FeatureShaderI64
	FeatureShaderF64         // enable glint_f64
	FeatureShaderAtomicF32   // enable glint_atomic_f32
	FeatureShaderStrictFloat // enable glint_strict_float

	// FeatureSubgroupMatrix is for "enable chromium_experimental_subgroup_matrix".
	FeatureSubgroupMatrix
)

func (f Features) String() string {
	return flagNames(f, "depth-clip-control", "depth32float-stencil8", "texture-compression-bc",
		"timestamp-query", "indirect-first-instance", "shader-f16",
		"rg11b10ufloat-renderable", "bgra8unorm-storage", "float32-filterable",
		"float32-blendable", "clip-distances", "dual-source-blending", "subgroups",
		"subgroup-size-control", "primitive-index", "texture-formats-tier1",
		"texture-formats-tier2", "texture-compression-bc-sliced-3d", "texture-component-swizzle",
		"shader-i64", "shader-atomic-i64", "shader-f64", "shader-atomic-f32", "shader-strict-float",
		"subgroup-matrix")
}

// Has reports whether f holds every feature of want.
func (f Features) Has(want Features) bool { return f&want == want }
