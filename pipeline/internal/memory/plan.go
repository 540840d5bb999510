// Package memory moves Go values to and from the layout that WGSL gives a type.
//
// A Go type and a WGSL type are matched once, by structure, and give a Plan: a
// list of copies, which is one copy where the layouts agree.
package memory

import (
	"errors"
	"fmt"
	goreflect "reflect"
)

// A Plan maps values of one Go type to the memory of one WGSL type.
type Plan struct {
	head []step // the part of fixed size
	size uint64 // of the WGSL memory, without the elements of a slice
	tail *tail
	raw  bool

	// differs says where the layouts part and what padding would mend it. It is nil
	// if Go's own memory can be bound as it is.
	differs error
}

// A step copies size bytes or, if it has steps for each element, count elements.
type step struct {
	host, device, size       uint64
	count                    uint64
	hostStride, deviceStride uint64
	each                     []step
}

// A tail is the array that a Go slice maps to.
type tail struct {
	step       // but for its count, which is the slice's length
	field  int // of the struct that holds the slice, or -1 if the value is the slice
	length int // that the slice must have, or 0 for any
	name   string
}

// A Value is a Go value, seen through a Plan.
type Value struct {
	plan *Plan
	// Head is the memory of the value itself and Tail that of its slice's elements.
	// Either may be empty.
	Head, Tail []byte
	// Size is the size of the value in WGSL's layout.
	Size uint64
}

// Value prepares v, which is a slice or is addressable, and has the plan's Go type.
func (p *Plan) Value(v goreflect.Value) (Value, error) {
	value := Value{plan: p, Size: p.size}
	if v.Kind() != goreflect.Slice {
		value.Head = bytesOf(v)
	}
	if p.tail == nil {
		return value, nil
	}
	if p.tail.field >= 0 {
		v = v.Field(p.tail.field)
	}
	var err error
	value.Tail = bytesOf(v)
	value.Size, err = p.Size(v.Len())
	return value, err
}

// Raw reports whether the plan takes bytes as they are.
func (p *Plan) Raw() bool { return p.raw }

// ErrEmpty is wrapped by the error for a runtime-sized array with no elements, which WebGPU cannot bind.
var ErrEmpty = errors.New("it is empty")

// Size returns the size in WGSL's layout of a slice or buffer of n elements.
func (p *Plan) Size(n int) (uint64, error) {
	switch t := p.tail; {
	case t == nil && n != 1:
		return 0, fmt.Errorf("it has %d elements, but the variable is no array, and takes one", n)
	case t == nil:
		return p.size, nil
	case t.length == 0 && n == 0:
		return 0, fmt.Errorf("%w, but '%s' needs at least one element", ErrEmpty, t.name)
	case t.length != 0 && n != t.length:
		return 0, fmt.Errorf("it has %d elements, but '%s' has %d", n, t.name, t.length)
	default:
		return max(t.device+uint64(n)*t.deviceStride, p.size), nil
	}
}

// Direct returns the value's own memory if that is already in WGSL's layout, and else nil.
func (v *Value) Direct() []byte {
	switch {
	case v.plan.differs != nil:
		return nil
	case v.plan.tail == nil && uint64(len(v.Head)) == v.Size:
		return v.Head
	case len(v.plan.head) == 0 && uint64(len(v.Tail)) == v.Size:
		return v.Tail
	default:
		return nil
	}
}

// Pack writes the value to device, which has Size bytes. It may leave padding alone.
func (v *Value) Pack(device []byte) { v.transfer(device, true) }

// Unpack sets the value from device, which has Size bytes.
func (v *Value) Unpack(device []byte) { v.transfer(device, false) }

func (v *Value) transfer(device []byte, up bool) {
	transfer(v.plan.head, v.Head, device, up)
	if t := v.plan.tail; t != nil {
		elements := repeat(t.each, uint64(len(v.Tail))/t.hostStride, t.hostStride, t.deviceStride)
		elements.device = t.device
		transfer([]step{elements}, v.Tail, device, up)
	}
}

// transfer runs steps, up to the device's memory or down from it.
func transfer(steps []step, host, device []byte, up bool) {
	for i := range steps {
		s := &steps[i]
		host, device := host[s.host:], device[s.device:]
		switch {
		case s.each != nil:
			for n := range s.count {
				transfer(s.each, host[n*s.hostStride:], device[n*s.deviceStride:], up)
			}
		case up:
			copy(device[:s.size], host)
		default:
			copy(host[:s.size], device)
		}
	}
}

// repeat returns the step for count elements, each of which takes the given steps.
func repeat(each []step, count, hostStride, deviceStride uint64) step {
	// If each element is one copy at its start, and the strides agree, so is the whole.
	if s := each[0]; len(each) == 1 && s.each == nil && s.host == 0 && s.device == 0 && hostStride == deviceStride {
		return step{size: (count-1)*hostStride + s.size}
	}
	return step{count: count, hostStride: hostStride, deviceStride: deviceStride, each: each}
}

// appendSteps appends more, moved by the offsets, and joins copies that touch.
func appendSteps(steps, more []step, host, device uint64) []step {
	for _, s := range more {
		s.host += host
		s.device += device
		if n := len(steps) - 1; n >= 0 && s.each == nil && steps[n].each == nil &&
			steps[n].host+steps[n].size == s.host && steps[n].device+steps[n].size == s.device {
			steps[n].size += s.size
			continue
		}
		steps = append(steps, s)
	}
	return steps
}
