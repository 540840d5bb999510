package data

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A .npy file is npyMagic, two bytes of version, the length of a header, the
// header, and the items. The header is a Python dictionary:
//
//	{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
//
// The descr of a structured type is a list of (name, descr) or (name, descr, shape).
const npyMagic = "\x93NUMPY"

// maxDimensions is NumPy's limit on a shape. Here it bounds the nesting of types too.
const maxDimensions = 64

// A dtype is the type of an item of a NumPy array: a number, or a record of fields.
type dtype struct {
	kind      byte // NumPy's letter: b, i, u or f; V for padding; 0 for a record
	size      int
	bigEndian bool
	fields    []npyField
}

// An npyField is an array within a record, or the whole of a file.
type npyField struct {
	name    string
	offset  int
	dtype   dtype
	shape   []int
	fortran bool // the first index varies fastest
}

// count returns the number of items, or one more than MaxBuffer if it is past that.
func (f *npyField) count() int64 {
	n := int64(1)
	for _, length := range f.shape {
		n = min(n*int64(length), MaxBuffer+1)
	}
	return n
}

var errNPYHeader = errors.New("its .npy header is damaged")

// parseNPY returns the description of a file's array, and its items.
func parseNPY(content []byte) (array npyField, items []byte, err error) {
	rest, ok := bytes.CutPrefix(content, []byte(npyMagic))
	if !ok {
		return array, nil, errors.New("it is not a NumPy array, as numpy.save writes")
	}
	if len(rest) < 6 {
		return array, nil, errNPYHeader
	}
	var length uint64
	switch version := rest[0]; version {
	case 1:
		length, rest = uint64(binary.LittleEndian.Uint16(rest[2:])), rest[4:]
	case 2, 3:
		length, rest = uint64(binary.LittleEndian.Uint32(rest[2:])), rest[6:]
	default:
		return array, nil, fmt.Errorf("it has version %d of the .npy format, and only 1 to 3 are known", version)
	}
	if length > uint64(len(rest)) {
		return array, nil, errNPYHeader
	}
	p := headerParser{text: string(rest[:length])}
	if content[len(npyMagic)] < 3 {
		p.text = fromLatin1(p.text)
	}
	array = p.dictionary()
	if p.err != nil {
		return array, nil, p.err
	}
	items = rest[length:]
	if want := array.count() * int64(array.dtype.size); want != int64(len(items)) {
		return array, nil, fmt.Errorf("its header promises %d bytes of items, but %d follow", want, len(items))
	}
	return array, items, nil
}

// fromLatin1 decodes a header from before version 3.
func fromLatin1(text string) string {
	runes := make([]rune, len(text))
	for i := range len(text) {
		runes[i] = rune(text[i])
	}
	return string(runes)
}

// A headerParser reads a header. After an error, it has no text left.
type headerParser struct {
	text string
	err  error
}

func (p *headerParser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.text = ""
}

// got consumes word if it comes next.
func (p *headerParser) got(word string) (found bool) {
	p.text, found = strings.CutPrefix(strings.TrimLeft(p.text, " "), word)
	return found
}

func (p *headerParser) want(word string) {
	if !p.got(word) {
		p.fail(errNPYHeader)
	}
}

// more passes a comma, and reports whether a list has an item before its end.
func (p *headerParser) more(end string) bool {
	p.got(",")
	return p.err == nil && !p.got(end)
}

func (p *headerParser) quoted() string {
	p.want("'")
	value, rest, closed := strings.Cut(p.text, "'")
	p.text = rest
	if !closed {
		p.fail(errNPYHeader)
	}
	return value
}

func (p *headerParser) dictionary() (array npyField) {
	p.want("{")
	for p.more("}") {
		key := p.quoted()
		p.want(":")
		switch key {
		case "descr":
			array.dtype = p.dtype(0)
		case "shape":
			array.shape = p.shape()
		case "fortran_order":
			array.fortran = p.got("True")
			if !array.fortran {
				p.want("False")
			}
		default:
			p.fail(errNPYHeader)
		}
	}
	if array.dtype.size == 0 || array.shape == nil {
		p.fail(errNPYHeader)
	}
	return array
}

func (p *headerParser) shape() []int {
	shape := []int{}
	p.want("(")
	for p.more(")") {
		rest := strings.TrimLeft(p.text, "0123456789")
		length, err := strconv.ParseInt(p.text[:len(p.text)-len(rest)], 10, 32)
		p.text = strings.TrimPrefix(rest, "L") // as Python 2 wrote long integers
		if err != nil || len(shape) == maxDimensions {
			p.fail(errNPYHeader)
		}
		shape = append(shape, int(length))
	}
	return shape
}

// numberDescr matches the types that are read: byte order, then kind and size.
var numberDescr = regexp.MustCompile(`^([<>|])(b1|[iu][1248]|f[248]|V\d{1,9})$`)

func (p *headerParser) dtype(depth int) dtype {
	if depth < maxDimensions && p.got("[") {
		return p.record(depth)
	}
	descr := p.quoted()
	parts := numberDescr.FindStringSubmatch(descr)
	if parts == nil {
		p.fail(fmt.Errorf("its items have the NumPy type %.40q: want integers, floats of up to 64 bits, or records of those", descr))
		return dtype{}
	}
	size, _ := strconv.Atoi(parts[2][1:]) // the pattern admits only a few digits
	return dtype{kind: parts[2][0], size: size, bigEndian: parts[1] == ">"}
}

func (p *headerParser) record(depth int) (record dtype) {
	for p.more("]") {
		p.want("(")
		field := npyField{name: p.quoted(), offset: record.size}
		p.want(",")
		field.dtype = p.dtype(depth + 1)
		if p.more(")") {
			field.shape = p.shape()
			p.want(")")
		}
		end := int64(record.size) + field.count()*int64(field.dtype.size)
		if end > MaxBuffer {
			p.fail(errNPYHeader)
			break
		}
		record.size = int(end)
		if field.dtype.kind != 'V' {
			record.fields = append(record.fields, field)
		}
	}
	return record
}
