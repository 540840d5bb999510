package syntax

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir/eval/scalar"
)

// number scans a numeric literal. A malformed one is an illegal token that
// takes in any letters and digits after it, since no rule of the grammar puts a
// word directly after a number.
func (l *lexer) number(start int) int {
	hex := l.text[start] == '0' && l.at(start+1)|0x20 == 'x'
	first, exponentMark := start, byte('e')
	if hex {
		first, exponentMark = start+2, 'p'
	}
	i := l.digits(first, hex)
	count := i - first
	point := l.at(i) == '.'
	if point {
		i = l.digits(i+1, hex)
		count = i - first - 1
	}
	exponent := false
	if l.at(i)|0x20 == exponentMark {
		j := i + 1
		if l.at(j) == '+' || l.at(j) == '-' {
			j++
		}
		if end := l.digits(j, false); end > j {
			i = end
			exponent = true
		}
	}

	kind := AbstractFloat
	whole := !point && !exponent
	if whole {
		kind = AbstractInt
	}
	switch c := l.at(i); {
	case c < 'f':
		// It is no suffix, and most numbers have none.
	case c == 'i' && whole:
		kind = Int32
		i = i + 1
	case c == 'u' && whole:
		kind = Uint32
		i = i + 1
	case c == 'l' && l.at(i+1) == 'i' && whole:
		kind = Int64
		i = i + 2
	case c == 'l' && l.at(i+1) == 'u' && whole:
		kind = Uint64
		i = i + 2
	case c == 'l' && l.at(i+1) == 'f' && (exponent || !hex):
		kind = Float64
		i = i + 2
	case c == 'f' && (exponent || !hex):
		kind = Float32
		i = i + 1
	case c == 'h' && (exponent || !hex):
		kind = Float16
		i = i + 1
	}
	if count == 0 || whole && !hex && count > 1 && l.text[start] == '0' {
		kind = illegal
	}
	for byteClass[l.at(i)] >= digitByte {
		kind = illegal
		i = i + 1
	}
	return l.emit(kind, start, i)
}

func (l *lexer) digits(i int, hex bool) int {
	text := l.text
	for ; uint(i) < uint(len(text)); i++ {
		if c := text[i]; c-'0' > 9 && (!hex || (c|0x20)-'a' > 5) {
			break
		}
	}
	return i
}

// A numberType describes the type of a kind of literal.
type numberType struct {
	name      string
	suffix    int // its length
	maxInt    uint64
	maxFloat  float64
	precision int // bits of the significand
}

var numberTypes = [...]numberType{
	AbstractInt:   {name: "an abstract integer", maxInt: math.MaxInt64},
	Int32:         {name: "'i32'", suffix: 1, maxInt: math.MaxInt32},
	Uint32:        {name: "'u32'", suffix: 1, maxInt: math.MaxUint32},
	Int64:         {name: "'i64'", suffix: 2, maxInt: math.MaxInt64},
	Uint64:        {name: "'u64'", suffix: 2, maxInt: math.MaxUint64},
	AbstractFloat: {name: "an abstract float", maxFloat: math.MaxFloat64, precision: 53},
	Float32:       {name: "'f32'", suffix: 1, maxFloat: math.MaxFloat32, precision: 24},
	Float16:       {name: "'f16'", suffix: 1, maxFloat: scalar.MaxF16, precision: 11},
	Float64:       {name: "'f64'", suffix: 2, maxFloat: math.MaxFloat64, precision: 53},
}

// numberBits returns the value of the current token, a number, as Expr keeps it.
// One that is out of range counts as 1, which is least likely to upset the
// expression around it.
func (p *Parser) numberBits() uint64 {
	kind := p.tok.kind
	text := p.text(p.tok.span)
	typ := &numberTypes[kind]
	text = text[:len(text)-typ.suffix]
	hex := len(text) > 1 && text[1]|0x20 == 'x'
	if kind >= AbstractFloat {
		return math.Float64bits(p.floatValue(text, hex, typ))
	}
	if !hex && len(text) <= 9 { // most integers, and they fit in every type
		var value uint64
		for i := range len(text) {
			value = 10*value + uint64(text[i]-'0')
		}
		return value
	}
	base := 10
	if hex {
		text = text[2:]
		base = 16
	}
	value, err := strconv.ParseUint(text, base, 64)
	if err != nil || value > typ.maxInt {
		p.reportf(diag.Error, p.tok.span, "%s does not fit in %s", p.describe(), typ.name).
			Helpf("the greatest value is %d", typ.maxInt)
		return 1
	}
	return value
}

func (p *Parser) floatValue(text string, hex bool, typ *numberType) float64 {
	if hex && !strings.ContainsAny(text, "pP") {
		text += "p0"
	}
	value, short := shortDecimal(text)
	if !short {
		value, _ = strconv.ParseFloat(text, 64) // overflow gives infinity
	}
	if value > typ.maxFloat {
		p.reportf(diag.Error, p.tok.span, "%s does not fit in %s", p.describe(), typ.name).
			Helpf("the greatest value is %v", typ.maxFloat)
		return 1
	}
	if p.tok.kind == AbstractFloat {
		return value
	}
	rounded := value
	switch p.tok.kind {
	case Float32:
		rounded = float64(float32(value))
	case Float16:
		rounded = float64(scalar.F16Value(scalar.F16Bits(value)))
	}
	if hex {
		if n := significantBits(text); rounded != value || n > typ.precision || n > 0 && value == 0 {
			p.reportf(diag.Error, p.tok.span, "%s cannot be represented exactly in %s", p.describe(), typ.name).
				Helpf("a hexadecimal literal with a suffix is never rounded; leave out the suffix to round it")
		}
	}
	return rounded
}

// shortDecimal returns the value of up to 15 digits and a point, which most
// floats are. They and their power of ten are exact, so the one division rounds
// correctly.
func shortDecimal(text string) (value float64, ok bool) {
	if len(text) > 15 {
		return 0, false
	}
	digits := int64(0)
	decimals := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c-'0' <= 9:
			digits = 10*digits + int64(c-'0')
		case c == '.':
			decimals = len(text) - i - 1
		default:
			return 0, false
		}
	}
	return float64(digits) / math.Pow10(decimals), true
}

// significantBits counts the bits of a hexadecimal float's significand from the
// highest one that is set to the lowest.
func significantBits(text string) int {
	digits := strings.Trim(strings.Replace(text[2:strings.IndexAny(text, "pP")], ".", "", 1), "0")
	if digits == "" {
		return 0
	}
	high, _ := strconv.ParseUint(digits[:1], 16, 4)
	low, _ := strconv.ParseUint(digits[len(digits)-1:], 16, 4)
	return 4*(len(digits)-1) + bits.Len64(high) - bits.TrailingZeros64(low)
}
