package memory

import (
	"fmt"
	goreflect "reflect"

	"github.com/glint/glint/reflect"
)

func isScalar(t *reflect.Type) bool { return t.Kind <= reflect.F16 || t.Kind == reflect.Atomic }

// scalarOf returns the WGSL scalar that a Go type holds, or 0.
func scalarOf(t goreflect.Type) reflect.Kind {
	switch t.Kind() {
	case goreflect.Float32:
		return reflect.F32
	case goreflect.Int32:
		return reflect.I32
	case goreflect.Uint32:
		return reflect.U32
	case goreflect.Uint16:
		// A type declared as a float16.Float16 keeps no trace of it but its kind.
		if t.PkgPath() != "" {
			return reflect.F16
		}
	}
	return 0
}

// suggest returns the plainest Go type that matches t.
func suggest(t *reflect.Type) string {
	switch {
	case isScalar(t):
		return [...]string{reflect.I32: "int32", reflect.U32: "uint32", reflect.F32: "float32", reflect.F16: "float16.Float16"}[t.Scalar()]
	case t.Kind == reflect.Buffer:
		return "[]byte"
	case t.Kind == reflect.Struct:
		return "struct{…} with the members of '" + t.Name + "'"
	case t.Count == 0:
		return "[]" + suggest(t.Elem)
	default:
		return fmt.Sprintf("[%d]%s", t.Count, suggest(t.Elem))
	}
}

// hasPointers asks of t what would be asked of padding.
func hasPointers(t goreflect.Type) bool { return make(search).firstBad(t, true) != nil }

// Plain reports an error unless t is made only of numbers that a GPU can read.
func Plain(t goreflect.Type) error {
	leaf := make(search).firstBad(t, false)
	switch {
	case leaf == t:
		return fmt.Errorf("WGSL has no type like Go's %s: use float32, int32 or uint32, or arrays and structs of them", t)
	case leaf != nil:
		return fmt.Errorf("%s holds a %s, and WGSL has no type like it: use float32, int32 or uint32, or arrays and structs of them", t, leaf)
	case t.Size() == 0:
		return fmt.Errorf("%s holds nothing", t)
	default:
		return nil
	}
}

// A search holds the structs that it has been through, each as data or as padding.
type search map[searched]bool

type searched struct {
	t       goreflect.Type
	padding bool
}

// firstBad returns the first type within the arrays and structs of t that a GPU
// cannot read. Padding is bad only if it holds pointers.
func (s search) firstBad(t goreflect.Type, padding bool) goreflect.Type {
	switch k := t.Kind(); {
	case k == goreflect.Array:
		return s.firstBad(t.Elem(), padding)
	case k == goreflect.Struct:
		if s[searched{t, padding}] {
			return nil
		}
		s[searched{t, padding}] = true
		for f := range t.Fields() {
			if bad := s.firstBad(f.Type, padding || f.Name == "_"); bad != nil {
				return bad
			}
		}
		return nil
	case k == goreflect.Float32, goreflect.Int8 <= k && k <= goreflect.Int32, goreflect.Uint8 <= k && k <= goreflect.Uint32:
		return nil
	case padding && k <= goreflect.Complex128: // a boolean or any number
		return nil
	default:
		return t
	}
}
