package runtime

import (
	"errors"
	"fmt"
	goruntime "runtime"
	"sync/atomic"
	"weak"

	"github.com/glint/glint/runtime/internal/driver"
)

// An object is the part of a handle that other objects and command lists retain.
// So a handle that the user drops can be collected, and be seen to be by a weak
// pointer, while what it stood for stays alive for as long as it is needed.
//
// When the object itself is collected, a cleanup queues its allocation to be freed.
type object struct {
	name  name
	dev   *Device
	raw   driver.Object
	alloc *allocation
	parts []*object // what it cannot be used without

	destroyed atomic.Bool
	listedIn  atomic.Uint64 // the last recording that listed it, which spares most repeats
	scopedIn  atomic.Uint64 // likewise, of a buffer: the last scope's id << 8 | the accesses that it has

	// These are guarded by dev.mu.
	pins   int // while there are any, Destroy does not free it
	mapped bool
}

// Label returns the label that the object was made with.
func (o *object) Label() string {
	if o == nil {
		return ""
	}
	return o.name.label
}

// Device returns the device that made the object.
func (o *object) Device() *Device {
	if o == nil {
		return nil
	}
	return o.dev
}

// Destroyed reports whether the object can no longer be used: it or something
// that it refers to has been destroyed, or its device closed.
func (o *object) Destroyed() bool { return o == nil || o.dev.closed() || o.checkAlive() != nil }

func (o *object) checkAlive() error {
	if o.destroyed.Load() {
		return fmt.Errorf("%s is destroyed", o.name)
	}
	for _, p := range o.parts {
		if err := p.checkAlive(); err != nil {
			return fmt.Errorf("%s: %w", o.name, err)
		}
	}
	return nil
}

// checkAvailable is checkAlive for work on the queue. The caller holds dev.mu.
func (o *object) checkAvailable() error {
	if o.mapped {
		return fmt.Errorf("%s is mapped", o.name)
	}
	if o.destroyed.Load() {
		return o.checkAlive()
	}
	for _, p := range o.parts {
		if err := p.checkAvailable(); err != nil {
			return fmt.Errorf("%s: %w", o.name, err)
		}
	}
	return nil
}

// checkOwn reports an object that is missing, or is another device's.
func (d *Device) checkOwn(kind string, o *object) error {
	switch {
	case o == nil:
		return fmt.Errorf("the %s is nil", kind)
	case o.dev != d:
		return fmt.Errorf("%s belongs to another device", o.name)
	}
	return nil
}

// checkUsable is checkOwn, and also reports an object that is destroyed.
func (d *Device) checkUsable(kind string, o *object) error {
	if err := d.checkOwn(kind, o); err != nil {
		return err
	}
	return o.checkAlive()
}

// do runs one of a handle's methods with the device locked, and names it in the error.
func (o *object) do(op string, f func() error) error {
	if o == nil {
		return fmt.Errorf("%s: the receiver is nil", op)
	}
	return o.name.wrap(op, o.dev.locked(func() error {
		if o.destroyed.Load() {
			return errors.New("it is destroyed")
		}
		return f()
	}))
}

func (o *object) destroy() {
	if o == nil {
		return
	}
	o.dev.mu.Lock()
	defer o.dev.mu.Unlock()
	o.destroyLocked()
}

func (o *object) destroyLocked() {
	o.destroyed.Store(true)
	if o.pins == 0 {
		o.dev.free(o.alloc)
	}
}

func (o *object) unpin() {
	if o.pins--; o.destroyed.Load() {
		o.destroyLocked()
	}
}

// create makes a driver object that takes about so many bytes. The caller holds d.mu.
func (d *Device) create(n name, bytes uint64, f func() (driver.Object, error)) (*object, error) {
	if bytes > 0 {
		if d.liveBytes > d.collectAt {
			d.collect()
		}
		if err := d.addPending(bytes); err != nil {
			return nil, err
		}
	}
	var raw driver.Object
	if err := d.retry(func() (err error) { raw, err = f(); return err }); err != nil {
		return nil, err
	}
	return d.adopt(n, bytes, raw), nil
}

// adopt takes charge of a driver object. The caller holds d.mu.
func (d *Device) adopt(n name, bytes uint64, raw driver.Object) *object {
	a := &allocation{raw: raw, bytes: bytes}
	o := &object{name: n, dev: d, raw: raw, alloc: a}
	a.element = d.live.PushBack(a)
	a.cleanup = goruntime.AddCleanup(o, d.forgotten.push, a)
	if bytes > 0 {
		a.owner = weak.Make(o)
		d.liveBytes += bytes
	}
	return o
}

// retry runs a call of the driver, and if that runs out of memory, frees forgotten
// objects and runs it once more. The caller holds d.mu.
func (d *Device) retry(f func() error) error {
	err := f()
	if errors.Is(err, ErrOutOfMemory) && d.err == nil {
		d.collect()
		err = f()
	}
	return d.note(err)
}

// build runs the body of one of the Create methods with d.mu held, and names it in the error.
func build[T any](d *Device, n name, f func(name) (*T, error)) (made *T, err error) {
	err = d.locked(func() (err error) { made, err = f(n); return err })
	if err != nil {
		return nil, fmt.Errorf("creating %s: %w", n, err)
	}
	return made, nil
}
