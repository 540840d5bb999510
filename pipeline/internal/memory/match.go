package memory

import (
	"cmp"
	"errors"
	"fmt"
	goreflect "reflect"

	"github.com/glint/glint/reflect"
)

// NewPlan matches a Go type, which is not a pointer, to the store type of a
// buffer variable. A []byte matches any, as raw memory.
func NewPlan(host goreflect.Type, device *reflect.Type) (*Plan, error) {
	m := matcher{plan: &Plan{size: device.Size}, matched: make(map[typePair]matched)}
	var err error
	switch array := soleArray(device); {
	case host.Kind() == goreflect.Slice && host.Elem() == goreflect.TypeFor[byte]():
		m.plan.raw = true
		m.plan.size = 0 // it has no part of fixed size
		m.plan.tail = &tail{field: -1, name: device.Name, step: step{each: []step{{size: 1}}, hostStride: 1, deviceStride: 1}}
	case host.Kind() == goreflect.Slice && array != nil:
		err = m.slice(host, array, 0, -1, place{})
	case host.Kind() == goreflect.Array && array != nil:
		m.plan.head, err = m.match(host, array, place{})
	default:
		m.plan.head, err = m.match(host, device, place{})
	}
	if err != nil {
		return nil, err
	}
	return m.plan, nil
}

// NewResidentPlan matches the element of a Buffer, which keeps Go's layout. The
// buffer stands for an array of such elements, or for its only element. It fails
// unless the layouts agree.
func NewResidentPlan(element goreflect.Type, device *reflect.Type) (*Plan, error) {
	p, errAsArray := NewPlan(goreflect.SliceOf(element), device)
	if errAsArray != nil {
		var err error
		p, err = NewPlan(element, device)
		if err != nil {
			if array := soleArray(device); array != nil {
				return nil, blameBuffer(errAsArray, element, device, array.Elem)
			}
			return nil, blameBuffer(err, element, device, device)
		}
		if size, need := uint64(element.Size()), max(p.size, device.Size); p.differs == nil && size < need {
			return nil, fmt.Errorf("the Go type %s takes %d bytes, but '%s' takes %d: add a last field _ [%d]byte", element, size, device, need, need-size)
		}
	}
	if p.differs != nil {
		return nil, fmt.Errorf("a Buffer keeps Go's layout, and %w", p.differs)
	}
	return p, nil
}

// blameBuffer restates an error of NewPlan for a Buffer, whose elements should match
// want. The user passed no slice or value, so those must not be blamed.
func blameBuffer(err error, element goreflect.Type, device, want *reflect.Type) error {
	if m, ok := errors.AsType[*mismatchError](err); !ok || m.at.field != "" || m.cure != "" {
		return fmt.Errorf("a Buffer[%s] does not match WGSL's '%s': %w", element, device, err)
	}
	suggestion := suggest(want)
	if want.Kind == reflect.Buffer {
		suggestion = "byte" // the element of raw memory
	} else if array := soleArray(device); array != nil && array.Stride > want.Size {
		// A Buffer is never repacked, so its elements need the padding too.
		suggestion = fmt.Sprintf("struct{ V %s; _ [%d]byte }", suggestion, array.Stride-want.Size)
	}
	cure := cmp.Or(widening(element, want), ", or see it as one with As")
	return fmt.Errorf("a Buffer[%s] does not match WGSL's '%s': use a Buffer[%s]%s", element, device, suggestion, cure)
}

// soleArray returns t if it is an array, or the array that is all that the structure t holds.
func soleArray(t *reflect.Type) *reflect.Type {
	if len(t.Members) == 1 {
		t = t.Members[0].Type
	}
	if t.Kind != reflect.Array {
		return nil
	}
	return t
}

// A matcher builds one Plan.
type matcher struct {
	plan *Plan
	// partings counts the places found so far where the layouts part.
	partings int
	// matched spares a structure that is used many times, at any depth, all matches but one.
	matched map[typePair]matched
}

type typePair struct {
	host   goreflect.Type
	device *reflect.Type
}

// A matched is the outcome of matching a pair of types.
type matched struct {
	steps    []step
	partings int // 0 or 1
}

// A place says where in the two types a match is being made.
type place struct {
	field  string // "Params.Scale"; "" at the top
	member string // "'scale' of 'Params'"
	offset uint64 // in WGSL memory
	nested bool   // within a structure or an array
}

// A mismatchError says that a Go type cannot stand for a WGSL type.
type mismatchError struct {
	at     place
	host   goreflect.Type
	device *reflect.Type
	cure   string // if it is empty, to use the type that suggest gives
}

func (at place) mismatch(host goreflect.Type, device *reflect.Type) error {
	return &mismatchError{at: at, host: host, device: device}
}

func (e *mismatchError) Error() string {
	cure := cmp.Or(e.cure, "use "+suggest(e.device)+widening(e.host, e.device))
	if e.at.field == "" {
		return fmt.Sprintf("the Go type %s does not match WGSL's '%s': %s", e.host, e.device, cure)
	}
	return fmt.Sprintf("in field %s, Go's %s does not match '%s' in member %s: %s", e.at.field, e.host, e.device, e.at.member, cure)
}

// differs notes a place where the layouts part. The plan keeps the first.
func (m *matcher) differs(format string, args ...any) {
	m.partings++
	if m.plan.differs == nil {
		m.plan.differs = fmt.Errorf(format, args...)
	}
}

// match returns the steps for one value, with offsets from its own start.
func (m *matcher) match(host goreflect.Type, device *reflect.Type, at place) ([]step, error) {
	switch {
	case device.Kind == reflect.Buffer:
		return nil, at.mismatch(host, device)
	case host.Kind() == goreflect.Struct && device.Kind == reflect.Struct:
		return m.structure(host, device, at)
	case host.Kind() == goreflect.Struct:
		return m.wrapper(host, device, at)
	case host.Kind() == goreflect.Array && device.Stride != 0:
		return m.array(host, device, at)
	case isScalar(device) && scalarOf(host) == device.Scalar(), splitsInWords(host, device):
		return []step{{size: device.Size}}, nil
	default:
		return nil, at.mismatch(host, device)
	}
}

// array matches a Go array to a vector, matrix or array.
func (m *matcher) array(host goreflect.Type, device *reflect.Type, at place) ([]step, error) {
	element, count := host.Elem(), uint64(host.Len())
	// A flat array of a matrix's numbers is matched as an array of its columns.
	if device.Kind == reflect.Matrix && scalarOf(element) == device.Scalar() && count == uint64(device.Count*device.Elem.Count) {
		element, count = goreflect.ArrayOf(int(device.Elem.Count), element), uint64(device.Count)
	}
	switch {
	case device.Count == 0 && count > 0: // the Go array gives a runtime-sized one its length
		m.plan.size = at.offset + count*device.Stride
	case count != uint64(device.Count) || count == 0:
		return nil, at.mismatch(host, device)
	}
	each, err := m.element(host, element, device, at)
	if err != nil {
		return nil, err
	}
	return []step{repeat(each, count, uint64(element.Size()), device.Stride)}, nil
}

// slice matches a Go slice to the array at an offset.
func (m *matcher) slice(host goreflect.Type, device *reflect.Type, offset uint64, field int, at place) error {
	each, err := m.element(host, host.Elem(), device, at)
	if err != nil {
		return err
	}
	if device.Count == 0 {
		m.plan.size = offset
	}
	m.plan.tail = &tail{
		step:  step{device: offset, each: each, hostStride: uint64(host.Elem().Size()), deviceStride: device.Stride},
		field: field, length: int(device.Count), name: device.Name,
	}
	return nil
}

// element matches the element of a Go array or slice to that of device.
func (m *matcher) element(host, element goreflect.Type, device *reflect.Type, at place) ([]step, error) {
	at.nested = true
	each, err := m.match(element, device.Elem, at)
	if err != nil {
		// For a wrong scalar, the whole array gives the clearer message.
		if element.Kind() != goreflect.Struct && element.Kind() != goreflect.Array {
			err = at.mismatch(host, device)
		}
		return nil, err
	}
	switch size := uint64(element.Size()); {
	case size > device.Stride:
		m.differs("Go's %s takes %d bytes, but the elements of '%s' are %d apart: remove %d bytes of padding", element, size, device, device.Stride, size-device.Stride)
	case size < device.Stride && element.Kind() == goreflect.Struct:
		m.differs("Go's %s takes %d bytes, but the elements of '%s' are %d apart: add a last field _ [%d]byte", element, size, device, device.Stride, device.Stride-size)
	case size < device.Stride:
		m.differs("Go's %s takes %d bytes, but the elements of '%s' are %d apart: pad it as struct{ V %[1]s; _ [%[5]d]byte }", element, size, device, device.Stride, device.Stride-size)
	}
	return each, nil
}
