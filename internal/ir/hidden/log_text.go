package hidden

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// String returns the line of a record, such as
//
//	blur.wgsl:14:3: invocation (3, 0, 0): weight = 0.25, id.xy = vec2(3, 0)
func (r record) String() string {
	at := r.source.Position(r.span.Start)
	parts := []string{fmt.Sprintf("%s:%d:%d", oneLine(at.File), at.Line, at.Column), r.invocation()}
	if r.condition != "" {
		parts = append(parts, oneLine(r.condition)+" is false")
	}
	values := valueReader{words: r.words[recordWords:]}
	var shown []string
	for _, a := range r.arguments {
		values.budget = maxShown
		shown = append(shown, oneLine(a.text)+" = "+values.value(a.typ))
	}
	if len(shown) > 0 {
		parts = append(parts, strings.Join(shown, ", "))
	}
	return strings.Join(parts, ": ")
}

func (r record) invocation() string {
	x, y, z := r.words[recordX], r.words[recordY], r.words[recordZ]
	switch r.stage {
	case gpu.StageVertex:
		return fmt.Sprintf("vertex %d of instance %d", x, y)
	case gpu.StageFragment:
		return fmt.Sprintf("pixel (%d, %d)", x, y)
	default:
		return fmt.Sprintf("invocation (%d, %d, %d)", x, y, z)
	}
}

// oneLine puts one space for each run of line breaks and other control characters,
// with the blanks around it. So source text cannot start a line or steer a terminal.
func oneLine(text string) string {
	pieces := strings.FieldsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) })
	var kept []string
	for _, piece := range pieces {
		if trimmed := strings.TrimSpace(piece); trimmed != "" {
			kept = append(kept, trimmed)
		}
	}
	return strings.Join(kept, " ")
}

// omission returns the line that stands for prints which are not shown.
func omission(count uint64, overflowed bool) string {
	line := fmt.Sprintf("print: %d more lines were left out", count)
	if count == 1 {
		line = "print: 1 more line was left out"
	}
	if overflowed {
		line += "; the device's log was full, so those above may not be the first"
	}
	return line
}

// A valueReader spells the values that prober.appendWords took apart.
type valueReader struct {
	words  []uint32
	budget int
}

func (r *valueReader) value(t *ir.Type) string {
	if t.Kind == ir.KindScalar {
		r.budget--
		return r.scalar(t)
	}
	var parts []string
	for i := range t.Count {
		if r.budget <= 0 && t.IsAggregate() {
			parts = append(parts, fmt.Sprintf("... %d more", t.Count-i))
			break
		}
		part := r.value(t.At(i))
		if t.Kind == ir.KindStruct {
			part = t.Members[i].Name + ": " + part
		}
		parts = append(parts, part)
	}
	constructor, _, _ := strings.Cut(t.String(), "<")
	return constructor + "(" + strings.Join(parts, ", ") + ")"
}

func (r *valueReader) scalar(t *ir.Type) string {
	var c ir.Const
	switch {
	case t == ir.Bool:
		return strconv.FormatBool(r.word() != 0)
	case t == ir.F16:
		c = ir.WordConst(ir.F32, r.word())
	case t.InWord():
		c = ir.WordConst(t, r.word())
	default:
		low, high := r.word(), r.word()
		c = ir.Const{Type: t, Bits: uint64(high)<<32 | uint64(low)}
	}
	if t.Scalar.IsFloat() && (math.IsNaN(c.Float()) || math.IsInf(c.Float(), 0)) {
		return fmt.Sprint(c.Float()) // WGSL has no way to write these.
	}
	return c.Digits()
}

func (r *valueReader) word() uint32 {
	w := r.words[0]
	r.words = r.words[1:]
	return w
}
