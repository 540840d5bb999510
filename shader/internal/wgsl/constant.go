package wgsl

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/internal/ir"
)

// constant spells a value so that it has its own type wherever it stands.
func (w *writer) constant(c ir.Const) string {
	var text strings.Builder
	w.appendConstant(&text, c)
	return text.String()
}

func (w *writer) appendConstant(text *strings.Builder, c ir.Const) {
	t := c.Type
	name := w.typeName(t)
	if t.Kind == ir.KindScalar {
		text.WriteString(literal(c))
		return
	}
	n := t.Count // of arguments
	switch {
	case c.IsZero():
		n = 0
	case t.Kind == ir.KindVector && !slices.ContainsFunc(c.Elems, func(e ir.Const) bool { return e.Bits != c.Elems[0].Bits }):
		n = 1 // which a vector repeats
	}
	text.WriteString(name + "(")
	for i := range n {
		if i > 0 {
			text.WriteString(", ")
		}
		w.appendConstant(text, c.At(i))
	}
	text.WriteString(")")
}

// literal spells a scalar.
func literal(c ir.Const) string {
	switch {
	case c.Type == ir.I32 && c.Int() == math.MinInt32:
		return "i32(-2147483648)" // the digits alone do not fit
	case c.Type == ir.I64 && c.Int() == math.MinInt64:
		return "i64(-9223372036854775807 - 1)" // nor do these fit an abstract integer
	case c.Type == ir.F32 && !survivesDouble(c):
		return strconv.FormatFloat(c.Float(), 'x', -1, 32) + "f"
	default:
		return c.String()
	}
}

// survivesDouble reports whether the shortest decimal of an f32 gives it back
// in a compiler that reads a double first, checks its range, and rounds again.
func survivesDouble(c ir.Const) bool {
	double, err := strconv.ParseFloat(c.Digits(), 64)
	return err == nil && math.Abs(double) <= math.MaxFloat32 && float64(float32(double)) == c.Float()
}

// count spells the number in an attribute or a type, where a bare literal becomes an i32.
func count[T uint32 | uint64](n T) string {
	text := strconv.FormatUint(uint64(n), 10)
	if n > math.MaxInt32 {
		text += "u"
	}
	return text
}

// table returns the name of a module-scope const that holds c, so that an
// array is spelled once however often it is used.
func (w *writer) table(c ir.Const) string {
	key := tableKey{c.Type, &c.Elems[0]}
	if name, ok := w.tableOf[key]; ok {
		return name
	}
	text := w.constant(c)
	name, ok := w.tables[text]
	if !ok {
		name = w.claim("table")
		w.tables[text] = name
		w.tableText.WriteString("const " + name + " = " + text + ";\n")
	}
	w.tableOf[key] = name
	return name
}

// A tableKey identifies a constant by where its elements are.
type tableKey struct {
	typ   *ir.Type
	first *ir.Const
}
