package exec

import (
	"context"
	"errors"
	goruntime "runtime"
	"sync"
	"sync/atomic"
)

// A dispatch hands out a grid's batches, in order, to the goroutines that run it.
type dispatch struct {
	program *Program
	ctx     context.Context
	res     *Resources
	groups  [3]uint32

	perRow, total uint64 // batches
	chunk         uint64 // how many of them are taken at a time
	next          atomic.Uint64
	order         []int // the batch for each turn, if a test has chosen them
}

// Dispatch runs a compute shader over a grid of workgroups, on all cores.
//
// If ctx ends first, the error wraps its cause and names the loop that was running.
func (p *Program) Dispatch(ctx context.Context, res *Resources, groups [3]uint32) error {
	perRow := (uint64(groups[0]) + uint64(p.batch) - 1) / uint64(p.batch)
	total := perRow * uint64(groups[1]) * uint64(groups[2])
	workers := min(uint64(goruntime.GOMAXPROCS(0)), total)
	if workers <= 1 || p.Checked() || p.debug.Order != nil {
		alone := dispatch{program: p, ctx: ctx, res: res, groups: groups, perRow: perRow, total: total, chunk: total}
		if p.debug.Order != nil {
			alone.order = p.debug.Order(int(total))
		}
		return alone.work()
	}

	d := &dispatch{program: p, ctx: ctx, res: res, groups: groups, perRow: perRow, total: total}
	// Sixteen turns for each worker even out workgroups of unequal cost.
	d.chunk = min(max(total/(16*workers), 1), 64)
	errs := make([]error, workers)
	var running sync.WaitGroup
	for i := range errs[1:] {
		running.Go(func() { errs[i+1] = d.work() })
	}
	errs[0] = d.work()
	running.Wait()
	return longestStop(errs)
}

// longestStop returns the error, if any, that names the loop with the most passes:
// the other workers may have been in loops that would have ended.
func longestStop(errs []error) error {
	var longest *stopError
	for _, err := range errs {
		if stop, ok := errors.AsType[*stopError](err); ok && (longest == nil || stop.passes > longest.passes) {
			longest = stop
		}
	}
	if longest == nil {
		return nil
	}
	return longest
}

// work runs batches until none is left, or one fails.
func (d *dispatch) work() error {
	p := d.program
	r := p.Acquire()
	defer r.Release()
	r.bind(d.ctx, d.res)
	if p.sanitize {
		r.races = newRaceDetector(r, d.groups)
	}
	for axis, n := range d.groups {
		r.unit.Set(p.grid.groups[axis], n)
	}
	size := invocations(p.stage)
	for {
		last := d.next.Add(d.chunk)
		first := last - d.chunk
		if first >= d.total {
			return nil
		}
		for turn := first; turn < min(last, d.total); turn++ {
			batch := turn
			if d.order != nil {
				batch = uint64(d.order[turn])
			}
			r.group = coordinates(batch, [3]uint32{uint32(d.perRow), d.groups[1], d.groups[2]})
			r.group[0] *= uint32(p.batch)
			workgroups := min(uint32(p.batch), d.groups[0]-r.group[0]) // The last of a row may be short.
			r.runBatch(size * int(workgroups))
			if r.err != nil {
				return r.err
			}
		}
	}
}

// runBatch runs so many invocations, from the workgroup r.group on.
func (r *Runner) runBatch(invocations int) {
	for axis, id := range r.group {
		r.unit.Set(r.program.grid.first[axis], id)
	}
	for _, memory := range r.shared {
		clear(memory) // WGSL gives each workgroup zeroed variables.
	}
	if r.races != nil {
		r.races.beginWorkgroup()
	}
	r.unit.Activate(invocations)
	r.poll()
	r.run(r.program.steps)
}
