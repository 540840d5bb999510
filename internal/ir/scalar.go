package ir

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
	ScalarAbstractInt:   {"abstract-int", "", 8},
	ScalarAbstractFloat: {"abstract-float", "", 8},
}

// A ScalarSet has bit s set for each scalar type s in it.
type ScalarSet uint32

// The sets that WGSL's rules speak of.
const (
	Bools            ScalarSet = 1 << ScalarBool
	SignedIntegers   ScalarSet = 1<<ScalarI32 | 1<<ScalarAbstractInt
	UnsignedIntegers ScalarSet = 1 << ScalarU32
	Floats           ScalarSet = 1<<ScalarF32 | 1<<ScalarF16 | 1<<ScalarAbstractFloat
	Abstracts        ScalarSet = 1<<ScalarAbstractInt | 1<<ScalarAbstractFloat
	// Channels are what the channels of a texel read as.
	Channels ScalarSet = 1<<ScalarI32 | 1<<ScalarU32 | 1<<ScalarF32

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

// Type returns s as a type.
func (s Scalar) Type() *Type { return Vector(s, 1) }
