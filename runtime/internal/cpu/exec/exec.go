// Package exec runs shaders on the CPU. It takes a valid stage before any pass,
// and resources that the runtime has validated against it.
//
// A [Program] runs a whole workgroup, or a batch of vertices or fragments, in
// lock step: each instruction is a loop over the invocations, which are its
// lanes. So the cost of dispatch is shared, and a barrier has nothing to wait for.
//
// Compiling has four steps:
//
//   - Translation breaks values into scalars, inlines calls, and turns a pointer into
//     a memory with an address for each lane. The builder that it writes to folds
//     constants, shares equal computations and moves them out of loops.
//   - The optimiser drops dead code and fuses instructions.
//   - The divergence analysis finds the values that all lanes share, which are then
//     computed once, and the few writes that must spare inactive lanes. Small
//     branches and inner loops are then rewritten to need fewer of those.
//   - Linking assigns registers and makes steps: runs of code for package lane, and
//     Go functions for control flow and for builtins that no vector instruction does.
//
// A load that is out of bounds gives zero or another element of the same value.
// Such a store or atomic operation does nothing.
package exec

import (
	"fmt"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/cover"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// The executor's limits.
const (
	// Lanes is the number of vertices or fragments that a Runner holds.
	Lanes = 256
	// MaxInvocations is the size of the largest workgroup.
	MaxInvocations = lane.Max
	// MaxWorkgroups bounds each dimension of a grid, so that 64 bits count all three.
	MaxWorkgroups = 1 << 21
	// MinSubgroupSize and MaxSubgroupSize bound what @subgroup_size may ask for.
	MinSubgroupSize = 4
	MaxSubgroupSize = 128

	defaultSubgroupSize = 32
	maxInstructions     = 1 << 22
	// maxMemory bounds, in bytes for one core, each of the registers, the constants,
	// and the arrays of all lanes together.
	maxMemory = 256 << 20
	// Small workgroups are batched only while their arrays fit in batchMemory.
	batchMemory = 1 << 20
)

// Options say how to compile a stage.
type Options struct {
	// Sanitize makes an access out of bounds, or a data race, end the run with an
	// error. Workgroups then run one after another.
	Sanitize bool
	// TrapNaN does the same for a NaN, an infinity or an open result that is stored or output.
	TrapNaN bool
	// KeepInputs gives a row to each input, even one that the shader never reads.
	KeepInputs bool
	// Coverage, if it is not nil, counts the statements that run.
	Coverage *cover.Profile
	// Debug holds the switches of tests.
	Debug debug.Compute
}

// A Binding is what a module-scope variable stands for. One field is set.
type Binding struct {
	// Bytes is a buffer's bound range or the immediate data: aligned to four bytes,
	// and shorter than 2 GiB.
	Bytes   []byte
	View    *texture.View
	Sampler *texture.Sampler
}

// Resources are what a shader can reach.
type Resources struct {
	// Bindings is indexed like the stage's Globals. Only those in its Reach are read.
	Bindings []Binding
}

// A Program is a compiled stage. It is safe for concurrent use.
type Program struct {
	stage    *ir.Stage
	sanitize bool
	debug    debug.Compute
	steps    []step

	trap       bool
	keepInputs bool
	watches    bool // whether the race detector is told of any access
	counters   cover.Counters

	lanes int // of a varying register
	batch int // how many workgroups, side by side in x, run at once

	storage
	arrayBytes int    // of the memory for all lanes' own arrays
	constants  []byte // the memory for constant arrays
	lengths    []length
	grid       gridInputs
	ports      map[port]lane.Operand

	runners sync.Pool
}

// A length is a register that holds the size in bytes of a binding.
type length struct {
	global uint32
	reg    lane.Operand
}

// Compile prepares a stage to run. It fails only if the stage is past a limit.
func Compile(stage *ir.Stage, o Options) (*Program, error) {
	return compile(stage, o, chooseOutlined(stage))
}

func compile(stage *ir.Stage, o Options, outlined map[uint32]bool) (*Program, error) {
	size := invocations(stage)
	if size > MaxInvocations {
		return nil, fmt.Errorf("a workgroup of %d invocations is over the CPU driver's limit of %d", size, MaxInvocations)
	}
	batch := 1
	if !o.Sanitize && !o.TrapNaN && o.Debug.Order == nil && canBatch(stage) {
		batch = max(Lanes/size, 1)
	}

	// The first translation is hopeful: it keeps every small variable in registers,
	// and batches fully. If it learns better, there is another. A variable that moves
	// to memory may have held the constant index of one more, so hope has its limit.
	const hopefulTries = 4
	inMemory := map[origin]bool{}
	counters := o.Coverage.Add(stage.Module)
	for try := 0; ; try++ {
		p := &Program{stage: stage, sanitize: o.Sanitize, trap: o.TrapNaN, keepInputs: o.KeepInputs, counters: counters, debug: o.Debug, batch: batch}
		p.lanes = int(ir.RoundUp(uint64(size*batch), lane.Granule))
		wereInMemory := len(inMemory)
		c := newCompiler(p, outlined, inMemory)
		c.compositesInMemory = try >= hopefulTries
		code := c.entryPoint()

		workgroupBytes := max(4*int(c.peakSlots)*size, 1)
		if fit := max(batchMemory/workgroupBytes, 1); fit < batch {
			batch = fit
			continue
		}
		if c.err == nil && len(inMemory) > wereInMemory {
			continue
		}
		return c.finish(code)
	}
}

// finish makes the program from the entry point's code.
func (c *compiler) finish(code []inst) (*Program, error) {
	p := c.program
	// A checked program keeps every input, because its reports name an invocation by them.
	if c.err == nil && !p.Checked() && !p.keepInputs {
		code = c.prune(code)
		c.dropUnreadInputs(code)
	}
	p.steps = c.link(code)
	if c.err != nil {
		return nil, fmt.Errorf("entry point '%s': %w", c.stage.Function().Name, c.err)
	}
	p.storage = c.storage
	p.arrayBytes = 4 * int(c.peakSlots) * p.lanes
	return p, nil
}

// invocations returns the size of a workgroup, or of a Runner's batch.
func invocations(stage *ir.Stage) int {
	if stage.Entry.Stage != gpu.StageCompute {
		return Lanes
	}
	size := uint64(1)
	for _, n := range stage.Workgroup {
		size = min(size*uint64(n), 1<<31-1)
	}
	return int(size)
}

var (
	subgroupOps = ir.OpsWhere(ir.Op.IsSubgroup)
	pollingOps  = ir.Ops(ir.OpAtomicLoad, ir.OpAtomicExchange, ir.OpAtomicCompareExchangeWeak)
)

// canBatch reports whether the lanes of several workgroups can stand side by side.
func canBatch(stage *ir.Stage) bool {
	for _, g := range stage.Reach.Globals {
		if stage.Globals[g].Space == ir.SpaceWorkgroup {
			return false
		}
	}
	// A workgroup that spins on an atomic could be waiting for one in its own batch.
	ops := &stage.Reach.Ops
	return !ops.Meets(subgroupOps) && (!ops.Has(ir.OpLoop) || !ops.Meets(pollingOps))
}

// The memories of a lane.Unit are indexed like the stage's Globals, then by these.
func (p *Program) arrayMemory() uint32    { return uint32(len(p.stage.Globals)) }
func (p *Program) constantMemory() uint32 { return p.arrayMemory() + 1 }

// position returns where a span starts, in the form that editors read.
func (p *Program) position(span ir.Span) string {
	at := p.stage.Module.Source.Position(span.Start)
	return fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column)
}
