package ir

import (
	"encoding/binary"
	"math"
	"strconv"
	"strings"

	"github.com/x448/float16"
)

// A Const is an immutable value of a constructible type. The zero Const, whose
// Type is nil, is no value; Const{Type: t} is the zero value of t.
type Const struct {
	Type *Type
	// Bits holds a scalar: 0 or 1 for a bool, a u64 as it is, any other integer as
	// an int64, and any float as a float64 that its own type represents exactly.
	Bits uint64
	// Elems holds a composite in one of three forms: empty if all of it is zero, a
	// single element that repeats (not for structures), or every element.
	Elems []Const
}

// BoolConst returns a bool.
func BoolConst(b bool) Const {
	if b {
		return Const{Type: Bool, Bits: 1}
	}
	return Const{Type: Bool}
}

// IntConst returns an integer of type t, in whose range v must lie.
func IntConst(t *Type, v int64) Const { return Const{Type: t, Bits: uint64(v)} }

// FloatConst returns a float of type t, which must represent v exactly.
func FloatConst(t *Type, v float64) Const { return Const{Type: t, Bits: math.Float64bits(v)} }

// Splat returns the vector, matrix or array whose every element is elem, or elem
// itself if t is its type.
func Splat(t *Type, elem Const) Const {
	if t == elem.Type {
		return elem
	}
	return Const{Type: t, Elems: []Const{elem}}
}

// WordConst returns the scalar whose representation in memory is word. Its type must be InWord.
func WordConst(t *Type, word uint32) Const {
	switch t.Scalar {
	case ScalarI32:
		return IntConst(t, int64(int32(word)))
	case ScalarF32:
		return FloatConst(t, float64(math.Float32frombits(word)))
	case ScalarF16:
		return FloatConst(t, float64(float16.Frombits(uint16(word)).Float32()))
	default:
		return Const{Type: t, Bits: uint64(word)}
	}
}

// Valid reports whether c is a value.
func (c Const) Valid() bool { return c.Type != nil }

// Bool returns the value of a bool.
func (c Const) Bool() bool { return c.Bits != 0 }

// Int returns the value of an integer. The upper half of u64 wraps.
func (c Const) Int() int64 { return int64(c.Bits) }

// Float returns the value of a float.
func (c Const) Float() float64 { return math.Float64frombits(c.Bits) }

// Number returns the nearest float64 to any scalar; a bool is 0 or 1.
func (c Const) Number() float64 {
	switch {
	case c.Type.Scalar.IsFloat():
		return c.Float()
	case c.Type == U64:
		return float64(c.Bits)
	default:
		return float64(c.Int())
	}
}

// Word returns the representation in memory of a scalar whose type is InWord.
func (c Const) Word() uint32 {
	switch c.Type.Scalar {
	case ScalarF32:
		return math.Float32bits(float32(c.Float()))
	case ScalarF16:
		return uint32(float16.Fromfloat32(float32(c.Float())).Bits())
	default:
		return uint32(c.Bits)
	}
}

// Store writes c to the first c.Type.Size bytes of memory, as a buffer would hold
// it. Those must be zero to start with.
func (c Const) Store(memory []byte) {
	switch t := c.Type; {
	case t.Kind != KindScalar:
		for i := uint32(0); i < t.Count && len(c.Elems) > 0; i++ {
			c.At(i).Store(memory[t.OffsetAt(i):])
		}
	case t.Size == 2:
		binary.LittleEndian.PutUint16(memory, uint16(c.Word()))
	case t.Size == 4:
		binary.LittleEndian.PutUint32(memory, c.Word())
	default:
		binary.LittleEndian.PutUint64(memory, c.Bits)
	}
}

// At returns component, column, element or member i. A scalar returns itself, so
// that it can stand beside a vector in a component-wise operation.
func (c Const) At(i uint32) Const {
	switch {
	case len(c.Elems) > 1:
		return c.Elems[i]
	case len(c.Elems) == 1:
		return c.Elems[0]
	case c.Type.Kind == KindScalar:
		return c
	default:
		return Const{Type: c.Type.At(i)}
	}
}

// IsZero reports whether every bit of c is zero. Negative zero is not.
func (c Const) IsZero() bool {
	for i := range c.Elems {
		if !c.Elems[i].IsZero() {
			return false
		}
	}
	return c.Bits == 0
}

// String returns c in the manner of WGSL, for messages and listings.
func (c Const) String() string {
	switch t := c.Type; {
	case t == nil:
		return "invalid"
	case t == Bool:
		return strconv.FormatBool(c.Bool())
	case t.Kind == KindScalar:
		return c.Digits() + scalarTable[t.Scalar].suffix
	}
	parts := make([]string, len(c.Elems))
	for i, e := range c.Elems {
		parts[i] = e.String()
	}
	return c.Type.String() + "(" + strings.Join(parts, ", ") + ")"
}

// Digits returns a number in the shortest decimal form that is exact, without a
// suffix. A float has a point or an exponent.
func (c Const) Digits() string {
	if c.Type == U64 {
		return strconv.FormatUint(c.Bits, 10)
	}
	if c.Type.Scalar.IsInteger() {
		return strconv.FormatInt(c.Int(), 10)
	}
	size := 8 * max(int(c.Type.Size), 4) // every f16 is also an f32
	s := strconv.FormatFloat(c.Float(), 'g', -1, size)
	if !strings.ContainsAny(s, ".e") {
		s += ".0"
	}
	return s
}
