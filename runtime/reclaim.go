package runtime

import (
	"context"
	"errors"
	goruntime "runtime"
	"time"
)

// This file gets device memory back: that of forgotten objects, which only a garbage
// collection can find, and that of destroyed ones, which is free only when the GPU
// has done with them. Both take time, so d.mu is dropped meanwhile. Every caller holds it.

// collect frees the memory of forgotten objects without waiting for their cleanups.
func (d *Device) collect() error {
	d.collectAt = 2*d.liveBytes + collectSlack // so that no other goroutine starts one too
	d.unlock(goruntime.GC)
	if d.err != nil {
		return d.err
	}
	d.freeUnreachable()
	return nil
}

// withRoom runs f, and while that runs out of memory, frees what it can and runs it
// again. So f does its own validation, and has no effect if it fails.
func (d *Device) withRoom(ctx context.Context, f func() error) error {
	err := f()
	if !errors.Is(err, ErrOutOfMemory) || d.err != nil {
		return err
	}
	if err := d.collect(); err != nil {
		return err
	}
	err = f()
	if !errors.Is(err, ErrOutOfMemory) || d.err != nil || !d.freesLate() {
		return err
	}
	if d.flush() != nil {
		return err
	}
	d.pause(ctx, d.submitted, time.Second)
	if d.err != nil {
		return d.err
	}
	return f()
}

// freesLate reports whether destroyed memory stays in use until the device's work is done.
// That of the cpu driver is Go's, and counts as free at once.
func (d *Device) freesLate() bool { return d.supervisor == nil }

// retireStep is how much destroyed memory is left to the GPU between looks at it.
const retireStep = 16 << 20

// makeRoom comes before an object is made that takes memory.
//
// A program may make and drop objects faster than the GPU does its work on them. So once
// in each retireStep it waits, for a limited time, until the step before is really free. A read
// has a deadline of its own, and is not made to wait.
func (d *Device) makeRoom(mayWait bool) error {
	collects := d.liveBytes > d.collectAt
	if collects {
		if err := d.collect(); err != nil {
			return err
		}
	}
	if !mayWait || !d.freesLate() || d.freedBytes < retireStep {
		return nil
	}
	if err := d.flush(); err != nil {
		return err
	}
	const patiencePerStep, mostSteps = 50 * time.Millisecond, 4
	patience := patiencePerStep * time.Duration(min(d.freedBytes/retireStep, mostSteps))
	earlier := d.retiredBy
	d.retiredBy = d.submitted
	d.freedBytes = 0
	if collects { // which frees many steps at once
		earlier = d.retiredBy
	}
	if earlier > d.raw.Completed() {
		d.pause(d.open, earlier, patience)
	}
	return d.err
}
