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
	case t.Kind == reflect.Struct:
		return "struct{…} with the members of '" + t.Name + "'"
	case t.Count == 0:
		return "[]" + suggest(t.Elem)
	default:
		return fmt.Sprintf("[%d]%s", t.Count, suggest(t.Elem))
	}
}

func hasPointers(t goreflect.Type) bool {
	return firstLeaf(t, func(k goreflect.Kind) bool { return k > goreflect.Complex128 }) != nil
}

// Plain reports an error unless t is made only of numbers that a GPU can read.
func Plain(t goreflect.Type) error {
	leaf := firstLeaf(t, func(k goreflect.Kind) bool {
		return k != goreflect.Float32 && (k < goreflect.Int8 || k > goreflect.Int32) && (k < goreflect.Uint8 || k > goreflect.Uint32)
	})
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

// firstLeaf returns the first type within the arrays and structs of t whose kind
// is bad. Padding is bad only if it holds pointers.
func firstLeaf(t goreflect.Type, bad func(goreflect.Kind) bool) goreflect.Type {
	switch t.Kind() {
	case goreflect.Array:
		return firstLeaf(t.Elem(), bad)
	case goreflect.Struct:
		for f := range t.Fields() {
			if leaf := firstLeaf(f.Type, bad); leaf != nil && (f.Name != "_" || hasPointers(f.Type)) {
				return leaf
			}
		}
		return nil
	default:
		if bad(t.Kind()) {
			return t
		}
		return nil
	}
}
