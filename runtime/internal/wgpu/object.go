//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

// A handle is a counted reference. wgpu-native holds its own for as long as the
// GPU, recorded commands or another object need what it refers to.
type handle interface {
	~uintptr
	releaser
}

type releaser interface{ Release() }

// An object is a handle as a driver.Object.
type object[H handle] struct {
	handle H
	queue  *queue
}

func (o *object[H]) Destroy() {
	if o.handle == 0 {
		return
	}
	switch any(o.handle).(type) {
	case native.Buffer, native.Surface:
		// Neither waits for running work, and a surface must not outlive its window.
		o.handle.Release()
	default:
		o.queue.retire(o.handle)
	}
}

// create makes an object. A creation that fails still gives a handle, which is released.
func create[H handle](d *device, call func() H) (*object[H], error) {
	o := &object[H]{queue: &d.queue}
	if err := d.try(func(*attempt) { o.handle = call() }); err != nil {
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
