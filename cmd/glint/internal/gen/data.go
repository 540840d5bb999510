package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/reflect"
)

// A plan is everything that the templates write.
type plan struct {
	Constants []constant
	Structs   []structure
	Modules   []*module

	prefix    string
	scope     scope
	types     map[*reflect.Type]string // the Go name of each structure
	written   map[string]string        // Go names, by a description of the declaration
	holdsBool map[*reflect.Type]bool
}

func newPlan(o Options) *plan {
	p := &plan{scope: scope{}, types: map[*reflect.Type]string{}, written: map[string]string{}, holdsBool: map[*reflect.Type]bool{}}
	if o.Prefix != "" {
		p.prefix = exported(o.Prefix)
	}
	return p
}

func (p *plan) claim(wgsl string, forms ...string) string {
	return p.scope.claim(p.prefix+exported(wgsl), forms...)
}

type constant struct{ Name, Type, Value string }

// A structure is a Go struct with the layout of a WGSL type.
type structure struct {
	Name, Doc string
	Fields    []field
	Size      uint64 // 0 if it ends in a slice
	Tail      *field // that slice
	TailConst string // the name of the constant for its offset
}

// A field without a WGSL name has no tag and no check.
type field struct {
	Name, WGSL, Type string
	Offset           uint64
}

var scalarTypes = map[reflect.Kind]string{
	reflect.Bool: "bool", reflect.I32: "int32", reflect.U32: "uint32", reflect.F32: "float32", reflect.F16: "float16.Float16",
}

// numberType returns the Go type for computing with a scalar, and not for storing it.
func numberType(t *reflect.Type) string {
	if t.Kind == reflect.F16 {
		return "float32"
	}
	return scalarTypes[t.Kind]
}

// addData plans a module's constants, and the structures that its buffers hold.
// A module without entry points is a library: all that a buffer could hold is wanted.
func (p *plan) addData(m *reflect.Module) {
	for _, b := range m.Bindings {
		p.goType(b.Type)
	}
	for _, s := range m.Structs {
		if len(m.EntryPoints) == 0 && p.shareable(s) {
			p.goType(s)
		}
	}
	for _, c := range m.Constants {
		decl := constant{Value: c.Literal}
		if c.Type != nil {
			decl.Type = numberType(c.Type)
		}
		if key := fmt.Sprint("const ", c.Name, decl); p.written[key] == "" {
			decl.Name = p.claim(c.Name)
			p.written[key] = decl.Name
			p.Constants = append(p.Constants, decl)
		}
	}
}

func (p *plan) shareable(t *reflect.Type) bool {
	for t.Elem != nil {
		t = t.Elem
	}
	if _, seen := p.holdsBool[t]; !seen {
		p.holdsBool[t] = t.Kind == reflect.Bool || slices.ContainsFunc(t.Members, func(m reflect.Member) bool { return !p.shareable(m.Type) })
	}
	return !p.holdsBool[t]
}

// goType returns the Go type with the layout of t, and plans what it needs. A
// texture or sampler has none.
func (p *plan) goType(t *reflect.Type) string {
	switch t.Kind {
	case reflect.Struct:
		if p.types[t] == "" {
			p.types[t] = p.structType(t)
		}
		return p.types[t]
	case reflect.Array, reflect.Matrix, reflect.Vector:
		if t.Count == 0 {
			return "[]" + p.elementType(t)
		}
		return fmt.Sprintf("[%d]%s", t.Count, p.elementType(t))
	case reflect.Buffer:
		return "[]byte"
	default:
		return scalarTypes[t.Scalar()]
	}
}

// elementType returns the Go type whose size is the stride of t. Only a vec3 falls short of that.
func (p *plan) elementType(t *reflect.Type) string {
	if t.Stride == t.Elem.Size {
		return p.goType(t.Elem)
	}
	scalar := p.goType(t.Elem.Elem)
	return p.declare("padded_"+t.Elem.Name, structure{
		Doc:    fmt.Sprintf("is a %s as an element of an array or a column of a matrix.", t.Elem),
		Fields: []field{{Name: "X, Y, Z", Type: scalar}, {Name: "_", Type: scalar}},
		Size:   t.Stride,
	})
}

func (p *plan) structType(t *reflect.Type) string {
	s := structure{Doc: "has the layout of the WGSL structure " + t.Name + ".", Size: t.Size}
	names, end := scope{}, uint64(0)
	padTo := func(offset uint64) {
		if offset > end {
			s.Fields = append(s.Fields, field{Name: "_", Type: fmt.Sprintf("[%d]byte", offset-end)})
		}
	}
	for _, m := range t.Members {
		padTo(m.Offset)
		f := field{names.claim(exported(m.Name)), m.Name, p.goType(m.Type), m.Offset}
		if isRuntimeArray(m.Type) {
			s.Tail, s.Size = &f, 0
		} else {
			s.Fields = append(s.Fields, f)
		}
		end = m.Offset + m.Type.Size
	}
	padTo(s.Size)
	return p.declare(t.Name, s)
}

func isRuntimeArray(t *reflect.Type) bool { return t.Kind == reflect.Array && t.Count == 0 }

// declare names and plans a structure, unless the same one is planned already.
func (p *plan) declare(wgsl string, s structure) string {
	key := strings.Join([]string{"struct", wgsl, fmt.Sprint(s.Fields, s.Size), fmt.Sprint(s.Tail)}, " ")
	if p.written[key] == "" {
		s.Name = p.claim(wgsl)
		if s.Tail != nil {
			s.TailConst = p.scope.claim(s.Name + s.Tail.Name + "Offset")
		}
		p.written[key] = s.Name
		p.Structs = append(p.Structs, s)
	}
	return p.written[key]
}
