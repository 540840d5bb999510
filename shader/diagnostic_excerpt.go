package shader

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/glint/glint/internal/ir"
	"golang.org/x/text/width"
)

// An excerpt is a line of source made fit for a terminal, and the cells under it
// that carets mark.
type excerpt struct {
	text           string
	indent, carets int
}

// A line is cut so that at most these many code points show before the span, and
// from its start on.
const (
	maxBefore = 80
	maxAfter  = 100
	tabWidth  = 4
)

// newExcerpt quotes the line on which span starts, at the given column. Its cost
// does not depend on the length of the line.
func newExcerpt(text string, span ir.Span, column int) excerpt {
	var b strings.Builder
	cells := 0
	before := column - 1
	if before > maxBefore {
		before = maxBefore / 2
		cells, _ = b.WriteString("...")
	}
	i := int(span.Start)
	for range before {
		_, size := utf8.DecodeLastRuneInString(text[:i])
		i -= size
	}
	start, end := cells, cells
	for count := -before; i < len(text) && ir.LineBreak(text[i:]) == 0; count++ {
		if count == maxAfter {
			b.WriteString("...")
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		cells += writeVisible(&b, r, cells)
		if i < int(span.Start) {
			start = cells
		}
		if i < int(span.End) {
			end = cells
		}
		i += size
	}
	return excerpt{text: printable(strings.TrimRight(b.String(), " ")), indent: start, carets: max(end-start, 1)}
}

// writeVisible writes r at the given cell of a line, and returns the number of
// cells that it fills.
func writeVisible(b *strings.Builder, r rune, cell int) int {
	if r == '\t' {
		n, _ := b.WriteString(strings.Repeat(" ", tabWidth-cell%tabWidth))
		return n
	}
	b.WriteRune(r)
	if unicode.In(r, unicode.Mn, unicode.Me) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
