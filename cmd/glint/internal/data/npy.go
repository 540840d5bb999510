package data

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval/scalar"
	"github.com/glint/glint/reflect"
)

// To NumPy, each array, matrix or vector of a WGSL type is a dimension, and a
// structure is a record. So array<vec3f> has the shape (n, 3), without padding.

// shapeOf returns the lengths of the nested lists of t, with n for one that is
// sized at run time, and the scalar or structure within them.
func shapeOf(t *reflect.Type, n int) (shape []int, leaf *reflect.Type) {
	for ; isList(t); t = t.Elem {
		if t.Count == 0 {
			shape = append(shape, n)
		} else {
			shape = append(shape, int(t.Count))
		}
	}
	return shape, t
}

// shapeText spells a shape as Python does. A negative length is any.
func shapeText(shape []int) string {
	words := make([]string, len(shape))
	for i, length := range shape {
		words[i] = strconv.Itoa(length)
		if length < 0 {
			words[i] = "n"
		}
	}
	if len(words) == 1 {
		return "(" + words[0] + ",)"
	}
	return "(" + strings.Join(words, ", ") + ")"
}

// fromNPY returns the memory of the t that a .npy file holds. Errors call it name.
func fromNPY(t *reflect.Type, name string, content []byte) ([]byte, error) {
	array, items, err := parseNPY(content)
	if err != nil {
		return nil, err
	}
	target := t
	if len(t.Members) == 1 && array.field(t.Members[0].Name) == nil {
		target = t.Members[0].Type
	}
	n, err := tailLength(target, &array)
	if err != nil {
		return nil, fmt.Errorf("%s%w", name, err)
	}
	memory, err := Allocate(t, uint64(n))
	if err != nil {
		return nil, err
	}
	if err := copyArray(memory, target, &array, items); err != nil {
		return nil, fmt.Errorf("%s%w", name, err)
	}
	return memory, nil
}

// field returns the field of this name in the records of f, or nil.
func (f *npyField) field(name string) *npyField {
	i := slices.IndexFunc(f.dtype.fields, func(field npyField) bool { return field.name == name })
	if i < 0 {
		return nil
	}
	return &f.dtype.fields[i]
}

// tailLength returns how many elements array gives to the runtime-sized array of t.
// Where there is no such array, or it is not given, the answer is 1.
func tailLength(t *reflect.Type, array *npyField) (int, error) {
	if t.Kind == reflect.Struct {
		last := t.Members[len(t.Members)-1]
		t, array = last.Type, array.field(last.Name)
	}
	if array == nil || !isList(t) || t.Count != 0 {
		return 1, nil
	}
	return fit(t, array)
}

// fit returns the length that array gives to t, or 1 if t is no list. The last
// dimensions of the array must be those of t's elements. The ones before them
// are flattened, and a flat array fits whatever has as many numbers.
func fit(t *reflect.Type, array *npyField) (int, error) {
	want, _ := shapeOf(t, -1)
	length, element := 1, []int(nil)
	if len(want) > 0 {
		length, element = want[0], want[1:]
	}
	perElement := (&npyField{shape: element}).count()
	n := array.count() / perElement
	outer := max(len(array.shape)-len(element), 0)
	shaped := len(array.shape) == 1 || slices.Equal(array.shape[outer:], element)
	if !shaped || array.count()%perElement != 0 || length >= 0 && n != int64(length) {
		return 0, fmt.Errorf(" is %s: want the shape %s, not %s", t, shapeText(want), shapeText(array.shape))
	}
	return int(min(n, MaxBuffer)), nil
}

// copyArray converts the items of array to the t in memory. The text of an error
// starts with the path to the fault.
func copyArray(memory []byte, t *reflect.Type, array *npyField, items []byte) error {
	n, err := fit(t, array)
	if err != nil {
		return err
	}
	if t.Kind == reflect.Array && t.Count == 0 {
		memory = memory[:n*int(t.Stride)] // a structure's least size may leave room for more
	}
	_, leaf := shapeOf(t, n)
	i := 0
	for place := range leaves(t, memory) {
		item := items[array.position(i)*array.dtype.size:]
		if err := copyItem(place, leaf, array, item); err != nil {
			if len(array.shape) == 0 {
				return err
			}
			return fmt.Errorf("%s%w", array.indexText(i), err)
		}
		i++
	}
	return nil
}

// position returns where in the file the item lies that is number i in row-major order.
func (f *npyField) position(i int) int {
	if !f.fortran {
		return i
	}
	position := 0
	for _, length := range slices.Backward(f.shape) {
		position = position*length + i%length
		i /= length
	}
	return position
}

// indexText spells the indexes of the item that is number i in row-major order.
func (f *npyField) indexText(i int) string {
	text := ""
	for _, length := range slices.Backward(f.shape) {
		text = fmt.Sprintf("[%d]%s", i%length, text)
		i /= length
	}
	return text
}

// copyItem converts one item of array to the scalar or structure t.
func copyItem(memory []byte, t *reflect.Type, array *npyField, item []byte) error {
	isRecord := array.dtype.kind == 0
	switch {
	case t.Kind == reflect.Struct && isRecord:
		return copyRecord(memory, t, array, item)
	case t.Kind == reflect.Struct:
		return fmt.Errorf(" is %s: want a structured array with the fields %s", t, strings.Join(memberNames(t), ", "))
	case isRecord, array.dtype.kind == 'V':
		return fmt.Errorf(" is %s: want a number, not a record", t)
	}
	x := array.dtype.number(item)
	var fits bool
	if isWideInteger(t.Scalar()) && array.dtype.kind != 'f' {
		fits = putInteger(memory, t.Scalar(), array.dtype.bits(item), x < 0)
	} else {
		fits = putScalar(memory, t.Scalar(), x)
	}
	if !fits {
		return fmt.Errorf(" is %s, which cannot hold %v", t, x)
	}
	return nil
}

func copyRecord(memory []byte, t *reflect.Type, array *npyField, item []byte) error {
	for _, m := range t.Members {
		field := array.field(m.Name)
		if field == nil {
			return fmt.Errorf(".%s has no value", m.Name)
		}
		if err := copyArray(memory[m.Offset:], m.Type, field, item[field.offset:]); err != nil {
			return fmt.Errorf(".%s%w", m.Name, err)
		}
	}
	if len(array.dtype.fields) > len(t.Members) {
		return fmt.Errorf(" has more fields than %s, which has %s", t, strings.Join(memberNames(t), ", "))
	}
	return nil
}

// bits returns the bits of an item that is a number, with an integer's sign extended.
func (d *dtype) bits(item []byte) uint64 {
	var word [8]byte
	copy(word[:], item[:d.size])
	if d.bigEndian {
		slices.Reverse(word[:d.size])
	}
	bits := binary.LittleEndian.Uint64(word[:])
	if d.kind == 'i' {
		unused := 64 - 8*d.size
		return uint64(int64(bits<<unused) >> unused)
	}
	return bits
}

// number returns the nearest float64 to an item that is a number.
func (d *dtype) number(item []byte) float64 {
	bits := d.bits(item)
	switch {
	case d.kind == 'i':
		return float64(int64(bits))
	case d.kind != 'f':
		return float64(bits)
	case d.size == 2:
		return float64(scalar.F16Value(uint16(bits)))
	case d.size == 4:
		return float64(math.Float32frombits(uint32(bits)))
	default:
		return math.Float64frombits(bits)
	}
}

// toNPY returns a .npy file for the t in memory.
func toNPY(t *reflect.Type, memory []byte) []byte {
	if len(t.Members) == 1 && isList(t.Members[0].Type) {
		t = t.Members[0].Type
	}
	n := 0
	if array, offset := Tail(t); array != nil {
		n = lengthOf(array, memory[offset:])
	}
	shape, leaf := shapeOf(t, n)
	header := fmt.Sprintf("{'descr': %s, 'fortran_order': False, 'shape': %s, }", descrOf(leaf, n), shapeText(shape))
	return appendItems(npyPreamble(header), t, memory)
}

// npyPreamble returns what precedes the items. It takes the oldest version that
// can hold the header, and pads it so that the items are aligned, as NumPy does.
func npyPreamble(header string) []byte {
	const alignment = 64
	version, lengthSize := byte(1), 2
	if len(header) > math.MaxUint16-alignment || fromLatin1(header) != header {
		version, lengthSize = 3, 4
	}
	file := append([]byte(npyMagic), version, 0)
	before := len(file) + lengthSize
	length := int(ir.RoundUp(uint64(before+len(header)+1), alignment)) - before
	file = binary.LittleEndian.AppendUint32(file, uint32(length))[:before]
	return fmt.Appendf(file, "%s%s\n", header, strings.Repeat(" ", length-len(header)-1))
}

var scalarDescrs = map[reflect.Kind]string{
	reflect.F16: "'<f2'", reflect.F32: "'<f4'", reflect.F64: "'<f8'",
	reflect.I32: "'<i4'", reflect.I64: "'<i8'", reflect.U32: "'<u4'", reflect.U64: "'<u8'",
}

// descrOf describes a scalar, or a structure whose runtime-sized array has n elements.
func descrOf(t *reflect.Type, n int) string {
	if t.Kind != reflect.Struct {
		return scalarDescrs[t.Scalar()]
	}
	fields := make([]string, len(t.Members))
	for i, m := range t.Members {
		shape, leaf := shapeOf(m.Type, n)
		fields[i] = fmt.Sprintf("('%s', %s)", m.Name, descrOf(leaf, n))
		if shape != nil {
			fields[i] = fmt.Sprintf("('%s', %s, %s)", m.Name, descrOf(leaf, n), shapeText(shape))
		}
	}
	return "[" + strings.Join(fields, ", ") + "]"
}

// appendItems appends the scalars of the t in memory, without the padding between them.
func appendItems(file []byte, t *reflect.Type, memory []byte) []byte {
	_, leaf := shapeOf(t, 0)
	for place := range leaves(t, memory) {
		if leaf.Kind != reflect.Struct {
			file = append(file, place[:leaf.Size]...)
		}
		for _, m := range leaf.Members {
			file = appendItems(file, m.Type, place[m.Offset:])
		}
	}
	return file
}
