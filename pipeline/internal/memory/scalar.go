package memory

import (
	"fmt"
	goreflect "reflect"

	"github.com/glint/glint/reflect"
)

// goScalars holds the plainest Go type for each scalar that a buffer can hold.
var goScalars = map[reflect.Kind]string{
	reflect.I32: "int32", reflect.U32: "uint32", reflect.F32: "float32", reflect.F16: "float16.Float16",
	reflect.I64: "int64", reflect.U64: "uint64", reflect.F64: "float64",
}

func isScalar(t *reflect.Type) bool { return goScalars[t.Kind] != "" || t.Kind == reflect.Atomic }

// splitsInWords reports whether host is an int64 or uint64 and device a vec2u, which is
// how plain WGSL holds one: the low word in x, and the high word in y. A plain int
// there is more likely a size that has lost its other half.
func splitsInWords(host goreflect.Type, device *reflect.Type) bool {
	isInteger := host.Kind() == goreflect.Int64 || host.Kind() == goreflect.Uint64
	return isInteger && device.Kind == reflect.Vector && device.Count == 2 && device.Scalar() == reflect.U32
}

// widening returns how the shader could take the 64-bit numbers of host, where it has
// narrower ones of their sort. For any other mismatch it returns "".
func widening(host goreflect.Type, device *reflect.Type) string {
	for host.Kind() == goreflect.Slice || host.Kind() == goreflect.Array {
		host = host.Elem()
	}
	switch wide, narrow := scalarOf(host), device.Scalar(); {
	case wide == reflect.F64 && (narrow == reflect.F32 || narrow == reflect.F16):
		return ", or make it f64 in the shader, after 'enable glint_f64;'"
	case (wide == reflect.I64 || wide == reflect.U64) && (narrow == reflect.I32 || narrow == reflect.U32):
		return ", or make it " + wide.String() + " in the shader, after 'enable glint_i64;'"
	default:
		return ""
	}
}

// scalarOf returns the WGSL scalar that a Go type holds, or 0.
func scalarOf(t goreflect.Type) reflect.Kind {
	switch t.Kind() {
	case goreflect.Float32:
		return reflect.F32
	case goreflect.Int32:
		return reflect.I32
	case goreflect.Uint32:
		return reflect.U32
	case goreflect.Float64:
		return reflect.F64
	case goreflect.Int64, goreflect.Int:
		if t.Size() == 8 { // An int has 4 bytes on some machines.
			return reflect.I64
		}
	case goreflect.Uint64, goreflect.Uint:
		if t.Size() == 8 {
			return reflect.U64
		}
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
		return goScalars[t.Scalar()]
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
	case scalarOf(t) != 0, goreflect.Int8 <= k && k <= goreflect.Int32, goreflect.Uint8 <= k && k <= goreflect.Uint32:
		return nil
	case padding && k <= goreflect.Complex128: // a boolean or any number
		return nil
	default:
		return t
	}
}
