//go:build js && !glint_cpu

package browser

import (
	"syscall/js"

	"github.com/glint/glint/runtime/internal/driver"
)

// An object is one of the browser's, with its place in the script's table.
type object struct {
	device *device
	handle js.Value
	id     uint32 // from 1
}

// adopt puts a handle in the table.
func (d *device) adopt(handle js.Value) *object {
	o := &object{device: d, handle: handle}
	if last := len(d.freeIDs) - 1; last >= 0 {
		o.id = d.freeIDs[last]
		d.freeIDs = d.freeIDs[:last]
	} else {
		d.lastID++
		o.id = d.lastID
	}
	d.script.Call("keep", o.id, handle)
	return o
}

// create calls a method of owner that makes an object.
func (d *device) create(owner js.Value, method string, descriptor dict) (o *object, err error) {
	err = d.do(func() { o = d.adopt(owner.Call(method, descriptor)) })
	return o, err
}

// plain is create for a method of the device, whose result needs no more state.
func (d *device) plain(method string, descriptor dict) (driver.Object, error) {
	o, err := d.create(d.handle, method, descriptor)
	if err != nil {
		return nil, err
	}
	return o, nil
}

// Destroy need not wait, since the browser keeps what submitted work uses.
func (o *object) Destroy() {
	o.device.script.Call("destroy", o.id)
	o.device.freeIDs = append(o.device.freeIDs, o.id)
}

func (o *object) base() *object { return o }

// A based is an object, or a type that embeds one.
type based interface{ base() *object }

func handleOf(o driver.Object) js.Value { return o.(based).base().handle }

// idOf returns 0 for nil.
func idOf(o driver.Object) uint32 {
	if o == nil {
		return 0
	}
	return o.(based).base().id
}
