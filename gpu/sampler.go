package gpu

// SamplerState says how a texture is sampled. The zero value takes the nearest
// texel and clamps to the edge.
type SamplerState struct {
	AddressModeU, AddressModeV, AddressModeW AddressMode
	MagFilter, MinFilter, MipmapFilter       FilterMode

	LODMinClamp float32
	LODMaxClamp float32 // zero stands for 32; see [BaseLevelOnly]

	Compare       CompareFunction // if set, this is a comparison sampler
	MaxAnisotropy uint16          // zero stands for 1; above 1, every filter must be linear
}

// BaseLevelOnly as [SamplerState.LODMaxClamp] clamps the level of detail to zero.
const BaseLevelOnly = -1

// AddressMode is what a sampler does with coordinates outside the texture.
type AddressMode uint8

// The values of [AddressMode].
const (
	AddressClampToEdge AddressMode = iota
	AddressRepeat
	AddressMirrorRepeat
)

func (m AddressMode) String() string { return enumName(m, "clamp-to-edge", "repeat", "mirror-repeat") }

// FilterMode is how a sampler combines neighboring texels or mip levels.
type FilterMode uint8

// The values of [FilterMode].
const (
	FilterNearest FilterMode = iota
	FilterLinear
)

func (m FilterMode) String() string { return enumName(m, "nearest", "linear") }

// CompareFunction compares a new value, on the left, with a stored one.
type CompareFunction uint8

// The values of [CompareFunction].
const (
	CompareUndefined CompareFunction = iota
	CompareNever
	CompareLess
	CompareEqual
	CompareLessEqual
	CompareGreater
	CompareNotEqual
	CompareGreaterEqual
	CompareAlways
)

func (f CompareFunction) String() string {
	return enumName(f, "undefined", "never", "less", "equal", "less-equal", "greater", "not-equal",
		"greater-equal", "always")
}
