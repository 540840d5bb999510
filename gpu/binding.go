package gpu

// ShaderStage is a set of shader stages.
type ShaderStage uint32

// The bits of [ShaderStage].
const (
	StageVertex ShaderStage = 1 << iota
	StageFragment
	StageCompute
)

func (s ShaderStage) String() string { return flagNames(s, "vertex", "fragment", "compute") }

// BindGroupLayoutEntry describes one binding of a bind group. Type says which of
// the later fields apply; the others must be zero. Entries compare with ==.
type BindGroupLayoutEntry struct {
	Binding    uint32
	Visibility ShaderStage
	Type       BindingType

	// For buffers. With a MinBindingSize of zero, the size is checked at each draw
	// or dispatch instead.
	HasDynamicOffset bool
	MinBindingSize   uint64

	// For BindingTexture and BindingStorageTexture. Zero stands for View2D.
	ViewDimension ViewDimension

	// For BindingTexture.
	SampleType   SampleType
	Multisampled bool

	// For BindingStorageTexture.
	Access StorageAccess
	Format TextureFormat
}

// BindingType is the kind of resource that a binding takes.
type BindingType uint8

// The values of [BindingType].
const (
	BindingUndefined BindingType = iota
	BindingUniformBuffer
	BindingStorageBuffer
	BindingReadOnlyStorageBuffer
	BindingFilteringSampler
	BindingNonFilteringSampler
	BindingComparisonSampler
	BindingTexture
	BindingStorageTexture
	BindingExternalTexture // takes a 2D view of a filterable texture
)

func (t BindingType) String() string {
	return enumName(t, "undefined", "uniform", "storage", "read-only-storage", "filtering", "non-filtering",
		"comparison", "texture", "storage-texture", "external-texture")
}

// IsBuffer reports whether the binding takes a buffer.
func (t BindingType) IsBuffer() bool {
	return t == BindingUniformBuffer || t == BindingStorageBuffer || t == BindingReadOnlyStorageBuffer
}

// IsSampler reports whether the binding takes a sampler.
func (t BindingType) IsSampler() bool {
	return t == BindingFilteringSampler || t == BindingNonFilteringSampler || t == BindingComparisonSampler
}

// SampleType is what a shader gets when it reads a texture.
type SampleType uint8

// The values of [SampleType].
const (
	SampleFloat SampleType = iota
	SampleUnfilterableFloat
	SampleDepth
	SampleSint
	SampleUint
)

func (t SampleType) String() string {
	return enumName(t, "float", "unfilterable-float", "depth", "sint", "uint")
}

// StorageAccess is what a shader may do to a storage texture.
type StorageAccess uint8

// The values of [StorageAccess].
const (
	AccessWriteOnly StorageAccess = iota
	AccessReadOnly
	AccessReadWrite
)

func (a StorageAccess) String() string { return enumName(a, "write-only", "read-only", "read-write") }
