package gpu

// PrimitiveState says how vertices become primitives. The zero value draws
// triangle lists and culls nothing.
type PrimitiveState struct {
	Topology         Topology
	StripIndexFormat IndexFormat // needed for indexed draws of strips, where the largest index restarts the strip
	FrontFace        FrontFace
	CullMode         CullMode
	UnclippedDepth   bool // needs FeatureDepthClipControl
}

// Topology is the kind of primitive that a draw makes.
type Topology uint8

// The values of [Topology].
const (
	TriangleList Topology = iota
	TriangleStrip
	LineList
	LineStrip
	PointList
)

func (t Topology) String() string {
	return enumName(t, "triangle-list", "triangle-strip", "line-list", "line-strip", "point-list")
}

// FrontFace is the winding of the triangles that face the viewer.
type FrontFace uint8

// The values of [FrontFace].
const (
	FrontCCW FrontFace = iota
	FrontCW
)

func (f FrontFace) String() string { return enumName(f, "ccw", "cw") }

// CullMode says which triangles are dropped.
type CullMode uint8

// The values of [CullMode].
const (
	CullNone CullMode = iota
	CullFront
	CullBack
)

func (m CullMode) String() string { return enumName(m, "none", "front", "back") }

// NoBits as a stencil or sample mask selects nothing. (A zero mask stands for
// WebGPU's default, which selects everything.)
const NoBits = 1 << 31

// MultisampleState says how many samples a pixel has, and which are written.
type MultisampleState struct {
	Count           uint32 // 1 or 4; zero stands for 1
	Mask            uint32 // zero stands for all samples; see [NoBits]
	AlphaToCoverage bool
}

// DepthStencilState sets the depth and stencil tests. With no Format, a pipeline
// has no depth-stencil attachment.
type DepthStencilState struct {
	Format       TextureFormat
	DepthWrite   bool
	DepthCompare CompareFunction // needed with DepthWrite; otherwise zero stands for CompareAlways

	StencilFront, StencilBack         StencilFaceState
	StencilReadMask, StencilWriteMask uint32 // zero stands for all bits; see [NoBits]

	DepthBias           int32
	DepthBiasSlopeScale float32
	DepthBiasClamp      float32
}

// StencilFaceState sets the stencil test for the primitives that face one way.
type StencilFaceState struct {
	Compare                     CompareFunction // zero stands for CompareAlways
	FailOp, DepthFailOp, PassOp StencilOperation
}

// StencilOperation is what a fragment does to the stored stencil value.
type StencilOperation uint8

// The values of [StencilOperation].
const (
	StencilKeep StencilOperation = iota
	StencilZero
	StencilReplace
	StencilInvert
	StencilIncrementClamp
	StencilDecrementClamp
	StencilIncrementWrap
	StencilDecrementWrap
)

func (o StencilOperation) String() string {
	return enumName(o, "keep", "zero", "replace", "invert", "increment-clamp", "decrement-clamp",
		"increment-wrap", "decrement-wrap")
}

// LoadOp is what an attachment holds when a render pass begins.
type LoadOp uint8

// The values of [LoadOp].
const (
	LoadClear LoadOp = iota // the clear value
	LoadKeep                // what it held before
)

func (o LoadOp) String() string { return enumName(o, "clear", "load") }

// StoreOp is what an attachment holds when a render pass has ended.
type StoreOp uint8

// The values of [StoreOp].
const (
	StoreKeep    StoreOp = iota // what the pass drew
	StoreDiscard                // zeros
)

func (o StoreOp) String() string { return enumName(o, "store", "discard") }
