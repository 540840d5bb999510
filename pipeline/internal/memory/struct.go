package memory

import (
	"fmt"
	goreflect "reflect"
	"strings"

	"github.com/glint/glint/reflect"
)

// Fields returns the fields of a Go struct that hold data: all but those named _.
func Fields(t goreflect.Type) ([]goreflect.StructField, error) {
	var fields []goreflect.StructField
	for f := range t.Fields() {
		switch {
		case f.Name == "_":
			if hasPointers(f.Type) {
				return nil, fmt.Errorf("the padding field _ %s of %s holds a pointer: use [N]byte", f.Type, t)
			}
		case !f.IsExported() && f.Anonymous:
			return nil, fmt.Errorf("the embedded field %s is not exported: give it the name of the member that it stands for", FieldName(t, f))
		case !f.IsExported():
			return nil, fmt.Errorf("field %s is not exported: export it, or name it _ if it is padding", FieldName(t, f))
		default:
			fields = append(fields, f)
		}
	}
	return fields, nil
}

// FieldName names a field for a message.
func FieldName(t goreflect.Type, f goreflect.StructField) string {
	if t.Name() == "" {
		return f.Name
	}
	return t.Name() + "." + f.Name
}

// Names finds which of some WGSL names a Go field stands for.
type Names struct {
	names  []string
	exact  map[string]int
	folded map[string][]int
}

// NewNames indexes names.
func NewNames(names []string) Names {
	n := Names{names, make(map[string]int, len(names)), make(map[string][]int, len(names))}
	for i, name := range names {
		n.exact[name] = i
		n.folded[fold(name)] = append(n.folded[fold(name)], i)
	}
	return n
}

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// Find returns the index of the name in the wgsl tag of f or, with no tag, of the
// name that is f's own but for case and underscores. It returns -1 if there is none.
func (n Names) Find(t goreflect.Type, f goreflect.StructField) (int, error) {
	name, _, _ := strings.Cut(f.Tag.Get("wgsl"), ",")
	tagged := name != ""
	if !tagged {
		name = f.Name
	}
	if i, ok := n.exact[name]; ok {
		return i, nil
	}
	switch alike := n.folded[fold(name)]; {
	case tagged || len(alike) == 0:
		return -1, nil
	case len(alike) > 1:
		return -1, fmt.Errorf("field %s could be '%s' or '%s': say which with a tag, as in `wgsl:%[2]q`", FieldName(t, f), n.names[alike[0]], n.names[alike[1]])
	default:
		return alike[0], nil
	}
}

// pair returns the field for each member of device.
func pair(host goreflect.Type, device *reflect.Type) ([]goreflect.StructField, error) {
	fields, err := Fields(host)
	if err != nil {
		return nil, err
	}
	members := make([]string, len(device.Members))
	for i, member := range device.Members {
		members[i] = member.Name
	}
	names := NewNames(members)
	paired := make([]goreflect.StructField, len(members)) // a field with no Type is still to be found
	for _, f := range fields {
		switch i, err := names.Find(host, f); {
		case err != nil:
			return nil, err
		case i < 0 && f.Anonymous:
			return nil, fmt.Errorf("the embedded field %s matches no member of '%s', which has %s: it stands for one member, not for one with each of its fields", FieldName(host, f), device, List(members))
		case i < 0:
			return nil, fmt.Errorf("field %s matches no member of '%s', which has %s", FieldName(host, f), device, List(members))
		case paired[i].Type != nil:
			return nil, fmt.Errorf("fields %s and %s both match member '%s' of '%s'", FieldName(host, paired[i]), f.Name, members[i], device)
		default:
			paired[i] = f
		}
	}
	for i, member := range device.Members {
		if paired[i].Type == nil {
			return nil, fmt.Errorf("the Go type %s has no field for member '%s' of '%s': add one of type %s", host, member.Name, device, suggest(member.Type))
		}
	}
	return paired, nil
}

// List quotes the first few of some names.
func List(names []string) string {
	const most = 12
	switch {
	case len(names) == 0:
		return "none"
	case len(names) > most:
		return List(names[:most]) + " and more"
	default:
		return "'" + strings.Join(names, "', '") + "'"
	}
}

// maxInlined is the most steps that a structure adds to one that holds it.
const maxInlined = 8

// structure matches a Go struct to a structure, or recalls that it has.
func (m *matcher) structure(host goreflect.Type, device *reflect.Type, at place) ([]step, error) {
	key := typePair{host, device}
	if known, ok := m.matched[key]; ok {
		m.partings += known.partings
		return known.steps, nil
	}
	before := m.partings
	steps, err := m.members(host, device, at)
	switch {
	case err != nil:
		return nil, err
	case m.partings == before && m.plan.tail == nil:
		// The layouts agree, so one copy does. It could not if a slice lay among the fields.
		last := steps[len(steps)-1]
		steps = []step{{size: last.host + last.size}} // with the padding in between
	case len(steps) > maxInlined:
		// As one step, it is not repeated for each use, which nesting would make exponential.
		steps = []step{{count: 1, each: steps}}
	}
	m.matched[key] = matched{steps, min(m.partings-before, 1)}
	return steps, nil
}

// members returns the steps for each member in turn.
func (m *matcher) members(host goreflect.Type, device *reflect.Type, at place) ([]step, error) {
	fields, err := pair(host, device)
	if err != nil {
		return nil, err
	}
	var steps []step
	for i, member := range device.Members {
		f := fields[i]
		inner := place{field: FieldName(host, f), member: fmt.Sprintf("'%s' of '%s'", member.Name, device), offset: at.offset + member.Offset, nested: true}
		// WGSL has a runtime-sized array only as the last member of the outermost structure.
		if f.Type.Kind() == goreflect.Slice && !at.nested && member.Type.Kind == reflect.Array && member.Type.Count == 0 {
			return steps, m.slice(f.Type, member.Type, member.Offset, f.Index[0], inner)
		}
		m.compareOffsets(inner.field, "member "+inner.member, uint64(f.Offset), member.Offset)
		more, err := m.match(f.Type, member.Type, inner)
		if err != nil {
			return nil, err
		}
		steps = appendSteps(steps, more, uint64(f.Offset), member.Offset)
	}
	return steps, nil
}

// compareOffsets notes a field that is not where its member is.
func (m *matcher) compareOffsets(field, member string, host, device uint64) {
	const where = "field %s is at offset %d, but %s is at %d: "
	if host < device {
		m.differs(where+"add a field _ [%d]byte before it, if the fields are in the same order", field, host, member, device, device-host)
	} else if host > device {
		m.differs(where+"put the fields in the same order, with %d bytes less before this one", field, host, member, device, host-device)
	}
}

// wrapper matches a Go struct to a type that is no structure: a vector with a
// field for each component, or anything as the only field beside padding.
func (m *matcher) wrapper(host goreflect.Type, device *reflect.Type, at place) ([]step, error) {
	fields, err := Fields(host)
	if err != nil {
		return nil, err
	}
	part := device
	if device.Kind == reflect.Vector && len(fields) == int(device.Count) {
		part = device.Elem
	} else if len(fields) != 1 {
		return nil, at.mismatch(host, device)
	}
	if shuffled(fields, "XYZW") || shuffled(fields, "RGBA") {
		return nil, &mismatchError{at, host, device, "components go by position, so put its fields in order"}
	}
	var steps []step
	for i, f := range fields {
		offset := uint64(i) * device.Stride
		m.compareOffsets(FieldName(host, f), fmt.Sprintf("its place in '%s'", device), uint64(f.Offset), offset)
		more, err := m.match(f.Type, part, at)
		if err != nil {
			return nil, at.mismatch(host, device)
		}
		steps = appendSteps(steps, more, uint64(f.Offset), offset)
	}
	return steps, nil
}

// shuffled reports whether the fields are named for the first few components, but out of order.
func shuffled(fields []goreflect.StructField, components string) bool {
	ordered := true
	for i, f := range fields {
		if len(f.Name) != 1 || !strings.Contains(components[:len(fields)], f.Name) {
			return false
		}
		ordered = ordered && f.Name[0] == components[i]
	}
	return !ordered
}
