package gen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/reflect"
)

// A plan is everything that the templates write.
type plan struct {
	Constants      []constant
	Structs        []structure
	ConditionTypes []*conditionsType
	Modules        []*module
	FileSystems    []*fileSystem

	prefix      string
	suffix      string   // of the family whose data is being planned
	titles      []string // of the inputs
	scope       scope
	types       map[*reflect.Type]string // the Go name of each structure
	written     map[string]string        // Go names, by a description of the declaration
	holdsBool   map[*reflect.Type]bool
	fileSystems map[string]*fileSystem // by folder
}

func newPlan(o Options) *plan {
	p := &plan{
		scope:       scope{},
		types:       map[*reflect.Type]string{},
		written:     map[string]string{},
		holdsBool:   map[*reflect.Type]bool{},
		fileSystems: map[string]*fileSystem{},
	}
	if o.Prefix != "" {
		p.prefix = exported(o.Prefix)
	}
	return p
}

// claim names a structure or constant. If its own name is taken, it is told
// apart by its path and by its family's conditions, and only then by a number.
func (p *plan) claim(wgsl string) string {
	name := p.prefix + exported(unqualified(wgsl))
	if p.scope.has(name) {
		name = p.prefix + exported(qualified(wgsl)) + p.suffix
	}
	return p.scope.claim(name)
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
	reflect.I64: "int64", reflect.U64: "uint64", reflect.F64: "float64",
}

// numberType returns the Go type for computing with a scalar, and not for storing it.
func numberType(t *reflect.Type) string {
	if t.Kind == reflect.F16 {
		return "float32"
	}
	return scalarTypes[t.Kind]
}

// addData plans a source's constants, and the structures that its buffers hold.
func (p *plan) addData(s *source) {
	for i := range s.families {
		f := &s.families[i]
		p.suffix = s.suffixOf(f)
		for _, v := range f.variants {
			for _, b := range v.Reflection.Bindings {
				p.goType(b.Type)
			}
			for _, t := range p.libraryStructs(v.Reflection) {
				p.goType(t)
			}
		}
		for _, c := range f.constants() {
			p.addConstant(c)
		}
	}
	p.suffix = ""
}

// libraryStructs returns, for a module without entry points, all that a buffer could hold.
func (p *plan) libraryStructs(m *reflect.Module) []*reflect.Type {
	if len(m.EntryPoints) > 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.Structs), func(t *reflect.Type) bool { return !p.shareable(t) })
}

// addConstant plans a constant, unless the same one is planned already.
func (p *plan) addConstant(c reflect.Constant) {
	decl := constant{Value: c.Literal}
	if c.Type != nil {
		decl.Type = numberType(c.Type)
	}
	key := fmt.Sprint("const ", unqualified(c.Name), decl)
	if p.written[key] == "" {
		decl.Name = p.claim(c.Name)
		p.written[key] = decl.Name
		p.Constants = append(p.Constants, decl)
	}
}

// shareable reports whether a buffer can hold t.
func (p *plan) shareable(t *reflect.Type) bool {
	for t.Elem != nil {
		t = t.Elem
	}
	if _, seen := p.holdsBool[t]; !seen {
		p.holdsBool[t] = t.Kind == reflect.Bool || t.Kind == reflect.SubgroupMatrix ||
			slices.ContainsFunc(t.Members, func(m reflect.Member) bool { return !p.shareable(m.Type) })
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
	s := structure{Doc: "has the layout of the WGSL structure " + unqualified(t.Name) + ".", Size: t.Size}
	names := scope{}
	end := uint64(0)
	padTo := func(offset uint64) {
		if offset > end {
			s.Fields = append(s.Fields, field{Name: "_", Type: fmt.Sprintf("[%d]byte", offset-end)})
		}
	}
	for _, m := range t.Members {
		padTo(m.Offset)
		f := field{names.claim(exported(m.Name)), m.Name, p.goType(m.Type), m.Offset}
		if isRuntimeArray(m.Type) {
			s.Tail = &f
			s.Size = 0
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
	key := strings.Join([]string{"struct", unqualified(wgsl), fmt.Sprint(s.Fields, s.Size), fmt.Sprint(s.Tail)}, " ")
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
