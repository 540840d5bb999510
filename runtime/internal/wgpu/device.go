//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"github.com/glint/glint/internal/debug"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

type device struct {
	adapter *adapter
	handle  native.Device
	queue   native.Queue
	forget  func()
	faults  *debug.Faults

	// mu is held around every call into wgpu-native, and so around its callbacks.
	// That ties each error to the call that raised it.
	mu        sync.Mutex
	err       error // the first of the calls under way
	lost      error
	submitted driver.Serial
	completed driver.Serial
}

// UncapturedError implements native.ErrorHandler.
func (d *device) UncapturedError(kind native.ErrorType, message string) {
	// wgpu-native calls these a validation error when another error wraps them.
	switch message = strings.TrimSpace(message); {
	case strings.HasSuffix(message, "device is lost"):
		d.DeviceLost(message)
	case kind == native.ErrorTypeOutOfMemory || strings.HasSuffix(message, "Not enough memory left."):
		d.fail(driver.ErrOutOfMemory, message)
	default:
		d.fail(driver.ErrUnsupported, message)
	}
}

// DeviceLost implements native.ErrorHandler.
func (d *device) DeviceLost(message string) {
	d.lost = cmp.Or(d.lost, fmt.Errorf("%w: wgpu-native: %s", driver.ErrDeviceLost, message))
}

func (d *device) fail(kind error, message string) {
	d.err = cmp.Or(d.err, fmt.Errorf("%w: wgpu-native: %s", kind, message))
}

// failed reports whether the calls under way have raised an error.
func (d *device) failed() bool { return d.lost != nil || d.err != nil }

// try makes calls into wgpu-native, unless the device is lost, and returns their first error.
func (d *device) try(calls func()) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.err = nil; d.lost == nil {
		calls()
	}
	return cmp.Or(d.lost, d.err)
}

// A handle is a counted reference. wgpu-native holds its own for as long as the
// GPU or another object needs what it refers to.
type handle interface {
	~uintptr
	Release()
}

// An object is a handle as a driver.Object.
type object[H handle] struct {
	device *device
	handle H
}

func (o *object[H]) Destroy() {
	o.device.mu.Lock()
	defer o.device.mu.Unlock()
	if o.handle != 0 {
		o.handle.Release()
	}
}

// create makes an object. A creation that fails still gives a handle, which is released.
func create[H handle](d *device, call func() H) (*object[H], error) {
	o := &object[H]{device: d}
	if err := d.try(func() { o.handle = call() }); err != nil {
		o.Destroy()
		return nil, err
	}
	return o, nil
}

// plain is create for the objects that are nothing but a handle.
func plain[H handle](d *device, call func() H) (driver.Object, error) {
	o, err := create(d, call)
	if err != nil {
		return nil, err
	}
	return o, nil
}

func (o *object[H]) raw() H { return o.handle }

// handleOf returns the handle inside an object, or null for nil.
func handleOf[H handle](o driver.Object) H {
	if o == nil {
		return 0
	}
	return o.(interface{ raw() H }).raw()
}

func (d *device) TimestampPeriod() float64 { return float64(d.queue.GetTimestampPeriod()) }

func (d *device) Close() error {
	d.drain()
	d.queue.Release()
	d.handle.Release()
	d.forget()
	return nil
}
