// Package pass makes explicit what WGSL defines and SPIR-V leaves open.
//
// It takes an [ir.Stage] and gives one that computes the same, but relies on
// none of WGSL's guarantees: no index is out of range, no divisor is zero, no
// loop is endless, and so on. Each pass is one file, and the table below lists
// them in order.
//
// A pass is a rule that takes one instruction and emits its replacement, which
// the later passes see in turn. So most passes share a single walk, and a
// function that holds none of their operations is not copied at all.
package pass

import (
	"fmt"
	"slices"

	"github.com/glint/glint/internal/ir"
)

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
	CenteredDivisor bool // the w of a sample's position is already that of the pixel's center
}

// A pass rewrites some operations.
type pass struct {
	name string
	ops  ir.OpSet
	rule func(*rewriter, inst) ir.Value
	// prepare, if set, reports whether the stage needs the pass, and if so changes
	// the stage's globals to suit.
	prepare func(*rewriter) bool
	// walk, if set, rewrites the stage before the next pass starts, because the
	// later passes must be able to look back at all that this one emits.
	walk func(*rewriter)
	// prologue, if set, emits code at the start of the entry point.
	prologue func(*rewriter)
}

// passes lists the passes in order. Those that consult the range analysis come
// first in their walk, where each instruction that they see is from the source.
var passes = [...]pass{
	{name: "pointers", ops: pointerOps, rule: specializeCall, prepare: hasPointerParams, walk: specializePointers},
	{name: "words", ops: wordOps, rule: accessWords, prepare: retypeAsWords, walk: (*rewriter).walk},
	{name: "loops", ops: loopOps, rule: guardLoop},
	{name: "bounds", ops: boundsOps, rule: checkBounds},
	{name: "textures", ops: textureOps, rule: checkTexture},
	{name: "integers", ops: ir.Ops(ir.OpDiv, ir.OpMod, ir.OpShl, ir.OpShr), rule: guardInteger},
	{name: "conversions", ops: ir.Ops(ir.OpConvert), rule: saturateConversion},
	{name: "builtins", ops: polyfillOps, rule: polyfill},
	{name: "discard", ops: discardOps, rule: emulateDiscard, prepare: declareDiscardFlag},
	{name: "position", prologue: centerPosition, prepare: readsPositionPerSample},
	{name: "workgroup", prologue: zeroWorkgroup, prepare: findUnset},
	{name: "split", ops: ir.Ops(ir.OpLoad, ir.OpStore), rule: splitAccess, prepare: hasMemoryToSplit},
}

// A passSet has a bit for each index of passes.
type passSet uint16

const allPasses passSet = 1<<len(passes) - 1

func named(names ...string) (set passSet) {
	for i := range passes {
		if slices.Contains(names, passes[i].name) {
			set |= 1 << i
		}
	}
	return set
}

// interest holds the passes that rewrite each operation.
var interest = func() (sets [ir.NumOps]passSet) {
	for op := range ir.NumOps {
		for i := range passes {
			if passes[i].ops.Has(op) {
				sets[op] |= 1 << i
			}
		}
	}
	return sets
}()

// A short program can ask the passes for exponentially much, through nested
// structures or pointer parameters. So they may emit only in proportion to it.
const (
	baseBudget = 1 << 19 // instructions
	growth     = 64      // more of them for each that the stage has
	maxCopies  = 1 << 14 // of functions, for the shapes of their pointer arguments
)

var errTooManyCopies = fmt.Errorf("the shader passes pointers to its functions in more than %d different ways", maxCopies)

// A Runner applies passes, and keeps its memory from one stage to the next.
// The zero value is ready to use.
type Runner struct{ r rewriter }

// Run applies every pass. The result is valid until the next call.
func (p *Runner) Run(s *ir.Stage, o Options) (*ir.Stage, error) { return p.run(s, o, allPasses) }

// SpecializePointers applies only the pass that removes pointer parameters.
// In the result, a pointer argument is always a whole variable in the function
// address space, or a parameter that stands for one.
func SpecializePointers(s *ir.Stage) (*ir.Stage, error) {
	return new(Runner).run(s, Options{}, named("pointers"))
}

func (p *Runner) run(s *ir.Stage, o Options, selected passSet) (*ir.Stage, error) {
	r := &p.r
	r.stage, r.opts, r.passes, r.interest = s.Fork(), o, passes[:], &interest
	r.active, r.used, r.emitted, r.budget = 0, 0, 0, baseBudget
	for _, index := range s.Reach.Functions {
		r.budget += growth * len(s.Functions[index].Insts)
	}
	for i := range passes {
		pass := &passes[i]
		if selected&(1<<i) == 0 || pass.prepare != nil && !pass.prepare(r) {
			continue
		}
		r.active |= 1 << i
		if pass.walk != nil {
			pass.walk(r)
			r.active = 0
		}
	}
	r.walk()
	switch {
	case r.emitted > r.budget:
		return nil, fmt.Errorf("the shader expands to more than %d instructions", r.budget)
	case len(r.stage.Functions) > len(s.Functions)+maxCopies:
		return nil, errTooManyCopies
	}
	return r.stage, nil
}
