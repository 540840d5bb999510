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
	raw       driver.Device
	forgotten forgottenQueue

	// These are guarded by the Device's lock, until it is closed.
	live       list.List      // of *allocation, oldest first
	counts     map[string]int // of live objects, by kind
	liveBytes  uint64
	freedBytes uint64 // since makeRoom last noted them
	collectAt  uint64 // the liveBytes at which forgotten objects are looked for
	sharers    int    // the length of all allocations' sharers together
}

// An allocation is the record of a driver object.
type allocation struct {
	raw     driver.Object
	element *list.Element // in ledger.live; nil once it is freed
	kind    string        // empty if users do not know of it
	bytes   uint64
	owner   weak.Pointer[object] // set if bytes is
	cleanup goruntime.Cleanup
	onFree  func()

	parents  []*allocation // what the driver needs until this is freed
	children int
	unwanted bool // it is freed with its last child

	sharers    []*readback // of a buffer: the reads whose result is its own memory
	presenting bool        // it is a surface that has not been drained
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

func newLedger(raw driver.Device) *ledger {
	return &ledger{raw: raw, counts: map[string]int{}, collectAt: collectSlack}
}

// enter records a new allocation.
func (l *ledger) enter(a *allocation) {
	a.element = l.live.PushBack(a)
	l.liveBytes += a.bytes
	if a.kind != "" {
		l.counts[a.kind]++
	}
}

// freeUnreachable frees the memory of the objects that a garbage collection has just found.
func (l *ledger) freeUnreachable() {
	for e := l.live.Front(); e != nil; {
		a := e.Value.(*allocation)
		e = e.Next() // To free a frees only older allocations with it.
		if a.bytes > 0 && a.owner.Value() == nil {
			l.remove(a)
		}
	}
	l.collectAt = 2*l.liveBytes + collectSlack
}

// remove destroys a driver object as soon as nothing depends on it, unless it is gone already.
func (l *ledger) remove(a *allocation) {
	a.unwanted = true
	if a.element == nil || a.children > 0 {
		return
	}
	l.live.Remove(a.element)
	if a.kind != "" {
		l.counts[a.kind]--
	}
	l.liveBytes -= a.bytes
	l.freedBytes += a.bytes
	l.collectAt = min(l.collectAt, 2*l.liveBytes+collectSlack)
	a.cleanup.Stop()
	a.raw.Destroy()
	if a.onFree != nil {
		a.onFree()
	}
	for _, parent := range a.parents {
		parent.children--
		if parent.unwanted {
			l.remove(parent)
		}
	}
	*a = allocation{}
}

// close frees every object, and then the device. It waits for the GPU, so its caller holds
// no lock: nobody else uses the ledger of a closed or forgotten device.
func (l *ledger) close() error {
	for l.live.Len() > 0 {
		a := l.live.Back().Value.(*allocation)
		if a.presenting {
			a.raw.(driver.Surface).Drain(func(wait func()) { wait() })
		}
		l.remove(a)
	}
	return l.raw.Close()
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

// take empties the queue.
func (q *forgottenQueue) take() []*allocation {
	if !q.nonEmpty.Load() {
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	taken := q.queue
	q.queue = nil
	q.nonEmpty.Store(false)
	return taken
}
