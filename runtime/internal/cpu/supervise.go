package cpu

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/glint/glint/runtime/internal/driver"
)

// This file says whose work may be stopped, and who hears of a fault.

// A fault is why a shader did not run to its end.
type fault struct {
	err      error
	job      driver.Serial
	stopped  bool // by a context, and not for something that it did
	owned    bool
	reported atomic.Bool
}

func (f *fault) Error() string { return f.err.Error() }

func (f *fault) Unwrap() error { return f.err }

func (f *fault) Is(target error) bool { return f.stopped && target == driver.ErrStopped }

// damages reports whether the memory that f left unwritten is still refused. A
// sanitizer's finding is a report to the programmer, and once is enough.
func (f *fault) damages() bool { return f.stopped || !f.reported.Load() }

// reportToReader returns the error for a caller that needs memory that f damaged.
func (f *fault) reportToReader() error {
	if f.stopped {
		// The cause is not wrapped: it is another caller's deadline, or an earlier one.
		return fmt.Errorf("%w before it had written this data, so write or clear it first: %s", driver.ErrStopped, f.err.Error())
	}
	if !f.owned {
		f.reported.Store(true)
	}
	return f
}

// An outcome is the driver.Outcome of an owned job.
type outcome struct {
	queue *queue
	job   *job
}

func (o outcome) Ready() bool { return o.job.ready() }

func (o outcome) Wait(ctx context.Context) error {
	j := o.job
	if err := j.wait(ctx); err != nil {
		if j.owner.Err() == nil || !o.queue.running(j) {
			return err
		}
		return j.stoppedBy(err)
	}
	switch {
	case j.fault == nil:
		return nil
	case j.fault.job != j.serial:
		return j.fault.reportToReader()
	}
	j.fault.reported.Store(true)
	if j.fault.stopped {
		return wrapping(j.owner.Err(), j.fault)
	}
	return j.fault
}

// running reports whether a job with a pass has begun.
func (q *queue) running(j *job) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return !j.started.IsZero()
}

// stoppedBy waits for a running job that has been told to stop, which takes one
// iteration of a loop. It adds to the context's error where the shader was.
func (j *job) stoppedBy(ended error) error {
	<-j.done
	if j.fault == nil || j.fault.job != j.serial {
		return ended
	}
	j.fault.reported.Store(true)
	return wrapping(ended, j.fault)
}

// wrapping returns an error that wraps f and a context's error, which f may wrap already.
func wrapping(ended error, f *fault) error {
	if ended == nil || errors.Is(f, ended) {
		return f
	}
	return fmt.Errorf("%w: %w", ended, f)
}

// A claim is what a waiting call needs: every job up to a serial, or else one job.
type claim struct {
	upTo driver.Serial
	job  *job
}

func (d *device) Await(ctx context.Context, s driver.Serial) error {
	if d.faults.DeviceLost() {
		return driver.ErrDeviceLost
	}
	q := &d.queue
	if err := q.claiming(&claim{upTo: s}, func() error { return q.wait(ctx, s) }); err != nil {
		return err
	}
	return q.reportFaults(s)
}

func (d *device) AwaitRead(ctx context.Context, read driver.Readback) error {
	r := read.(*readback)
	if r.Ready() {
		return nil
	}
	return d.queue.claiming(&claim{job: r.job}, func() error { return r.Wait(ctx) })
}

// claiming runs wait, and keeps other callers from stopping what it waits for. If wait
// gives up, that work is abandoned.
func (q *queue) claiming(c *claim, wait func() error) error {
	q.mu.Lock()
	q.claims = append(q.claims, c)
	q.mu.Unlock()

	err := wait()

	q.mu.Lock()
	q.claims = slices.DeleteFunc(q.claims, func(other *claim) bool { return other == c })
	var stopping *job
	if err != nil {
		stopping = q.abandon(c, err)
	}
	q.mu.Unlock()
	if stopping != nil {
		return stopping.stoppedBy(err)
	}
	return err
}

// defaultGrace is how long an abandoned job may run in all. To stop a shader damages
// its output, so one that is merely slower than an impatient caller is spared.
const defaultGrace = 50 * time.Millisecond

// abandon stops the jobs that c needed, unless they have an owner or somebody else needs
// them. It returns the running job, if that has had its grace and is stopping now. The
// caller holds q.mu.
func (q *queue) abandon(c *claim, cause error) (stopping *job) {
	others := slices.Clone(q.claims)
	for _, j := range q.jobs {
		if j.owner != nil && j.owner.Err() == nil {
			others = append(others, &claim{job: j})
		}
	}
	wanted := q.needs(others...)
	for j := range q.needs(c) {
		if j.stop == nil || j.owner != nil || wanted[j] {
			continue
		}
		j.abandoned = cause
		if j.started.IsZero() {
			continue // Its grace starts in begin.
		}
		if left := q.grace - time.Since(j.started); left > 0 {
			time.AfterFunc(left, func() { j.stop(cause) })
		} else {
			j.stop(cause)
			stopping = j
		}
	}
	return stopping
}

// needs returns the unfinished jobs whose results some claims need. The caller holds q.mu.
func (q *queue) needs(claims ...*claim) map[*job]bool {
	needed := make(map[*job]bool)
	var upTo driver.Serial
	for _, c := range claims {
		upTo = max(upTo, c.upTo)
		if c.job != nil && !c.job.finished {
			needed[c.job] = true
		}
	}
	for _, j := range slices.Backward(q.jobs) { // A job's sources come before it.
		if j.finished || j.serial > upTo && !needed[j] {
			continue
		}
		needed[j] = true
		for _, source := range j.sources {
			if !source.finished {
				needed[source] = true
			}
		}
	}
	return needed
}

// keepFault keeps what a job with no owner did wrong, for reportFaults.
func (q *queue) keepFault(j *job) {
	const maxFaults = 16 // A program that never waits must not collect them without end.
	f := j.fault
	if f == nil || f.job != j.serial || f.owned || f.stopped {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.faults = slices.DeleteFunc(q.faults, func(old *fault) bool { return old.reported.Load() })
	if len(q.faults) < maxFaults {
		q.faults = append(q.faults, f)
	}
}

// reportFaults returns the kept faults up to s that nobody has heard of.
func (q *queue) reportFaults(s driver.Serial) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	var news []error
	for _, f := range q.faults {
		if f.job <= s && !f.reported.Swap(true) {
			news = append(news, f)
		}
	}
	return errors.Join(news...)
}
