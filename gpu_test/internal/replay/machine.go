package replay

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/runtime"
)

// A machine holds the objects of one trace. Its methods carry out the current call,
// and return the error that glint gave.
type machine struct {
	ctx     context.Context
	player  *Player
	objects map[int]*object
	missing gpu.Features // what the trace asked for, and the adapter lacks
	spoiled bool         // a device is lost or hung, so none may serve another trace

	call      *corpus.Call
	self      *object // the call's receiver
	malformed error   // the first thing in the trace that could not be understood
}

// An object is what a call made.
type object struct {
	// handle points to one of glint's types. That of an invalid object points to a
	// zero value, which glint must refuse as WebGPU refuses an invalid object.
	handle any
	device *object // the device that made it, or itself

	// Of a device.
	features gpu.Features
	closed   bool

	// Of a buffer.
	mappedAtCreation bool // and not yet unmapped
	named            bool // a later call has had it as an argument
	mapping          *mapping
}

// A pipeline is a compute or a render pipeline.
type pipeline interface {
	BindGroupLayout(group uint32) *runtime.BindGroupLayout
}

func (m *machine) dispatch() error {
	if m.call.Op == "requestDevice" {
		return m.requestDevice()
	}
	if m.self == nil {
		return m.reject(fmt.Errorf("there is no object %d", m.call.On))
	}
	switch h := m.self.handle.(type) {
	case *runtime.Device:
		return m.device(h)
	case *runtime.Buffer:
		return m.buffer(h)
	case *runtime.Texture:
		return m.texture(h)
	case *runtime.QuerySet:
		h.Destroy() // its only method
		return nil
	case pipeline:
		return m.getBindGroupLayout(h)
	case *runtime.CommandEncoder:
		return m.commandEncoder(h)
	case *runtime.ComputePass:
		return m.computePass(h)
	case *runtime.RenderPass:
		return m.renderPass(h)
	case *runtime.RenderBundleEncoder:
		return m.bundleEncoder(h)
	}
	return m.unknownMethod()
}

// release frees what the trace has made, and gives its devices back to the player.
func (m *machine) release() error {
	for _, o := range m.objects {
		_ = o.unmap() // A write to a buffer that is about to be destroyed may fail.
		if h, ok := o.handle.(interface{ Destroy() }); ok {
			h.Destroy()
		}
	}
	var errs []error
	for _, o := range m.objects {
		d, ok := o.handle.(*runtime.Device)
		if !ok || o.closed {
			continue
		}
		if m.spoiled {
			errs = append(errs, d.Close())
		} else {
			m.player.giveBack(d, o.features)
		}
	}
	return errors.Join(errs...)
}

// reject notes that the trace is malformed, which ends it after the current call.
func (m *machine) reject(err error) error {
	m.malformed = cmp.Or(m.malformed, err)
	return err
}

func (m *machine) unknownMethod() error {
	return m.reject(fmt.Errorf("a %T has no such method", m.self.handle))
}

// keep stores what the call made, or an invalid object if it failed, and returns err.
func keep[T any](m *machine, handle *T, err error) error {
	if err != nil {
		handle = new(T)
	}
	m.objects[m.call.ID] = &object{handle: handle, device: m.self.device}
	return err
}

// get returns the handle of an object, or nil for the number 0, which stands for null.
func get[T any](m *machine, id int) *T {
	if id == 0 {
		return nil
	}
	if !is[T](m, id) {
		_ = m.reject(fmt.Errorf("object %d is not a %T", id, new(T)))
		return new(T)
	}
	o := m.objects[id]
	o.named = true
	return o.handle.(*T)
}

// is reports whether there is an object of the type T with that number.
func is[T any](m *machine, id int) bool {
	o := m.objects[id]
	if o == nil {
		return false
	}
	_, ok := o.handle.(*T)
	return ok
}

func getAll[T any](m *machine, ids []int) []*T {
	var handles []*T
	for _, id := range ids {
		handles = append(handles, get[T](m, id))
	}
	return handles
}

// arg decodes an argument of the call, and gives the zero value for one that is left out.
func arg[T any](m *machine, i int) T {
	var v T
	if i < len(m.call.Args) {
		if err := json.Unmarshal(m.call.Args[i], &v); err != nil {
			_ = m.reject(err)
		}
	}
	return v
}

// handleArg decodes an argument that is an object.
func handleArg[T any](m *machine, i int) *T { return get[T](m, arg[int](m, i)) }

func (m *machine) u32(i int) uint32  { return arg[uint32](m, i) }
func (m *machine) u64(i int) uint64  { return arg[uint64](m, i) }
func (m *machine) f32(i int) float32 { return arg[float32](m, i) }

// count decodes an argument whose default is 1.
func (m *machine) count(i int) uint32 { return or(arg[*uint32](m, i), 1) }

// size decodes an argument whose default is the rest of a buffer.
func (m *machine) size(i int) uint64 { return or(arg[*uint64](m, i), runtime.WholeSize) }
