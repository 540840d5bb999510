package runtime

import (
	"context"
	"errors"
	goruntime "runtime"
	"slices"
	"time"

	"github.com/glint/glint/runtime/internal/driver"
)

// A Submission is work or a read that is under way. It comes from [Device.Start], or
// from the StartRead method of a buffer, texture or query set.
//
// Its reads show each resource as it was at that place in the queue, whatever is done to
// the resource afterwards, even Destroy. They reach Go's memory only inside
// [Submission.Wait]. One that is forgotten is freed as other objects are.
type Submission struct {
	dev  *Device
	name name // of the object that started it

	// turn is held through each Wait. It is nil if only the call that made this can wait.
	turn chan struct{}

	// These are guarded by dev.mu.
	serial  driver.Serial  // of its commands; 0 if it only reads
	outcome driver.Outcome // of its commands, on a driver.Supervisor
	results []result
	logs    []*shaderLog // that of its commands, or those of the work whose results it reads
	settled bool         // err is final, and results are released
	err     error
}

// A result is a readback and the Go memory that it is for: into, or whatever decode fills.
type result struct {
	*readback
	skip   int // the bytes that were read only to start at a whole word
	into   []byte
	decode func(memory []byte)
}

// expect adds the result of a read that the driver has taken.
func (s *Submission) expect(read BufferRead, taken driver.Read) {
	r := s.dev.newReadback(read.Buffer.object, taken)
	s.results = append(s.results, result{readback: r, skip: int(read.Offset - taken.Offset), into: read.Into})
}

// handOver readies s for a caller, who may wait for it at any time, or never.
func (s *Submission) handOver(n name) {
	s.name = n
	s.turn = make(chan struct{}, 1)
	for _, r := range s.results {
		r.cleanup = goruntime.AddCleanup(s, s.dev.forgotten.push, &r.allocation)
	}
}

// startRead runs the body of one of the StartRead methods, which adds results to s.
func (o *object) startRead(start func(s *Submission) error) (*Submission, error) {
	var s *Submission
	err := o.doWithRoom("StartRead", func() error {
		s = &Submission{dev: o.dev}
		if err := start(s); err != nil {
			s.release()
			return err
		}
		s.handOver(o.name)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// readNow is startRead and then Wait, for a caller that holds d.mu.
func (d *Device) readNow(ctx context.Context, start func(s *Submission) error) error {
	s := &Submission{dev: d}
	defer s.release()
	err := d.withRoom(ctx, func() error {
		s.release()
		if err := checkContext(ctx); err != nil {
			return err
		}
		return start(s)
	})
	if err != nil {
		return err
	}
	return s.collect(ctx)
}

// Wait returns when this submission is done, and fills the slices that its reads were
// given. It does not wait for work that was submitted later.
//
// If ctx ends first, the work goes on, the slices are untouched, and Wait may be called
// again. Any other outcome is final: later calls return it too, and copy nothing.
func (s *Submission) Wait(ctx context.Context) error {
	if s == nil || s.turn == nil {
		return errors.New("Wait: the submission is nil, or was not started")
	}
	return s.name.wrap("Wait", s.wait(ctx))
}

func (s *Submission) wait(ctx context.Context) error {
	if ctx == nil {
		return errNilContext
	}
	select {
	case s.turn <- struct{}{}:
	default: // Another call is waiting. Only then may an ended context hide a result.
		select {
		case s.turn <- struct{}{}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer func() { <-s.turn }()
	if s.settled { // which changes only in a turn
		return s.err
	}
	return s.dev.locked(func() error {
		err := s.collect(ctx)
		if err == nil || ctx.Err() == nil || !errors.Is(err, ctx.Err()) {
			s.settled, s.err = true, err
			s.release()
		}
		return err
	})
}

// Done reports whether [Submission.Wait] would return without waiting for the device. A
// program that draws frames can ask it once in each.
func (s *Submission) Done() bool {
	if s == nil || s.turn == nil || s.dev.lock() != nil {
		return true // Wait would fail at once.
	}
	d := s.dev
	defer d.mu.Unlock()
	switch {
	case s.settled:
		return true
	case slices.ContainsFunc(s.logs, func(l *shaderLog) bool { return !l.finished() }):
		return false
	case s.outcome != nil && !s.outcome.Ready():
		return false
	case s.outcome == nil && s.serial > 0 && s.serial > d.raw.Completed():
		return false
	}
	return !slices.ContainsFunc(s.results, func(r result) bool { return !r.current().Ready() })
}

// collect waits for s, and fills the caller's memory. The caller holds dev.mu, which is dropped meanwhile.
func (s *Submission) collect(ctx context.Context) error {
	sources, err := s.await(ctx)
	if err != nil || len(sources) == 0 {
		return err
	}
	for _, r := range s.results {
		r.copying.Lock()
	}
	return s.dev.note(s.dev.unlockedCall(func() error {
		defer func() {
			for _, r := range s.results {
				r.collected = true
				r.copying.Unlock()
			}
		}()
		return deliver(s.results, sources)
	}))
}

// await waits for the commands and the reads, and returns where each result is.
func (s *Submission) await(ctx context.Context) ([]driver.Readback, error) {
	d := s.dev
	sources := make([]driver.Readback, len(s.results))
	for {
		for i, r := range s.results {
			sources[i] = r.current()
		}
		err := d.wait(ctx, func(ctx context.Context) error { return s.awaitDriver(ctx, sources) })
		if s.serial > 0 && !d.closed() {
			// A caller who began to wait some time after Start may have missed the end.
			d.look(time.Now(), err == nil && s.turn == nil)
		}
		if len(s.logs) > 0 {
			err = s.claimLogs(ctx, err)
		}
		if err != nil {
			return nil, err
		}
		// Meanwhile another goroutine may have used a buffer, and so moved its result.
		if slices.EqualFunc(s.results, sources, func(r result, source driver.Readback) bool { return r.current() == source }) {
			return sources, nil
		}
	}
}

func (s *Submission) awaitDriver(ctx context.Context, sources []driver.Readback) error {
	d := s.dev
	var err error
	if s.outcome != nil {
		err = s.outcome.Wait(ctx)
	} else if s.serial > 0 {
		err = d.raw.Wait(ctx, s.serial)
	}
	if err != nil {
		return err
	}
	// A plain Read that gives up may stop the shader that it waits for.
	mayStop := d.supervisor != nil && s.turn == nil && s.serial == 0
	for _, source := range sources {
		if mayStop {
			err = d.supervisor.AwaitRead(ctx, source)
		} else {
			err = source.Wait(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// deliver fills the memory of each result. If one of them is damaged, it fills none.
func deliver(results []result, sources []driver.Readback) error {
	memories := make([][]byte, 0, 4)
	for i, source := range sources {
		var memory []byte
		if _, piecewise := source.(driver.PiecewiseReadback); !piecewise || results[i].decode != nil {
			var err error
			memory, err = source.Bytes()
			if err != nil {
				return err
			}
		}
		memories = append(memories, memory)
	}
	for i, r := range results {
		switch memory := memories[i]; {
		case r.decode != nil:
			r.decode(memory)
		case memory != nil:
			copy(r.into, memory[r.skip:])
		default:
			if err := sources[i].(driver.PiecewiseReadback).CopyTo(r.into, r.skip); err != nil {
				return err
			}
		}
	}
	return nil
}

// release frees the readbacks. The caller holds dev.mu.
func (s *Submission) release() {
	for _, r := range s.results {
		s.dev.free(&r.allocation)
	}
	s.results, s.outcome, s.logs = nil, nil, nil
}
