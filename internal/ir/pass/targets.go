package pass

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// In each list, the passes that consult the range analysis come before any that
// would emit their operations, so that each such instruction is from the source.

// spirvPasses make explicit all that WGSL defines and SPIR-V leaves open.
var spirvPasses = list{passes: []*pass{
	&inPlacePass, &copiesPass, &pointersPass, &tilesPass, &wordsPass, &linearPass,
	&alikePass, &loopsPass, &storesPass, &boundsPass, &texturesPass, &integersPass, &conversionsPass, &widePass, &doublesPass, &roundingPass,
	&builtinsPass, &levelsPass, &signedPass, &floatSignPass, &discardPass, &positionPass, &workgroupPass, &floatAtomicsPass, &strictPass, &zeroPass, &splitPass,
}}

// wgslPasses keep a stage to the WGSL that every compiler takes, naga among them.
// They change no binding, and no input or output but a compute shader's built-in ones.
var wgslPasses = list{passes: []*pass{&pointersPass, &linearPass, &lanePass, &storesPass, &portablePass, &floatAtomicsPass, &opaquePass}}

// nagaPasses also spell out what naga gets wrong, and may change a stage's interface.
var nagaPasses = list{passes: []*pass{
	&inPlacePass, &copiesPass, &pointersPass, &wordsPass, &linearPass,
	&alikePass, &storesPass, &uniformsPass, &halvesPass, &widePass, &doublesPass, &roundingPass, &wideBitcastsPass, &builtinsPass,
	&discardPass, &positionPass, &workgroupPass, &flattenPass, &bgraPass, &outputsPass, &externalPass, &portablePass, &floatAtomicsPass, &opaquePass,
}}

// Options say what a pass may leave to the device, or leave out. With the zero
// value everything is made explicit.
type Options struct {
	NoBoundsChecks bool // indexes and texel addresses are trusted
	NoLoopGuards   bool // loops are trusted to end

	RobustBuffers   bool // an access past the end of a binding reads zero or is dropped
	RobustImages    bool // so is one outside a mip level of a texture
	Demote          bool // discard demotes to a helper invocation
	StandardLayout  bool // uniform buffers may be laid out as storage buffers are
	ZeroedWorkgroup bool // workgroup memory starts as zero
	PackedDot       bool // dot4I8Packed and dot4U8Packed are native
	FloatAtomics    bool // so are the operations on an atomic<f32>, but for subtraction

	fixed FixedFunction
}

// FixedFunction is what a shader must do in place of the stages around it.
type FixedFunction struct {
	BGRA       []uint32    // the locations of vertex inputs that arrive with red and blue swapped
	DepthRange *[2]float32 // what frag_depth is clamped to, or nil
	DualSource bool        // whether blending uses a second source; if not, that output is dropped
}

// ForSPIRV readies a stage for the SPIR-V writer. The result is valid until the next call.
func (p *Runner) ForSPIRV(s *ir.Stage, o Options) (*ir.Stage, error) {
	return p.run(s, &spirvPasses, o)
}

// ForWGSL readies a stage for the WGSL writer, unless ForNaga has. The result is
// valid until the next call.
func (p *Runner) ForWGSL(s *ir.Stage) *ir.Stage {
	if s.Consumer.Naga != 0 {
		return s
	}
	if ready, err := p.run(s, &wgslPasses, Options{}); err == nil {
		return ready
	}
	// Past the budget the pointer parameters stay, which is still valid WGSL. None
	// of the other passes grows exponentially, or stops short.
	others := slices.DeleteFunc(slices.Clone(wgslPasses.passes), func(p *pass) bool { return p == &pointersPass })
	p.r.rewrite(s, &list{passes: others}, Options{})
	return p.r.stage
}

// ForNaga readies a stage to be written as WGSL for a major version of naga. It
// may change the stage's interface:
//
//   - Buffer views, uniforms without extended alignment, and immediates with f16
//     become arrays of words. Such a uniform's size is rounded up to 16 bytes.
//   - Fragment outputs of f16 become f32.
//   - An external texture becomes a texture_2d<f32>.
//   - A workgroup becomes one-dimensional if the shader asks for its place in a subgroup.
func ForNaga(s *ir.Stage, version int, fixed FixedFunction) (*ir.Stage, error) {
	consumer := s.Consumer
	consumer.Inlines = true
	consumer.Naga = version
	return new(Runner).run(s.For(consumer), &nagaPasses, Options{PackedDot: true, fixed: fixed})
}
