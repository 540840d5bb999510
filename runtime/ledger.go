package runtime

import (
	"container/list"
	goruntime "runtime"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/glint/glint/runtime/internal/driver"
)

// A ledger holds a driver's device and all that it has made. Cleanups keep it alive, so
// nothing in it may point to a Device or an object, or those could never be collected.
type ledger struct {
	forgotten forgottenQueue

	// These are guarded by the Device's lock.
	raw       driver.Device // nil once it is closed
	live      list.List     // of *allocation, oldest first
	liveBytes uint64
	collectAt uint64 // the liveBytes at which forgotten objects are looked for
}

// An allocation is the record of a driver object.
type allocation struct {
	raw     driver.Object
	element *list.Element // in ledger.live; nil once it is freed
	bytes   uint64
	owner   weak.Pointer[object] // set if bytes is
	cleanup goruntime.Cleanup
	onFree  func()

	parents  []*allocation // what the driver needs until this is freed
	children int
	unwanted bool // it is freed with its last child
	drained  bool // it is a surface that nothing uses any more
}

// dependOn keeps an older allocation until a is freed.
func (a *allocation) dependOn(parent *allocation) {
	a.parents = append(a.parents, parent)
	parent.children++
}

// collectSlack is how much device memory may be allocated, beyond twice what was
// in use, before forgotten objects are looked for. The garbage collector cannot see
// that memory, and may otherwise have no reason to run.
const collectSlack = 128 << 20

// collect frees the memory of forgotten objects without waiting for their cleanups.
func (l *ledger) collect() {
	goruntime.GC()
	for e := l.live.Front(); e != nil; {
		a := e.Value.(*allocation)
		if e = e.Next(); a.bytes > 0 && a.owner.Value() == nil {
			l.free(a)
		}
	}
	l.collectAt = 2*l.liveBytes + collectSlack
}

// free destroys a driver object as soon as nothing depends on it, unless it is gone already.
func (l *ledger) free(a *allocation) {
	if a.unwanted = true; a.element == nil || a.children > 0 {
		return
	}
	l.live.Remove(a.element)
	l.liveBytes -= a.bytes
	l.collectAt = min(l.collectAt, 2*l.liveBytes+collectSlack)
	a.cleanup.Stop()
	if surface, ok := a.raw.(driver.Surface); ok && !a.drained {
		surface.Drain(func(wait func()) { wait() })
	}
	a.raw.Destroy()
	if a.onFree != nil {
		a.onFree()
	}
	for _, parent := range a.parents {
		if parent.children--; parent.unwanted {
			l.free(parent)
		}
	}
	*a = allocation{}
}

// close frees every object, and then the device.
func (l *ledger) close() error {
	for l.live.Len() > 0 {
		l.free(l.live.Back().Value.(*allocation))
	}
	err := l.raw.Close()
	l.raw = nil
	return err
}

// abandon is the cleanup of a Device. Closing waits for the GPU, which a cleanup must not.
func (l *ledger) abandon() {
	go l.close() // whose error has nobody to go to
}

// A forgottenQueue takes allocations from cleanups, which must not wait for the device.
type forgottenQueue struct {
	nonEmpty atomic.Bool
	mu       sync.Mutex
	queue    []*allocation
}

func (q *forgottenQueue) push(a *allocation) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.queue = append(q.queue, a)
	q.nonEmpty.Store(true)
}

func (l *ledger) freeForgotten() {
	q := &l.forgotten
	if !q.nonEmpty.Load() {
		return
	}
	q.mu.Lock()
	queue := q.queue
	q.queue = nil
	q.nonEmpty.Store(false)
	q.mu.Unlock()
	for _, a := range queue {
		l.free(a)
	}
}
