package gpu

// ColorTargetState describes one color attachment of a render pipeline. With no
// Format, its location is unused.
type ColorTargetState struct {
	Format    TextureFormat
	Blend     BlendState     // the zero value does not blend
	WriteMask ColorWriteMask // zero stands for WriteAll
}

// ColorWriteMask is the set of channels that a pipeline writes.
type ColorWriteMask uint32

// The bits of [ColorWriteMask].
const (
	WriteRed ColorWriteMask = 1 << iota
	WriteGreen
	WriteBlue
	WriteAlpha

	WriteAll                 = WriteRed | WriteGreen | WriteBlue | WriteAlpha
	WriteNone ColorWriteMask = NoBits
)

// BlendState says how a fragment's color, the source, is combined with the stored
// color, the destination.
type BlendState struct{ Color, Alpha BlendComponent }

// BlendComponent is Operation(source × SrcFactor, destination × DstFactor).
type BlendComponent struct {
	Operation BlendOperation
	SrcFactor BlendFactor // zero stands for BlendOne
	DstFactor BlendFactor // zero stands for BlendZero, and for BlendOne with BlendMin and BlendMax
}

// AlphaBlending lays a source with straight alpha over the destination.
func AlphaBlending() BlendState {
	return BlendState{
		Color: BlendComponent{SrcFactor: BlendSrcAlpha, DstFactor: BlendOneMinusSrcAlpha},
		Alpha: BlendComponent{SrcFactor: BlendOne, DstFactor: BlendOneMinusSrcAlpha},
	}
}

// PremultipliedAlphaBlending lays a source with premultiplied alpha over the destination.
func PremultipliedAlphaBlending() BlendState {
	over := BlendComponent{SrcFactor: BlendOne, DstFactor: BlendOneMinusSrcAlpha}
	return BlendState{Color: over, Alpha: over}
}

// BlendOperation combines the weighted source and destination.
type BlendOperation uint8

// The values of [BlendOperation].
const (
	BlendAdd BlendOperation = iota
	BlendSubtract
	BlendReverseSubtract
	BlendMin
	BlendMax
)

func (o BlendOperation) String() string {
	return enumName(o, "add", "subtract", "reverse-subtract", "min", "max")
}

// BlendFactor weighs the source or the destination. The Src1 factors need
// FeatureDualSourceBlending.
type BlendFactor uint8

// The values of [BlendFactor].
const (
	BlendUndefined BlendFactor = iota
	BlendZero
	BlendOne
	BlendSrc
	BlendOneMinusSrc
	BlendSrcAlpha
	BlendOneMinusSrcAlpha
	BlendDst
	BlendOneMinusDst
	BlendDstAlpha
	BlendOneMinusDstAlpha
	BlendSrcAlphaSaturated
	BlendConstant
	BlendOneMinusConstant
	BlendSrc1
	BlendOneMinusSrc1
	BlendSrc1Alpha
	BlendOneMinusSrc1Alpha
)

func (f BlendFactor) String() string {
	return enumName(f, "undefined", "zero", "one", "src", "one-minus-src", "src-alpha",
		"one-minus-src-alpha", "dst", "one-minus-dst", "dst-alpha", "one-minus-dst-alpha",
		"src-alpha-saturated", "constant", "one-minus-constant", "src1", "one-minus-src1",
		"src1-alpha", "one-minus-src1-alpha")
}
