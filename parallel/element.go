package parallel

import (
	"fmt"
	"reflect"

	"github.com/x448/float16"
)

// Number is a type of element. A [float16.Float16] needs the feature shader-f16, and is
// computed with as an f32. The 64-bit types need the features of their WGSL types, except as keys.
type Number interface {
	~int32 | ~uint32 | ~int64 | ~uint64 | ~int | ~uint | Float
}

// Float is a type of element of a matrix.
type Float interface {
	~float32 | ~float64 | float16.Float16
}

// An element describes a type of [Number].
type element struct {
	kind byte // the first letter of its WGSL type: 'i', 'u' or 'f'
	size int  // in bytes
}

func elementOf[T Number]() element {
	t := reflect.TypeFor[T]()
	e := element{kind: 'f', size: int(t.Size())}
	switch t.Kind() {
	case reflect.Int32, reflect.Int64, reflect.Int:
		e.kind = 'i'
	case reflect.Uint32, reflect.Uint64, reflect.Uint:
		e.kind = 'u'
	}
	return e
}

// file returns the name of the module that describes the element to kernels.
func (e element) file() string { return fmt.Sprintf("elements/%c%d", e.kind, 8*e.size) }

var halfType = reflect.TypeFor[float16.Float16]()

// words returns the size of the type that the element is computed in.
func (e element) words() int { return ceilDiv(e.size, wordSize) }

const wordSize = 4

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// word returns a bool as a uniform holds it.
func word(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
