//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// This file measures a device as a service uses it: from many goroutines, with deadlines.
// The peer of each row is glint itself, at a lighter load.

// callers compares the rate of small runs from sixteen goroutines with that from one.
func (b *bench) callers(dev *runtime.Device) error {
	const runs = 1600
	if !b.only.MatchString("callers") {
		return nil
	}
	run, err := glintRunner(dev, incrementJob(1))
	if err != nil {
		return err
	}
	try := func(callers int) trial {
		return func() (time.Duration, error) {
			return timed(b.clock, func() error {
				return inParallel(callers, func() error {
					data := zeros(smallWords)
					for range runs / callers {
						if err := run(data); err != nil {
							return err
						}
					}
					return incrementJob(runs / callers).check(data)
				})
			})
		}
	}
	times, err := interleave(b.rounds, try(16), try(1))
	if err != nil {
		return err
	}
	b.table.add("rate of small runs, 16 callers over one",
		duration(times[0].median()/runs), duration(times[1].median()/runs), times[1].over(times[0]), target{least: 3})
	return nil
}

func inParallel(n int, f func() error) error {
	errs := make([]error, n)
	var all sync.WaitGroup
	for i := range errs {
		all.Go(func() { errs[i] = f() })
	}
	all.Wait()
	return cmp.Or(errs...)
}

// A service answers requests that each take some milliseconds.
type service struct {
	kernel *pipeline.Compute
	rounds uint32
	want   uint32 // what a zero becomes
	spare  sync.Pool
}

const requestWords = 4096

func newService(dev *runtime.Device, rounds uint32) (*service, error) {
	module, err := shader.Compile("hash", kernelSource("hash"))
	if err != nil {
		return nil, err
	}
	s := &service{spare: sync.Pool{New: func() any { return new([requestWords]uint32) }}}
	s.setRounds(rounds)
	s.kernel, err = pipeline.NewCompute(dev, module, pipeline.ComputeOptions{})
	return s, err
}

func (s *service) setRounds(rounds uint32) {
	s.rounds = rounds
	s.want = 0
	for i := range rounds {
		s.want = (s.want^s.want>>15)*0x2c1b3c6d + i
	}
}

// request makes one request, and checks the answer.
func (s *service) request(ctx context.Context) error {
	data := s.spare.Get().(*[requestWords]uint32)
	defer s.spare.Put(data)
	clear(data[:])
	err := s.kernel.Run(ctx, pipeline.Threads(requestWords), pipeline.Bindings{"data": data[:], "rounds": s.rounds})
	if err == nil && (data[0] != s.want || data[requestWords-1] != s.want) {
		return fmt.Errorf("overload: want %d, got %d and %d", s.want, data[0], data[requestWords-1])
	}
	return err
}

// timeEach returns the time per request when two patient callers keep the device busy.
func (s *service) timeEach(requests int) (time.Duration, error) {
	start := time.Now()
	err := inParallel(2, func() error {
		for range requests / 2 {
			if err := s.request(context.Background()); err != nil {
				return err
			}
		}
		return nil
	})
	return time.Since(start) / time.Duration(requests), err
}

// tune doubles the work of a request until it takes 2 ms or more.
func (s *service) tune() error {
	if _, err := s.timeEach(2); err != nil { // which may compile the shader
		return err
	}
	const mostRounds = 1 << 15 // Some versions of lavapipe cut longer loops short.
	for {
		each, err := s.timeEach(10)
		if err != nil || each >= 2*time.Millisecond || s.rounds >= mostRounds {
			return err
		}
		s.setRounds(2 * s.rounds)
	}
}

// A flood is what came of more requests than a device can serve.
type flood struct {
	served int
	took   time.Duration // until the last answer
	late   series        // how long after its deadline each call returned, in seconds; negative if before
}

// flood sends requests at even intervals, whether or not earlier ones have been answered.
func (s *service) flood(requests int, interval, patience time.Duration) (flood, error) {
	var f flood
	var failure error
	var mu sync.Mutex
	var all sync.WaitGroup
	start := time.Now()
	for i := range requests {
		time.Sleep(time.Until(start.Add(time.Duration(i) * interval)))
		all.Go(func() {
			deadline := time.Now().Add(patience)
			ctx, cancel := context.WithDeadline(context.Background(), deadline)
			defer cancel()
			err := s.request(ctx)
			late := time.Since(deadline)

			mu.Lock()
			defer mu.Unlock()
			f.late = append(f.late, late.Seconds())
			if err == nil {
				f.served++
				f.took = time.Since(start)
			} else if !errors.Is(err, context.DeadlineExceeded) {
				failure = err
			}
		})
	}
	all.Wait()
	f.took = max(f.took, time.Duration(requests)*interval)
	return f, failure
}

// overload offers each driver ten times the requests that it can serve, each with a
// deadline of twenty times its own duration.
func (b *bench) overload(*runtime.Device) error {
	for _, driver := range []string{"vulkan", "wgpu", "cpu"} {
		if !b.only.MatchString("overload/" + driver) {
			continue
		}
		if err := b.overloadOne(driver); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) overloadOne(driver string) error {
	const load, patience, capacity = 10, 20, 100
	dev, err := runtime.Open(runtime.Options{Driver: driver})
	if err != nil {
		return err
	}
	defer dev.Close()
	s, err := newService(dev, 64)
	if err != nil {
		return err
	}
	if err := s.tune(); err != nil {
		return err
	}
	var calm, flooded, late series
	for range b.rounds {
		each, err := s.timeEach(capacity / 2)
		if err != nil {
			return err
		}
		f, err := s.flood(load*capacity, each/load, patience*each)
		if err := cmp.Or(err, dev.Wait(context.Background())); err != nil {
			return err
		}
		calm = append(calm, 1/each.Seconds())
		flooded = append(flooded, float64(f.served)/f.took.Seconds())
		late = append(late, max(f.late.quantile(0.99), 0))
	}
	perSecond := func(rates series) string { return fmt.Sprintf("%.0f/s", rates.median()) }
	b.table.add(driver+": served at ten times the load, over capacity", perSecond(flooded), perSecond(calm), flooded.over(calm), target{least: 0.8})

	const allowed = 0.020
	share := make(series, len(late))
	for i, seconds := range late {
		share[i] = seconds / allowed
	}
	b.table.add(driver+": 99th percentile of lateness there, over 20 ms", duration(late.median()), "", share, target{most: 1})
	return nil
}
