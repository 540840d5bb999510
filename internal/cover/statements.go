package cover

import (
	"slices"
	"strings"
	"unicode"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A statement is a simple one, or the header of one that has a block. Offsets are in its file.
type statement struct {
	span     ir.Span
	from     uint32 // where the blankspace and attributes before it start
	function uint32 // where the name of its function starts

	// mayBeEmpty marks one such as "_ = 1;" or "let p = &v;", until it is seen to have an
	// instruction. There is nowhere to count it, so the profile leaves it out.
	mayBeEmpty bool
}

// uncounted holds the words that start what never runs, or only labels a block.
var uncounted = []string{"const", "const_assert", "case", "default", "continuing"}

// isIdle reports whether a statement is a phony assignment, or a let whose value is a name or
// the address of one.
func isIdle(words []ir.Span, word func(ir.Span) string) bool {
	if word(words[0]) != "let" {
		return word(words[0]) == "_"
	}
	equals := slices.IndexFunc(words, func(s ir.Span) bool { return word(s) == "=" })
	var value strings.Builder
	for _, s := range words[equals+1:] {
		value.WriteString(word(s))
	}
	name := strings.TrimRight(strings.TrimLeft(value.String(), "&*("), ")")
	for i, r := range name {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsNumber(r)) {
			return false
		}
	}
	return true
}

// findStatements takes a file whose syntax is valid. No expression has a brace, so a
// statement ends at the next one, or at a semicolon outside parentheses.
func findStatements(text string) []statement {
	var (
		statements     []statement
		words          []ir.Span // since the last end
		from, function uint32
		braces, parens int
		inFunction     bool
	)
	word := func(s ir.Span) string { return text[s.Start:s.End] }
	for _, lexeme := range syntax.ParseText(text, new(diag.List)).Lexemes {
		if lexeme.Kind == syntax.LineComment || lexeme.Kind == syntax.BlockComment {
			continue
		}
		if len(words) > 0 && word(words[len(words)-1]) == "fn" {
			function = lexeme.Span.Start
			inFunction = true
		}
		token := word(lexeme.Span)
		switch token {
		case "(":
			parens++
		case ")":
			parens--
		}
		if token != "{" && token != "}" && (token != ";" || parens > 0) {
			words = append(words, lexeme.Span)
			continue
		}

		words = trimPrefixes(words, word)
		if inFunction && braces > 0 && len(words) > 0 && !slices.Contains(uncounted, word(words[0])) {
			span := words[0].To(words[len(words)-1])
			statements = append(statements, statement{span: span, from: from, function: function, mayBeEmpty: isIdle(words, word)})
		}
		words = nil
		from = lexeme.Span.End
		switch token {
		case "{":
			braces++
		case "}":
			braces--
			inFunction = inFunction && braces > 0
		}
	}
	return statements
}

// trimPrefixes drops the attributes and the 'else' that come before a statement.
func trimPrefixes(words []ir.Span, word func(ir.Span) string) []ir.Span {
	for len(words) > 0 {
		switch word(words[0]) {
		case "else":
			words = words[1:]
		case "@":
			words = trimArguments(words[2:], word)
		default:
			return words
		}
	}
	return nil
}

// trimArguments drops the list in parentheses that words may start with.
func trimArguments(words []ir.Span, word func(ir.Span) string) []ir.Span {
	if len(words) == 0 || word(words[0]) != "(" {
		return words
	}
	depth := 0
	for i, s := range words {
		switch word(s) {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth == 0 {
			return words[i+1:]
		}
	}
	return nil
}
