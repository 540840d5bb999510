package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/glint/glint/internal/ir/eval/scalar"
	"github.com/glint/glint/reflect"
)

// This file converts between JSON and WGSL memory. A structure is an object;
// an array, vector or matrix is an array, the last of columns.

// maxBuffer bounds the memory that the command allocates for one binding.
const maxBuffer = 1<<31 - 1

// tail returns the runtime-sized array that t is or ends in, and its offset.
func tail(t *reflect.Type) (array *reflect.Type, offset uint64) {
	if t.Kind == reflect.Struct {
		last := t.Members[len(t.Members)-1]
		t, offset = last.Type, last.Offset
	}
	if t.Kind != reflect.Array || t.Count != 0 {
		return nil, 0
	}
	return t, offset
}

// memoryType returns t, or for an opaque buffer the array of words that stands for it.
func memoryType(t *reflect.Type) *reflect.Type {
	if t.Kind != reflect.Buffer {
		return t
	}
	word := &reflect.Type{Name: "u32", Kind: reflect.U32, Size: 4}
	return &reflect.Type{Name: t.Name, Kind: reflect.Array, Size: t.Size, Elem: word, Count: t.Count / 4, Stride: 4}
}

// allocate returns zeroed memory for a t whose runtime-sized array, if any, has n elements.
func allocate(t *reflect.Type, n uint64) ([]byte, error) {
	size := float64(t.Size)
	if array, offset := tail(t); array != nil {
		if n == 0 {
			return nil, errors.New("a runtime-sized array needs at least one element")
		}
		size = max(size, float64(offset)+float64(n)*float64(array.Stride))
	}
	if size > maxBuffer {
		return nil, fmt.Errorf("%.0f bytes are more than the command's limit of %d", size, maxBuffer)
	}
	return make([]byte, int(size)), nil
}

// withoutBOM returns text as UTF-8. Windows PowerShell writes UTF-16, with a byte order mark.
func withoutBOM(text []byte) []byte {
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // decoding replaces what is wrong
	return text
}

func parseJSON(text []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	switch syntax, ok := errors.AsType[*json.SyntaxError](err); {
	case ok:
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty")
	case err != nil:
		return nil, errors.New("it ends before its value does")
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("there is more after the value")
	}
	return value, nil
}

// fromJSON returns the memory of the t that text describes.
func fromJSON(t *reflect.Type, name string, text []byte) ([]byte, error) {
	value, err := parseJSON(withoutBOM(text))
	if err != nil {
		return nil, fmt.Errorf("not JSON: %w", err)
	}
	last := value
	if object, ok := value.(map[string]any); ok && t.Kind == reflect.Struct {
		last = object[t.Members[len(t.Members)-1].Name]
	}
	n := 1 // a wrong value gets a better error from encode
	if list, ok := last.([]any); ok {
		n = len(list)
	}
	memory, err := allocate(t, uint64(n))
	if err != nil {
		return nil, err
	}
	if err := encode(memory, t, value); err != nil {
		return nil, fmt.Errorf("%s%w", name, err)
	}
	return memory, nil
}

// encode writes a decoded JSON value. The text of an error starts with the path to the fault.
func encode(memory []byte, t *reflect.Type, value any) error {
	switch t.Kind {
	case reflect.Struct:
		return encodeStruct(memory, t, value)
	case reflect.Array, reflect.Vector, reflect.Matrix:
		list, ok := value.([]any)
		if t.Kind == reflect.Matrix && len(list) == int(t.Count*t.Elem.Count) {
			list = each(slices.Collect(slices.Chunk(list, int(t.Elem.Count))), func(column []any) any { return column })
		}
		if !ok {
			return fmt.Errorf(" is %s: want an array", t)
		}
		if t.Count != 0 && len(list) != int(t.Count) {
			return fmt.Errorf(" is %s: want %d elements, not %d", t, t.Count, len(list))
		}
		for i, item := range list {
			if err := encode(memory[uint64(i)*t.Stride:], t.Elem, item); err != nil {
				return fmt.Errorf("[%d]%w", i, err)
			}
		}
		return nil
	default:
		if !encodeScalar(memory, t.Scalar(), value) {
			text, _ := json.Marshal(value)
			return fmt.Errorf(" is %s, which cannot hold %.40s", t, text)
		}
		return nil
	}
}

func encodeStruct(memory []byte, t *reflect.Type, value any) error {
	object, ok := value.(map[string]any)
	if !ok {
		return fmt.Errorf(" is %s: want an object", t)
	}
	var missing error
	for _, m := range t.Members {
		if item, ok := object[m.Name]; !ok {
			missing = fmt.Errorf(".%s has no value", m.Name)
		} else if err := encode(memory[m.Offset:], m.Type, item); err != nil {
			return fmt.Errorf(".%s%w", m.Name, err)
		}
		delete(object, m.Name)
	}
	if len(object) > 0 {
		names := each(t.Members, func(m reflect.Member) string { return m.Name })
		return fmt.Errorf(" has no member '%s': %s has %s", slices.Min(slices.Collect(maps.Keys(object))), t, strings.Join(names, ", "))
	}
	return missing
}

// nonFinite holds the strings that stand for the floats that JSON lacks.
var nonFinite = map[string]float64{"NaN": math.NaN(), "Infinity": math.Inf(1), "-Infinity": math.Inf(-1)}

func encodeScalar(memory []byte, kind reflect.Kind, value any) (ok bool) {
	var x float64
	switch value := value.(type) {
	case json.Number:
		var err error
		x, err = value.Float64()
		ok = err == nil
	case string:
		x, ok = nonFinite[value]
	}
	switch kind {
	case reflect.F16:
		half := scalar.F16Bits(x)
		binary.LittleEndian.PutUint16(memory, half)
		return ok && math.IsInf(float64(scalar.F16Value(half)), 0) == math.IsInf(x, 0)
	case reflect.F32:
		binary.LittleEndian.PutUint32(memory, math.Float32bits(float32(x)))
		return ok && math.IsInf(float64(float32(x)), 0) == math.IsInf(x, 0)
	case reflect.I32:
		binary.LittleEndian.PutUint32(memory, uint32(int32(x)))
		return ok && float64(int32(x)) == x
	default:
		binary.LittleEndian.PutUint32(memory, uint32(x))
		return ok && float64(uint32(x)) == x
	}
}

// appendJSON appends the t in memory. A runtime-sized array takes the rest of it.
func appendJSON(text []byte, t *reflect.Type, memory []byte) []byte {
	switch t.Kind {
	case reflect.Struct:
		text = append(text, '{')
		for i, m := range t.Members {
			text = appendJSON(fmt.Appendf(separate(text, i), `"%s": `, m.Name), m.Type, memory[m.Offset:])
		}
		return append(text, '}')
	case reflect.Array, reflect.Vector, reflect.Matrix:
		n := int(t.Count)
		if n == 0 {
			n = len(memory) / int(t.Stride)
		}
		text = append(text, '[')
		for i := range n {
			text = appendJSON(separate(text, i), t.Elem, memory[i*int(t.Stride):])
		}
		return append(text, ']')
	}
	switch t.Scalar() {
	case reflect.F16:
		return appendFloat(text, scalar.F16Value(binary.LittleEndian.Uint16(memory)))
	case reflect.F32:
		return appendFloat(text, math.Float32frombits(binary.LittleEndian.Uint32(memory)))
	case reflect.I32:
		return strconv.AppendInt(text, int64(int32(binary.LittleEndian.Uint32(memory))), 10)
	default:
		return strconv.AppendUint(text, uint64(binary.LittleEndian.Uint32(memory)), 10)
	}
}

func separate(text []byte, i int) []byte {
	if i == 0 {
		return text
	}
	return append(text, ", "...)
}

func appendFloat(text []byte, x float32) []byte {
	if number, err := json.Marshal(x); err == nil {
		return append(text, number...)
	}
	switch {
	case x > 0:
		return append(text, `"Infinity"`...)
	case x < 0:
		return append(text, `"-Infinity"`...)
	default:
		return append(text, `"NaN"`...)
	}
}
