//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"context"
	"slices"
	"sync"

	"github.com/glint/glint/runtime/internal/driver"
)

func (d *device) Submit(lists []*driver.CommandList, reads []driver.Read) (driver.Serial, error) {
	d.reclaim()
	// Memory comes first, so that running out of it leaves the lists unrun.
	err := d.prepareReads(reads, len(lists) == 0)
	if err == nil && len(lists) > 0 {
		err = d.main.begin()
	}
	if err != nil {
		cancelReads(reads)
		return 0, err
	}
	if err := d.run(lists, reads); err != nil {
		cancelReads(reads)
		return 0, d.health.lose(err) // Part of the work is recorded, and cannot be taken back.
	}
	if len(d.queues) == 1 {
		return driver.Serial(d.main.submitted), nil
	}
	d.serials.dropWhile(d.done)
	return d.serials.issue(d.latest()), nil
}

func (d *device) run(lists []*driver.CommandList, reads []driver.Read) error {
	if len(lists) > 0 {
		if err := d.encoder.replay(lists); err != nil {
			return err
		}
	}
	return d.submitReads(reads)
}

func (d *device) Wait(ctx context.Context, s driver.Serial) error {
	if len(d.queues) == 1 {
		return d.main.wait(ctx, uint64(s))
	}
	return d.wait(ctx, d.serials.pointOf(s))
}

func (d *device) Completed() driver.Serial {
	d.reclaim()
	if len(d.queues) == 1 {
		d.main.reached(d.main.submitted) // which brings completed up to date
		return driver.Serial(d.main.completed.Load())
	}
	return d.serials.dropWhile(d.done)
}

// latest returns the point after all commands so far.
func (d *device) latest() (p point) {
	for i, q := range d.queues {
		p[i] = q.latest()
	}
	return p
}

// done reports, without waiting, whether the work up to a point has finished.
func (d *device) done(p point) bool {
	for i, q := range d.queues {
		if !q.done(p[i]) {
			return false
		}
	}
	return true
}

// wait returns when the work up to a point has finished. It is concurrent.
func (d *device) wait(ctx context.Context, p point) error {
	for i, q := range d.queues {
		if err := q.wait(ctx, p[i]); err != nil {
			return err
		}
	}
	return nil
}

// serials numbers the points that Submit returns on a device with several queues.
// With one queue, a serial is simply the number of a submission. Its methods are concurrent.
type serials struct {
	mu      sync.Mutex
	reached driver.Serial
	ahead   []point // of the serials after reached
}

func (s *serials) issue(p point) driver.Serial {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ahead = append(s.ahead, p)
	return s.reached + driver.Serial(len(s.ahead))
}

func (s *serials) pointOf(serial driver.Serial) point {
	s.mu.Lock()
	defer s.mu.Unlock()
	if serial <= s.reached {
		return point{}
	}
	return s.ahead[serial-s.reached-1]
}

// dropWhile forgets the oldest points while they are done, and returns the last such serial.
func (s *serials) dropWhile(done func(point) bool) driver.Serial {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := 0
	for n < len(s.ahead) && done(s.ahead[n]) {
		n++
	}
	s.ahead = slices.Delete(s.ahead, 0, n)
	s.reached += driver.Serial(n)
	return s.reached
}

// A retired object is freed when the work up to a point is done.
type retired struct {
	after  point
	object interface{ free() }
	bytes  uint64 // of device memory
}

// retire frees an object once the commands so far have run.
func (d *device) retire(object interface{ free() }) {
	d.retired = append(d.retired, retired{after: point{mainQueue: d.main.latest()}, object: object})
	d.reclaim()
}

// retireResource frees a buffer or a texture once its last use has run. If it is idle,
// its memory is free at once, whatever else the GPU is doing.
func (d *device) retireResource(object interface{ free() }, r *resource, memory allocation) {
	if d.done(r.lastUse) {
		object.free()
		return
	}
	d.retired = append(d.retired, retired{r.lastUse, object, memory.size})
	d.retiredBytes += memory.size
}

// reclaim frees the retired objects that the GPU is done with, in the order of their retiring.
func (d *device) reclaim() {
	n := 0
	for ; n < len(d.retired) && d.done(d.retired[n].after); n++ {
		d.retired[n].object.free()
		d.retiredBytes -= d.retired[n].bytes
	}
	if n > 0 {
		d.retired = slices.Delete(d.retired, 0, n)
	}
}
