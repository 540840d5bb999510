package runtime

import (
	"errors"
	"fmt"
	"iter"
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

	pipelineID uint64 // not 0 if it is a pipeline

	destroyed atomic.Bool
	listedIn  stamp // the last recording that listed it
	scopedIn  stamp // of a buffer: the last scope's id << 8 | the accesses that it has

	// These are guarded by dev.mu.
	pins   int // while there are any, Destroy does not free it
	mapped bool

	usedBy, readBy uint64 // the last company that used it, and the last that read it back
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

// withParts yields some objects, and all that they cannot be used without.
func withParts(objects []*object) iter.Seq[*object] {
	return func(yield func(*object) bool) { yieldWithParts(objects, yield) }
}

func yieldWithParts(objects []*object, yield func(*object) bool) bool {
	for _, o := range objects {
		if !yield(o) || !yieldWithParts(o.parts, yield) {
			return false
		}
	}
	return true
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

// doWithRoom is do for a method that has no context, and may need memory: see withRoom.
func (o *object) doWithRoom(op string, f func() error) error {
	return o.do(op, func() error {
		if err := o.dev.withRoom(o.dev.open, f); err != nil {
			return err
		}
		o.dev.throttle()
		return nil
	})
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
	o.pins--
	if o.destroyed.Load() {
		o.destroyLocked()
	}
}

// create makes a driver object that takes about so many bytes. The caller holds d.mu. If
// bytes is not 0, that may be dropped first.
func (d *Device) create(n name, bytes uint64, f func() (driver.Object, error)) (*object, error) {
	if bytes > 0 {
		if err := d.makeRoom(n != readStagingName); err != nil {
			return nil, err
		}
		if err := d.holdBack(bytes); err != nil {
			return nil, err
		}
	}
	raw, err := f()
	if err != nil {
		return nil, d.note(err)
	}
	return d.adopt(n, bytes, raw), nil
}

// createUnlocked is create for a concurrent call of the driver, of an object that takes
// no memory to speak of. It drops d.mu meanwhile.
func (d *Device) createUnlocked(n name, f func() (driver.Object, error)) (*object, error) {
	var raw driver.Object
	err := d.unlockedCall(func() (err error) {
		raw, err = f()
		return err
	})
	if err != nil {
		return nil, d.note(err)
	}
	return d.adopt(n, 0, raw), nil
}

// adopt takes charge of a driver object. The caller holds d.mu.
func (d *Device) adopt(n name, bytes uint64, raw driver.Object) *object {
	a := &allocation{raw: raw, kind: n.kind, bytes: bytes}
	o := &object{name: n, dev: d, raw: raw, alloc: a}
	d.enter(a)
	d.showLabel(n, raw)
	a.cleanup = goruntime.AddCleanup(o, d.forgotten.push, a)
	if bytes > 0 {
		a.owner = weak.Make(o)
	}
	return o
}

// build runs the body of one of the Create methods with d.mu held, and names it in the error.
func build[T any](d *Device, n name, f func(name) (*T, error)) (*T, error) {
	var made *T
	err := d.locked(func() error {
		return d.withRoom(d.open, func() (err error) {
			made, err = f(n)
			return err
		})
	})
	if err != nil {
		return nil, fmt.Errorf("creating %s: %w", n, err)
	}
	return made, nil
}
