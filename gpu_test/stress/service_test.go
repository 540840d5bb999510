package stress

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// Each invocation adds the step in two halves, so that one that is stopped leaves a wrong number.
const serviceSource = `struct Request { step: u32, endless: u32 }
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<uniform> request: Request;
@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] += 1;
  while request.endless != 0 {}
  data[id.x] += request.step - 1;
}`

type request struct{ Step, Endless uint32 }

// A caller is one goroutine of a service. Each of its calls checks the result, if there is one.
type caller struct {
	dev    *runtime.Device
	kernel *pipeline.Compute
	rand   *rand.Rand
}

// context returns one that never ends, has a short deadline, or is soon cancelled.
func (c *caller) context(mustEnd bool) (context.Context, context.CancelFunc) {
	soon := time.Duration(c.rand.Int64N(int64(4 * time.Millisecond)))
	switch kind := c.rand.IntN(4); {
	case kind < 2 && !mustEnd:
		return context.WithCancel(context.Background())
	case kind%2 == 0:
		return context.WithTimeout(context.Background(), soon)
	}
	ctx, cancel := context.WithCancel(context.Background())
	time.AfterFunc(soon, cancel)
	return ctx, cancel
}

// call makes one request, in one of the ways that there are. It reports whether that was
// served, and anything that was wrong with the outcome.
func (c *caller) call() (served bool, wrong error) {
	q := request{Step: 2 + c.rand.Uint32N(1000)}
	if c.dev.Adapter().Driver == "cpu" && c.rand.IntN(10) == 0 {
		q.Endless = 1
	}
	ctx, cancel := c.context(q.Endless != 0)
	defer cancel()
	first := c.rand.Uint32()
	data := slices.Repeat([]uint32{first}, 8*(1+c.rand.IntN(40)))

	way := []func(context.Context, request, []uint32) error{c.run, c.start, c.runInPlace, c.submit}[c.rand.IntN(4)]
	err := way(ctx, q, data)
	want := first + q.Step
	switch {
	case err == nil && q.Endless != 0:
		return false, errors.New("an endless shader succeeded")
	case err == nil:
		// The result is checked below.
	case errors.Is(err, runtime.ErrClosed), ctx.Err() != nil, errors.Is(err, context.DeadlineExceeded):
		want = first
	default:
		return false, fmt.Errorf("a call whose context goes on: %w", err)
	}
	if i := slices.IndexFunc(data, func(n uint32) bool { return n != want }); i >= 0 {
		return false, errors.Join(fmt.Errorf("element %d is %d, not %d", i, data[i], want), err)
	}
	return err == nil, nil
}

func (c *caller) run(ctx context.Context, q request, data []uint32) error {
	return c.kernel.Run(ctx, pipeline.Threads(len(data)), pipeline.Bindings{"data": data, "request": q})
}

func (c *caller) start(ctx context.Context, q request, data []uint32) error {
	job, err := c.kernel.Start(ctx, pipeline.Threads(len(data)), pipeline.Bindings{"data": data, "request": q})
	if err != nil {
		return err
	}
	impatient, cancel := c.context(true)
	defer cancel()
	_ = job.Wait(impatient) // If that is final, the next call says the same.
	return job.Wait(context.Background())
}

// runInPlace reads the buffer whatever came of the run. It may find no work done, or all of it.
func (c *caller) runInPlace(ctx context.Context, q request, data []uint32) error {
	b, err := pipeline.NewBuffer(c.dev, data)
	if err != nil {
		return err
	}
	errRun := c.kernel.Run(ctx, pipeline.Threads(len(data)), pipeline.Bindings{"data": b, "request": q})
	got, err := b.Read(context.Background())
	if err != nil || errRun != nil && slices.Equal(got, data) {
		return errors.Join(errRun, err)
	}
	copy(data, got)
	return nil
}

// submit has no owner, so only a read that gives up can stop its shader.
func (c *caller) submit(ctx context.Context, q request, data []uint32) error {
	if q.Endless != 0 && c.rand.IntN(10) > 0 { // since each such shader gets 50 ms
		return c.run(ctx, q, data)
	}
	b, err := pipeline.NewBuffer(c.dev, data)
	if err != nil {
		return err
	}
	defer b.Destroy()
	err = pipeline.Submit(c.dev, func(p *runtime.ComputePass) error {
		return c.kernel.Encode(p, pipeline.Threads(len(data)), pipeline.Bindings{"data": b, "request": q})
	})
	if err != nil {
		return err
	}
	if q.Endless != 0 {
		// A read whose context has already ended waits for nothing, and so stops nothing.
		fresh, cancel := context.WithCancel(context.Background())
		defer cancel()
		<-ctx.Done()
		return b.ReadAt(&endsOnceWatched{fresh, cancel}, data, 0)
	}
	return b.ReadAt(ctx, data, 0)
}

// endsOnceWatched is a context that ends when somebody begins to wait on it.
type endsOnceWatched struct {
	context.Context
	cancel context.CancelFunc
}

func (c *endsOnceWatched) Done() <-chan struct{} {
	c.cancel()
	return c.Context.Done()
}

func TestBusyService(t *testing.T) {
	const callers, toServe = 300, 1500
	rig.Each(t, func(r rig.Rig) {
		kernel, err := pipeline.NewCompute(r.Device, r.Stage(serviceSource).Module, pipeline.ComputeOptions{})
		r.OK(err)
		var served atomic.Int32
		var closed atomic.Bool
		var all sync.WaitGroup
		for seed := range uint64(callers) {
			c := &caller{r.Device, kernel, rand.New(rand.NewPCG(14, seed))}
			all.Go(func() {
				for !closed.Load() {
					succeeded, wrong := c.call()
					if wrong != nil {
						r.T.Errorf("caller %d: %v", seed, wrong)
					}
					if (succeeded || wrong != nil) && served.Add(1) == toServe { // in the midst of all the others
						if err := r.Close(); err != nil {
							r.T.Error(err)
						}
						closed.Store(true)
					}
					r.Stats()
				}
			})
		}
		all.Wait()
	})
}
