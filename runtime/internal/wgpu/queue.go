//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// A queue stands between the driver and wgpu's queue, so that no caller blocks in there.
//
// wgpu keeps its queue locked while a surface waits for the screen. And on lavapipe it
// keeps it locked for the whole of the previous submission, since it chains submissions
// with semaphores that lavapipe must wait for on the spot. So a submission is held here,
// already encoded, until wgpu can take it at once. Whoever polls next starts it.
type queue struct {
	handle     native.Queue
	device     native.Device
	reporter   *reporter
	oneAtATime bool // a submission may start only when the previous one is complete

	// Each submission is numbered, then started, then completed.
	numbered, started, completed atomicSerial

	// mu is held around the calls that take wgpu's locks on its queue. None of them waits.
	mu      sync.Mutex
	held    []submission
	retired []releaser // see retire
	lent    bool       // to a surface, which alone may make such calls
	pumping bool       // a goroutine polls until nothing is held
	pump    sync.WaitGroup

	borrower sync.Mutex // held by a surface that has the queue, or waits for it
}

type atomicSerial struct{ value atomic.Uint64 }

func (s *atomicSerial) load() driver.Serial        { return driver.Serial(s.value.Load()) }
func (s *atomicSerial) store(serial driver.Serial) { s.value.Store(uint64(serial)) }

type submission struct {
	serial   driver.Serial
	commands native.CommandBuffer
	reads    []*stagedRead // wgpu refuses commands that use a buffer which is being mapped, so these follow
}

// next returns the serial that the next submission will have.
func (q *queue) next() driver.Serial { return q.numbered.load() + 1 }

func (q *queue) reached(s driver.Serial) bool { return q.completed.load() >= s }

func (q *queue) idle() bool { return q.reached(q.numbered.load()) }

func (q *queue) running() bool { return !q.reached(q.started.load()) }

// submit takes over valid commands. The caller holds the runtime's lock.
func (q *queue) submit(commands native.CommandBuffer, reads []*stagedRead) driver.Serial {
	q.mu.Lock()
	defer q.mu.Unlock()
	serial := q.next()
	q.numbered.store(serial)
	q.held = append(q.held, submission{serial, commands, reads})
	q.advance()
	if len(q.held) > 0 && !q.pumping {
		// The work must run even if nobody waits for it.
		q.pumping = true
		q.pump.Go(func() { _ = q.pollUntil(context.Background(), q.stopPumping) }) // Wait reports a lost device.
	}
	return serial
}

// stopPumping reports whether nothing is held, and then leaves later submissions to another pump.
func (q *queue) stopPumping() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.pumping = len(q.held) > 0
	return !q.pumping
}

// advance runs the callbacks that are due, and starts what can start. The caller holds mu.
func (q *queue) advance() {
	if q.lent || q.reporter.lost() != nil {
		return
	}
	if q.running() {
		q.device.Poll(false)
	}
	if !q.running() {
		q.releaseRetired()
	}
	for len(q.held) > 0 && q.reporter.lost() == nil {
		if q.oneAtATime && q.running() {
			return
		}
		q.start(q.held[0])
		q.held = slices.Delete(q.held, 0, 1)
	}
}

func (q *queue) start(s submission) {
	q.handle.SubmitForIndex([]native.CommandBuffer{s.commands})
	s.commands.Release()
	q.started.store(s.serial)
	for _, r := range s.reads {
		r.beginMapping()
	}
	// Callbacks come in order, and never from two threads at once.
	q.handle.OnSubmittedWorkDone(func() { q.completed.store(max(q.completed.load(), s.serial)) })
}

// retire releases a handle at a time when that cannot block. To destroy a pipeline, a view
// or a sampler, lavapipe takes a lock that it holds for the whole of a submission, even one
// that never used the object. So on a software device, handles go between submissions.
func (q *queue) retire(h releaser) {
	if !q.oneAtATime {
		h.Release()
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.retired = append(q.retired, h)
	if !q.lent && !q.running() {
		q.releaseRetired()
	}
}

func (q *queue) releaseRetired() {
	for _, h := range q.retired {
		h.Release()
	}
	q.retired = q.retired[:0]
}

// poll is advance, unless another goroutine is at the queue.
func (q *queue) poll() {
	if q.mu.TryLock() {
		defer q.mu.Unlock()
		q.advance()
	}
}

// pollUntil polls until done is true. wgpu-native's own wait cannot be canceled, and
// would hold up the submissions of every other goroutine.
func (q *queue) pollUntil(ctx context.Context, done func() bool) error {
	const spin = 200 * time.Microsecond
	start := time.Now()
	for {
		q.poll()
		if err := q.reporter.lost(); err != nil {
			return err
		}
		if done() {
			return nil
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if waited := time.Since(start); waited < spin {
			runtime.Gosched()
		} else {
			time.Sleep(min(waited/16, time.Millisecond))
		}
	}
}

// tryWrite has wgpu write to a buffer before the next submission that it is given. That
// must also be the next to be numbered, so it reports false while any is held.
func (q *queue) tryWrite(b native.Buffer, offset uint64, data []byte) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lent || len(q.held) > 0 {
		return false
	}
	q.handle.WriteBuffer(b, offset, data)
	return true
}

// lend gives the queue to calls of a surface, which may block, once all the work so far
// has started. Other goroutines can still submit meanwhile, and their work is held.
func (q *queue) lend(calls func(*attempt)) error {
	last := q.numbered.load()
	q.borrower.Lock()
	defer q.borrower.Unlock()
	if err := q.pollUntil(context.Background(), func() bool { return q.started.load() >= last }); err != nil {
		return err
	}
	q.setLent(true)
	defer q.setLent(false)
	return q.reporter.try(calls)
}

// lendIdle is lend, but also waits until no work is running.
func (q *queue) lendIdle(calls func(*attempt)) error {
	return q.lend(func(a *attempt) {
		a.fail(q.pollUntil(context.Background(), func() bool {
			q.device.Poll(false) // Nobody else does while the queue is lent.
			return q.reached(q.started.load())
		}))
		if a.err() == nil {
			calls(a)
		}
	})
}

func (q *queue) setLent(lent bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.lent = lent
	q.advance()
}

// close waits for all work. On a lost device, what is held never starts.
func (q *queue) close() {
	_ = q.pollUntil(context.Background(), q.idle)
	q.pump.Wait()
	for _, s := range q.held {
		s.commands.Release()
	}
	q.releaseRetired()
	q.handle.Release()
}
