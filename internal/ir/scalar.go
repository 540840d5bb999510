package ir

import "math"

// A Scalar names a scalar type, and with it a width.
type Scalar uint8

// The scalar types. Abstract ones occur in the checker and the evaluator, never
// in an instruction.
const (
	ScalarBool Scalar = iota + 1
	ScalarI32
	ScalarU32
	ScalarF32
	ScalarF16
	ScalarI64
	ScalarU64
	ScalarF64
	ScalarAbstractInt
	ScalarAbstractFloat
	NumScalars // one more than the last
)

var scalarTable = [NumScalars]struct {
	name   string
	suffix string // of a literal
	width  uint32
}{
	ScalarBool:          {"bool", "", 4},
	ScalarI32:           {"i32", "i", 4},
	ScalarU32:           {"u32", "u", 4},
	ScalarF32:           {"f32", "f", 4},
	ScalarF16:           {"f16", "h", 2},
	ScalarI64:           {"i64", "li", 8},
	ScalarU64:           {"u64", "lu", 8},
	ScalarF64:           {"f64", "lf", 8},
	ScalarAbstractInt:   {"abstract-int", "", 8},
	ScalarAbstractFloat: {"abstract-float", "", 8},
}

// A ScalarSet has bit s set for each scalar type s in it.
type ScalarSet uint32

// The sets that WGSL's rules speak of.
const (
	Bools            ScalarSet = 1 << ScalarBool
	SignedIntegers   ScalarSet = 1<<ScalarI32 | 1<<ScalarI64 | 1<<ScalarAbstractInt
	UnsignedIntegers ScalarSet = 1<<ScalarU32 | 1<<ScalarU64
	Floats           ScalarSet = 1<<ScalarF32 | 1<<ScalarF16 | 1<<ScalarF64 | 1<<ScalarAbstractFloat
	Abstracts        ScalarSet = 1<<ScalarAbstractInt | 1<<ScalarAbstractFloat
	// Channels are what the channels of a texel read as.
	Channels ScalarSet = 1<<ScalarI32 | 1<<ScalarU32 | 1<<ScalarF32
	// Wide are the concrete types of 64 bits, which only glint's extensions have.
	Wide ScalarSet = 1<<ScalarI64 | 1<<ScalarU64 | 1<<ScalarF64

	Integers = SignedIntegers | UnsignedIntegers
	Numbers  = Integers | Floats
)

// Has reports whether s is in the set.
func (set ScalarSet) Has(s Scalar) bool { return set>>s&1 != 0 }

// ConvertsTo returns the scalars to which s has a feasible automatic conversion.
func (s Scalar) ConvertsTo() ScalarSet {
	switch s {
	case ScalarAbstractInt:
		return Numbers
	case ScalarAbstractFloat:
		return Floats
	default:
		return 1 << s
	}
}

func (s Scalar) String() string { return scalarTable[s].name }

// Width returns the size of s in bytes.
func (s Scalar) Width() uint32 { return scalarTable[s].width }

// IsFloat reports whether s is a floating point type, abstract or not.
func (s Scalar) IsFloat() bool { return Floats.Has(s) }

// IsInteger reports whether s is an integer type, abstract or not.
func (s Scalar) IsInteger() bool { return Integers.Has(s) }

// IsAbstract reports whether s is abstract-int or abstract-float.
func (s Scalar) IsAbstract() bool { return Abstracts.Has(s) }

// IsWide reports whether s is i64, u64 or f64.
func (s Scalar) IsWide() bool { return Wide.Has(s) }

// Extension returns what a module must enable to use s, or the empty set.
func (s Scalar) Extension() Extensions { return scalarExtensions[s] }

var scalarExtensions = [NumScalars]Extensions{ScalarF16: EnableF16, ScalarI64: EnableI64, ScalarU64: EnableI64, ScalarF64: EnableF64}

// Unsigned returns the unsigned counterpart of the concrete integer type s.
func (s Scalar) Unsigned() Scalar {
	if s.IsWide() {
		return ScalarU64
	}
	return ScalarU32
}

// Signed returns the signed counterpart of the concrete integer type s.
func (s Scalar) Signed() Scalar {
	if s.IsWide() {
		return ScalarI64
	}
	return ScalarI32
}

// Saturation returns the least and greatest value that the float type s and a
// concrete integer type have in common. A conversion clamps to them.
func (s Scalar) Saturation(to Scalar) (low, high float64) {
	past := math.Ldexp(1, 8*int(to.Width())) // the least number that is too great
	if SignedIntegers.Has(to) {
		past /= 2
		low = -past
	}
	switch s {
	case ScalarF16:
		const greatest = 65504
		return max(low, -greatest), greatest
	case ScalarF32:
		return low, float64(math.Nextafter32(float32(past), 0))
	default:
		return low, math.Trunc(math.Nextafter(past, 0))
	}
}

// Type returns s as a type.
func (s Scalar) Type() *Type { return Vector(s, 1) }
