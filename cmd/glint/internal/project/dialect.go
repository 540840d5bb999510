package project

import (
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// NeedsLinking reports whether a file is to be read as WESL: it is named so, or
// it uses what only WESL has. Any other gets the verdict that a browser gives.
func NeedsLinking(path, text string) bool {
	if IsWESL(path) {
		return true
	}
	text = strings.TrimPrefix(text, ir.ByteOrderMark)
	previous := ""
	for _, l := range syntax.ParseText(text, new(diag.List)).Lexemes {
		word := text[l.Span.Start:l.Span.End]
		switch {
		case word == "#":
			return false // a preprocessor's file, for which the compiler has advice
		case word == "::", word == "import",
			previous == "@" && (word == "if" || word == "!"),
			(previous == "public" || previous == "private") && l.Kind == syntax.Keyword:
			return true
		}
		previous = word
	}
	return false
}
