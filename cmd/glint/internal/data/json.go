package data

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/reflect"
)

// In JSON, a structure is an object. An array, vector or matrix is an array,
// the last of columns.

// fromJSON returns the memory of the t that text describes. Errors call it name.
func fromJSON(t *reflect.Type, name string, text []byte) ([]byte, error) {
	text = toUTF8(text)
	if err := checkJSON(text); err != nil {
		return nil, fmt.Errorf("not JSON: %w", err)
	}
	memory, err := Allocate(t, 1)
	if err != nil {
		return nil, err
	}
	r := jsonReader{decoder: json.NewDecoder(bytes.NewReader(text)), memory: memory}
	r.decoder.UseNumber()
	r.next()
	if err := r.value(t, 0); err != nil {
		return nil, fmt.Errorf("%s%w", name, err)
	}
	return r.memory, nil
}

// checkJSON reports what keeps text from being one JSON value.
func checkJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(new(json.RawMessage))
	syntax, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case malformed:
		return fmt.Errorf("line %d: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	case errors.Is(err, io.EOF):
		return errors.New("it is empty")
	case err != nil:
		return errors.New("it ends before its value does")
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("there is more after the value")
	}
	return nil
}

// A jsonReader copies valid JSON to memory, token by token, so that a large
// array needs no Go value for each number. Each method reads the value that
// starts at the current token, and the text of its error starts with the path
// to the fault.
type jsonReader struct {
	decoder *json.Decoder
	token   json.Token
	memory  []byte // it grows with a runtime-sized array
}

func (r *jsonReader) next() {
	r.token, _ = r.decoder.Token() // the text is valid, so the only error is its end
}

// got consumes the current token if it is this bracket or brace.
func (r *jsonReader) got(delimiter json.Delim) bool {
	if r.token != delimiter {
		return false
	}
	r.next()
	return true
}

func (r *jsonReader) value(t *reflect.Type, offset uint64) error {
	switch {
	case t.Kind == reflect.Struct:
		return r.structure(t, offset)
	case isList(t):
		return r.list(t, offset)
	default:
		return r.scalar(t, offset)
	}
}

func (r *jsonReader) list(t *reflect.Type, offset uint64) error {
	if !r.got('[') {
		return fmt.Errorf(" is %s: want an array", t)
	}
	if _, nested := r.token.(json.Delim); t.Kind == reflect.Matrix && !nested {
		return r.flatMatrix(t, offset)
	}
	n := uint64(0)
	for ; !r.got(']'); n++ {
		if t.Count != 0 && n >= uint64(t.Count) {
			r.skip() // only counted, for the error below
			continue
		}
		start := offset + n*t.Stride
		if t.Count == 0 {
			if err := r.growTo(start + t.Stride); err != nil {
				return err
			}
		}
		if err := r.value(t.Elem, start); err != nil {
			return fmt.Errorf("[%d]%w", n, err)
		}
	}
	switch {
	case t.Count == 0 && n == 0:
		return fmt.Errorf(" is %s, which needs at least one element", t)
	case t.Count != 0 && n != uint64(t.Count):
		return fmt.Errorf(" is %s: want %d elements, not %d", t, t.Count, n)
	default:
		return nil
	}
}

// flatMatrix reads the rest of an array that has all of a matrix's numbers, column after column.
func (r *jsonReader) flatMatrix(t *reflect.Type, offset uint64) error {
	column := t.Elem
	rows := uint64(column.Count)
	want := uint64(t.Count) * rows
	n := uint64(0)
	for ; !r.got(']'); n++ {
		if n >= want {
			r.skip()
			continue
		}
		if err := r.scalar(column.Elem, offset+n/rows*t.Stride+n%rows*column.Stride); err != nil {
			return fmt.Errorf("[%d][%d]%w", n/rows, n%rows, err)
		}
	}
	if n != want {
		return fmt.Errorf(" is %s: want %d columns or %d numbers, not %d numbers", t, t.Count, want, n)
	}
	return nil
}

func (r *jsonReader) growTo(size uint64) error {
	if size > MaxBuffer {
		return fmt.Errorf(" needs more than the command's limit of %d bytes", MaxBuffer)
	}
	if missing := int(size) - len(r.memory); missing > 0 {
		r.memory = append(r.memory, make([]byte, missing)...)
	}
	return nil
}

// skip passes over one value.
func (r *jsonReader) skip() {
	for depth := 0; ; {
		switch r.token {
		case json.Delim('['), json.Delim('{'):
			depth++
		case json.Delim(']'), json.Delim('}'):
			depth--
		}
		r.next()
		if depth == 0 {
			return
		}
	}
}

func (r *jsonReader) structure(t *reflect.Type, offset uint64) error {
	if !r.got('{') {
		return fmt.Errorf(" is %s: want an object", t)
	}
	given := make([]bool, len(t.Members))
	for !r.got('}') {
		key, _ := r.token.(string) // valid JSON has no other keys
		r.next()
		i := slices.IndexFunc(t.Members, func(m reflect.Member) bool { return m.Name == key })
		if i < 0 {
			return fmt.Errorf(" has no member '%s': %s has %s", key, t, strings.Join(memberNames(t), ", "))
		}
		if given[i] {
			return fmt.Errorf(".%s is given twice", key)
		}
		given[i] = true
		if err := r.value(t.Members[i].Type, offset+t.Members[i].Offset); err != nil {
			return fmt.Errorf(".%s%w", key, err)
		}
	}
	if i := slices.Index(given, false); i >= 0 {
		return fmt.Errorf(".%s has no value", t.Members[i].Name)
	}
	return nil
}

// nonFinite holds the strings that stand for the floats that JSON lacks.
var nonFinite = map[string]float64{"NaN": math.NaN(), "Infinity": math.Inf(1), "-Infinity": math.Inf(-1)}

func (r *jsonReader) scalar(t *reflect.Type, offset uint64) error {
	var x float64
	var digits string
	var isNumber bool
	switch token := r.token.(type) {
	case json.Number:
		number, err := token.Float64()
		x, isNumber = number, err == nil
		digits = token.String()
	case string:
		x, isNumber = nonFinite[token]
	case json.Delim:
		return fmt.Errorf(" is %s, which cannot hold an array or an object", t)
	}
	if !isNumber || !putDecimal(r.memory[offset:], t.Scalar(), digits, x) {
		text, _ := json.Marshal(r.token) // every token can be written
		return fmt.Errorf(" is %s, which cannot hold %.40s", t, text)
	}
	r.next()
	return nil
}

// AppendJSON appends the t in memory. A runtime-sized array takes the rest of it.
func AppendJSON(text []byte, t *reflect.Type, memory []byte) []byte {
	switch {
	case t.Kind == reflect.Struct:
		text = append(text, '{')
		for i, m := range t.Members {
			text = fmt.Appendf(separate(text, i), `"%s": `, m.Name)
			text = AppendJSON(text, m.Type, memory[m.Offset:])
		}
		return append(text, '}')
	case isList(t):
		text = append(text, '[')
		for i := range lengthOf(t, memory) {
			text = AppendJSON(separate(text, i), t.Elem, memory[i*int(t.Stride):])
		}
		return append(text, ']')
	case t.Scalar() == reflect.I64:
		return strconv.AppendInt(text, int64(binary.LittleEndian.Uint64(memory)), 10)
	case t.Scalar() == reflect.U64:
		return strconv.AppendUint(text, binary.LittleEndian.Uint64(memory), 10)
	case t.Scalar() == reflect.F64:
		return appendFloat(text, getScalar(memory, reflect.F64))
	case isFloat(t.Scalar()):
		return appendFloat(text, float32(getScalar(memory, t.Scalar())))
	default:
		return strconv.AppendInt(text, int64(getScalar(memory, t.Scalar())), 10)
	}
}

// separate appends what goes before item i of a list.
func separate(text []byte, i int) []byte {
	if i == 0 {
		return text
	}
	return append(text, ", "...)
}

func appendFloat[T float32 | float64](text []byte, x T) []byte {
	number, err := json.Marshal(x)
	switch {
	case err == nil:
		return append(text, number...)
	case x > 0:
		return append(text, `"Infinity"`...)
	case x < 0:
		return append(text, `"-Infinity"`...)
	default:
		return append(text, `"NaN"`...)
	}
}
