// Package data converts between the files that people have and the memory that
// shaders use: JSON, NumPy's .npy, CSV and raw bytes for buffers, and PNG, JPEG
// and GIF for textures.
//
// A reader is given the reflected type that it is to fill. It converts a number
// only where the type can hold it, and refuses a file that could be read in two
// ways, since a misread buffer gives a wrong result without a word.
package data

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"

	"github.com/glint/glint/internal/ir/eval/scalar"
	"github.com/glint/glint/reflect"
)

// MaxBuffer bounds the memory of one binding, and the size of a file for one.
const MaxBuffer = 1<<31 - 1

// Tail returns the runtime-sized array that t is or ends in, and its offset.
// The array is nil if there is none.
func Tail(t *reflect.Type) (array *reflect.Type, offset uint64) {
	if t.Kind == reflect.Struct {
		last := t.Members[len(t.Members)-1]
		t, offset = last.Type, last.Offset
	}
	if t.Kind != reflect.Array || t.Count != 0 {
		return nil, 0
	}
	return t, offset
}

// MemoryType returns t, or for an opaque buffer the array of words that stands for it.
func MemoryType(t *reflect.Type) *reflect.Type {
	if t.Kind != reflect.Buffer {
		return t
	}
	word := &reflect.Type{Name: "u32", Kind: reflect.U32, Size: 4}
	return &reflect.Type{Name: t.Name, Kind: reflect.Array, Size: t.Size, Elem: word, Count: t.Count / 4, Stride: 4}
}

// Allocate returns zeroed memory for a t whose runtime-sized array, if any, has n elements.
func Allocate(t *reflect.Type, n uint64) ([]byte, error) {
	size := float64(t.Size) // as a float, the product below cannot wrap
	if array, offset := Tail(t); array != nil {
		if n == 0 {
			return nil, errors.New("a runtime-sized array needs at least one element")
		}
		size = max(size, float64(offset)+float64(n)*float64(array.Stride))
	}
	if size > MaxBuffer {
		return nil, fmt.Errorf("%.0f bytes are more than the command's limit of %d", size, MaxBuffer)
	}
	return make([]byte, int(size)), nil
}

// isList reports whether t is an array, a matrix or a vector.
func isList(t *reflect.Type) bool {
	return t.Kind == reflect.Array || t.Kind == reflect.Matrix || t.Kind == reflect.Vector
}

// unwrap returns the type within structures that have one member, which lies at
// their start. Shaders often wrap an array so, and a table has no name for it.
func unwrap(t *reflect.Type) *reflect.Type {
	for len(t.Members) == 1 {
		t = t.Members[0].Type
	}
	return t
}

// lengthOf returns the number of elements of the list t, which fills memory if
// it is sized at run time.
func lengthOf(t *reflect.Type, memory []byte) int {
	if t.Count == 0 {
		return len(memory) / int(t.Stride)
	}
	return int(t.Count)
}

// leaves yields the memory of each scalar or structure in the nested lists of t, in order.
func leaves(t *reflect.Type, memory []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) { yieldLeaves(t, memory, yield) }
}

func yieldLeaves(t *reflect.Type, memory []byte, yield func([]byte) bool) bool {
	if !isList(t) {
		return yield(memory)
	}
	for i := range lengthOf(t, memory) {
		if !yieldLeaves(t.Elem, memory[i*int(t.Stride):], yield) {
			return false
		}
	}
	return true
}

// putScalar stores x, and reports whether the kind can hold it: an integer
// exactly, and a float rounded but not to infinity.
func putScalar(memory []byte, kind reflect.Kind, x float64) bool {
	switch kind {
	case reflect.F16:
		half := scalar.F16Bits(x)
		binary.LittleEndian.PutUint16(memory, half)
		return math.IsInf(float64(scalar.F16Value(half)), 0) == math.IsInf(x, 0)
	case reflect.F32:
		binary.LittleEndian.PutUint32(memory, math.Float32bits(float32(x)))
		return math.IsInf(float64(float32(x)), 0) == math.IsInf(x, 0)
	case reflect.F64:
		binary.LittleEndian.PutUint64(memory, math.Float64bits(x))
		return true
	case reflect.I64, reflect.U64:
		// Past 53 bits, x may be what some other integer was rounded to.
		return math.Abs(x) < 1<<53 && x == math.Trunc(x) && putInteger(memory, kind, uint64(int64(x)), x < 0)
	case reflect.I32:
		binary.LittleEndian.PutUint32(memory, uint32(int32(x)))
		return float64(int32(x)) == x
	default:
		binary.LittleEndian.PutUint32(memory, uint32(x))
		return float64(uint32(x)) == x
	}
}

func isWideInteger(kind reflect.Kind) bool { return kind == reflect.I64 || kind == reflect.U64 }

// putInteger stores an integer, given by its low 64 bits and its sign, as an i64 or
// u64. It reports whether the kind can hold it.
func putInteger(memory []byte, kind reflect.Kind, bits uint64, negative bool) bool {
	binary.LittleEndian.PutUint64(memory, bits)
	return negative == (kind == reflect.I64 && int64(bits) < 0)
}

// putDecimal is putScalar for the x that is nearest to text. An integer of 64 bits
// is read from the text itself, so that it keeps every digit.
func putDecimal(memory []byte, kind reflect.Kind, text string, x float64) bool {
	if isWideInteger(kind) {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return putInteger(memory, kind, uint64(n), n < 0)
		}
		if n, err := strconv.ParseUint(text, 10, 64); err == nil {
			return putInteger(memory, kind, n, false)
		}
	}
	return putScalar(memory, kind, x)
}

// getScalar undoes putScalar, for any kind but an integer of 64 bits.
func getScalar(memory []byte, kind reflect.Kind) float64 {
	switch kind {
	case reflect.F16:
		return float64(scalar.F16Value(binary.LittleEndian.Uint16(memory)))
	case reflect.F32:
		return float64(math.Float32frombits(binary.LittleEndian.Uint32(memory)))
	case reflect.F64:
		return math.Float64frombits(binary.LittleEndian.Uint64(memory))
	case reflect.I32:
		return float64(int32(binary.LittleEndian.Uint32(memory)))
	default:
		return float64(binary.LittleEndian.Uint32(memory))
	}
}

func isFloat(kind reflect.Kind) bool {
	return kind == reflect.F32 || kind == reflect.F16 || kind == reflect.F64
}

func memberNames(t *reflect.Type) []string {
	names := make([]string, len(t.Members))
	for i, m := range t.Members {
		names[i] = m.Name
	}
	return names
}
