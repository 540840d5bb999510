package exec

import (
	"context"
	"fmt"
	goruntime "runtime"
	"time"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
	"github.com/glint/glint/runtime/internal/cpu/texture"
)

// A Runner holds the state of one batch of invocations. It belongs to one goroutine.
//
// In a fragment shader lanes 4k to 4k+3 are a quad, at (0,0), (1,0), (0,1) and (1,1).
type Runner struct {
	// Helper marks the fragments that only help with derivatives, and whose writes
	// are dropped. The caller sets it before Run, and discard adds to it.
	Helper []bool

	program  *Program
	unit     lane.Unit
	parked   []lane.Mask // for each label; empty between runs
	bindings []Binding
	shared   [][]byte // the memories of workgroup variables

	call     texture.Call
	textures *texture.Reader
	tiles    []uint32 // see tileWords

	ctx     context.Context
	polls   uint
	yielded time.Time
	longest []uint64 // for each loop, the most passes that it has ever needed
	err     error
	stop    *stopError // err, if the context has ended

	group [3]uint32 // the first workgroup of the batch
	races *raceDetector

	incidents incidents // for the NaN trap
}

// Acquire returns a runner for a vertex or fragment shader.
func (p *Program) Acquire() *Runner {
	if r, ok := p.runners.Get().(*Runner); ok {
		return r
	}
	r := &Runner{
		Helper: make([]bool, p.lanes), program: p, unit: lane.NewUnit(p.words, p.lanes),
		parked: make([]lane.Mask, len(p.labels)), longest: make([]uint64, len(p.labels)),
	}
	for _, init := range p.initial {
		if init.reg.IsUniform() {
			r.unit.Set(init.reg, init.words[0])
		} else {
			copy(r.unit.Row(init.reg), init.words)
		}
	}
	memory := make([][]byte, p.blameMemory()+1)
	memory[p.arrayMemory()] = make([]byte, p.arrayBytes)
	memory[p.constantMemory()] = p.constants
	for _, i := range p.stage.Reach.Globals {
		if g := &p.stage.Globals[i]; g.Space == ir.SpaceWorkgroup {
			memory[i] = make([]byte, ir.RoundUp(p.stage.Size(g.Type), 4))
			r.shared = append(r.shared, memory[i])
		}
	}
	if p.trap {
		memory[p.blameMemory()] = make([]byte, p.arrayBytes)
	}
	r.unit.Memory = memory
	return r
}

// Release gives the runner back to its program, which then keeps no resource alive.
func (r *Runner) Release() {
	r.eachBinding(func(i uint32) { r.unit.Memory[i] = nil })
	r.bindings, r.ctx, r.races = nil, nil, nil
	r.call = texture.Call{}
	clear(r.Helper)
	clear(r.longest)
	r.program.runners.Put(r)
}

// Run runs the shader in the first n lanes, from their inputs to their outputs.
//
// If ctx ends first, the error wraps its cause and names the loop that was running.
func (r *Runner) Run(ctx context.Context, res *Resources, n int) error {
	r.bind(ctx, res)
	if r.program.watches {
		r.beginFragments(n) // No vertex shader is watched.
	}
	r.unit.Activate(n)
	r.poll()
	r.run(r.program.steps)
	return r.err
}

func (r *Runner) eachBinding(f func(global uint32)) {
	stage := r.program.stage
	for _, i := range stage.Reach.Globals {
		if stage.Globals[i].Space != ir.SpaceWorkgroup {
			f(i)
		}
	}
}

func (r *Runner) bind(ctx context.Context, res *Resources) {
	r.ctx = ctx
	r.bindings = res.Bindings
	r.err, r.stop = nil, nil
	r.eachBinding(func(i uint32) {
		if int(i) < len(res.Bindings) {
			r.unit.Memory[i] = res.Bindings[i].Bytes
		}
	})
	for _, l := range r.program.lengths {
		r.unit.Set(l.reg, uint32(len(r.unit.Memory[l.global])))
	}
}

// fail ends every invocation, so that the steps unwind.
func (r *Runner) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.unit.Activate(0)
	clear(r.parked)
}

// poll now and then checks whether the context has ended.
func (r *Runner) poll() {
	r.polls++
	if r.polls%64 == 0 {
		r.checkContext()
	}
}

// yieldEvery is how long a shader runs before other goroutines get a turn.
const yieldEvery = 500 * time.Microsecond

func (r *Runner) checkContext() {
	// Shaders take every core, and a timer fires only when one is given up. Go would preempt
	// us after 10 to 20 ms, and on wasm never, which would make each caller's deadline that late.
	if time.Since(r.yielded) >= yieldEvery {
		goruntime.Gosched()
		r.yielded = time.Now()
	}
	if r.ctx.Err() != nil && r.err == nil {
		r.stop = &stopError{program: r.program, cause: context.Cause(r.ctx)}
		r.fail(r.stop)
	}
}

// leaveLoop is told of each loop that ends, the innermost first. Of those that a stop
// cuts short, the endless one is taken to be the innermost that has run for longer
// than it ever needed before, or else the outermost.
func (r *Runner) leaveLoop(loop label, passes uint64) {
	switch {
	case r.stop == nil:
		r.longest[loop] = max(r.longest[loop], passes)
	case !r.stop.sure && r.program.labels[loop] != ir.Span{}:
		r.stop.loop = loop
		r.stop.passes = passes
		r.stop.sure = passes > r.longest[loop]
	}
}

// A stopError says that the context ended while a shader ran.
type stopError struct {
	program *Program
	cause   error
	loop    label
	passes  uint64 // 0 if no loop was running
	sure    bool   // whether that loop had never run so long before
}

func (e *stopError) Error() string {
	name := e.program.stage.Function().Name
	if e.passes == 0 {
		return fmt.Sprintf("'%s' was stopped: %v", name, e.cause)
	}
	return fmt.Sprintf("%s: '%s' was stopped in this loop, which had not ended after %d iterations: %v",
		e.program.position(e.program.labels[e.loop]), name, e.passes, e.cause)
}

func (e *stopError) Unwrap() error { return e.cause }
