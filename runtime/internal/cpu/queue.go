package cpu

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/glint/glint/runtime/internal/driver"
)

// grace is how long work may go on after its last waiter gave up. Stopping a
// shader leaves its output half written, so work that is about to end is spared.
const grace = 50 * time.Millisecond

// A queue runs submissions in order, on a goroutine that lives while there are any.
type queue struct {
	mu      sync.Mutex
	last    driver.Serial
	jobs    []*job // unfinished; the first is running
	writes  []transfer
	faults  []fault
	waiters []driver.Serial // what each call of wait is waiting for
}

// A job is one submission.
type job struct {
	serial driver.Serial
	writes []transfer
	list   *driver.CommandList
	reads  []transfer
	ctx    context.Context // ends to stop the job's shaders
	stop   context.CancelCauseFunc
	done   chan struct{}
}

// A transfer is a copy that waits for the work before it.
type transfer struct{ dst, data []byte }

// A fault is the error of a finished job, which nobody has been told yet.
type fault struct {
	serial driver.Serial
	err    error
}

var lists = sync.Pool{New: func() any { return new(driver.CommandList) }}

func (q *queue) write(dst, data []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) > 0 {
		q.writes = append(q.writes, transfer{dst, slices.Clone(data)})
		return
	}
	copy(dst, data)
}

// submit queues the commands, which e will run.
func (q *queue) submit(commands []*driver.CommandList, reads []transfer, e *encoder) driver.Serial {
	j := &job{list: lists.Get().(*driver.CommandList), reads: reads, done: make(chan struct{})}
	j.ctx, j.stop = context.WithCancelCause(context.Background())
	for _, l := range commands {
		l.Replay(j.list)
	}
	q.throttle()
	q.mu.Lock()
	defer q.mu.Unlock()
	q.last++
	j.serial, j.writes, q.writes = q.last, q.writes, nil
	if q.jobs = append(q.jobs, j); len(q.jobs) == 1 {
		go q.work(j, e)
	}
	return j.serial
}

// throttle slows a program that submits faster than the queue works, whose
// backlog would fill memory. It cannot wait for ever, as a shader may never end.
func (q *queue) throttle() {
	const maxBacklog, patience = 256, 2 * time.Millisecond
	var running *job
	q.mu.Lock()
	if len(q.jobs) >= maxBacklog {
		running = q.jobs[0]
	}
	q.mu.Unlock()
	if running != nil {
		select {
		case <-running.done:
		case <-time.After(patience):
		}
	}
}

func (q *queue) work(j *job, e *encoder) {
	for j != nil {
		apply(j.writes)
		err := e.run(j.ctx, j.list)
		apply(j.reads)
		j.stop(nil)
		j.list.Reset()
		lists.Put(j.list)
		j = q.finish(j, err)
	}
}

func apply(transfers []transfer) {
	for _, t := range transfers {
		copy(t.dst, t.data)
	}
}

// finish retires the running job, and returns the next, if there is one.
func (q *queue) finish(j *job, err error) *job {
	// A program that never waits must not collect faults without end.
	const maxFaults = 16
	q.mu.Lock()
	defer q.mu.Unlock()
	defer close(j.done)
	if err != nil && (len(q.faults) < maxFaults || slices.Contains(q.waiters, j.serial)) {
		q.faults = append(q.faults, fault{j.serial, err})
	}
	q.jobs[0] = nil
	if q.jobs = q.jobs[1:]; len(q.jobs) > 0 {
		return q.jobs[0]
	}
	apply(q.writes) // before a later write finds the queue idle, and overtakes them
	q.writes = nil
	return nil
}

// wait returns the faults of the jobs up to s, once those are done.
func (q *queue) wait(ctx context.Context, s driver.Serial) error {
	j := q.enter(s)
	if j == nil {
		return q.leave(s)
	}
	select {
	case <-j.done:
		return q.leave(s)
	case <-ctx.Done():
	}
	// Having given up, this call must not keep another from stopping the work.
	earlier := q.leave(s)
	select {
	case <-j.done:
	case <-time.After(grace):
		if q.abandon(s, ctx.Err()) {
			<-j.done
		}
	}
	q.enter(s)
	faults := errors.Join(earlier, q.leave(s))
	switch {
	case faults == nil:
		return ctx.Err()
	case errors.Is(faults, ctx.Err()):
		return faults
	}
	return errors.Join(ctx.Err(), faults)
}

// enter registers a waiter, and returns the job that it waits for, unless that is done.
func (q *queue) enter(s driver.Serial) *job {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiters = append(q.waiters, s)
	if len(q.jobs) == 0 || s < q.jobs[0].serial {
		return nil
	}
	return q.jobs[s-q.jobs[0].serial]
}

// leave removes a waiter, and takes the faults up to s that no other waiter has a claim to.
func (q *queue) leave(s driver.Serial) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	i := slices.Index(q.waiters, s)
	q.waiters = slices.Delete(q.waiters, i, i+1)
	var errs []error
	q.faults = slices.DeleteFunc(q.faults, func(f fault) bool {
		mine := f.serial == s || f.serial < s && !slices.Contains(q.waiters, f.serial)
		if mine {
			errs = append(errs, f.err)
		}
		return mine
	})
	return errors.Join(errs...)
}

// abandon stops the jobs up to s that nobody waits for, and reports whether
// that was all of them.
func (q *queue) abandon(s driver.Serial, cause error) (all bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	all = true
	for _, j := range q.jobs {
		switch {
		case j.serial > s:
		case len(q.waiters) > 0 && j.serial <= slices.Max(q.waiters):
			all = false
		default:
			j.stop(cause)
		}
	}
	return all
}

// close stops every job, and waits until nothing runs. No other call is under way.
func (q *queue) close() {
	q.abandon(q.last, nil)
	if j := q.enter(q.last); j != nil {
		<-j.done
	}
}

// completed returns the last serial that is done.
func (q *queue) completed() driver.Serial {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.last - driver.Serial(len(q.jobs))
}
