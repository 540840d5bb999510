package format

import (
	"strings"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A token is a token of the source, with what lies before it. The last one of a
// file has no text, and holds the final comments.
type token struct {
	kind syntax.LexemeKind
	text string
	gap  gap

	// These describe a bracket, and are the same at both of its ends.
	role    role
	opens   bool
	oneLine bool // the author broke no line between its ends

	attribute bool // it is the '@', the name or a parenthesis of an attribute
}

func (t *token) closes() bool { return t.role != notABracket && !t.opens }

// A role says what a pair of brackets holds.
type role uint8

const (
	notABracket role = iota
	block            // statements or clauses
	members          // the members of a structure
	list             // parameters, the arguments of a call or a template, or imports
	arguments        // of an attribute or a directive; they gain no final comma
	group            // an expression, or the header of a for statement
)

// A gap is what lies between two tokens.
type gap struct {
	comments []comment
	breaks   int  // the line breaks after the last comment
	hasBreak bool // there, or before any comment
}

type comment struct {
	text   string
	breaks int    // before it
	indent string // the space before it on its line
}

func (c comment) endsLine() bool { return strings.HasPrefix(c.text, "//") }

// join returns the gap that g and next form when the token between them is
// taken away. That makes no blank line where there was none.
func (g gap) join(next gap) gap {
	joined := gap{comments: next.comments, breaks: next.breaks, hasBreak: g.hasBreak || next.hasBreak}
	if len(next.comments) == 0 {
		joined.breaks = max(g.breaks, next.breaks)
	} else {
		next.comments[0].breaks = max(g.breaks, next.comments[0].breaks)
	}
	// A gap may grow over many tokens, so its comments are never copied.
	if len(g.comments) > 0 {
		joined.comments = append(g.comments, next.comments...)
	}
	return joined
}

// scan returns the tokens of a text that has parsed, so its brackets match.
func scan(text string, lexemes []syntax.Lexeme) []token {
	tokens := make([]token, 0, len(lexemes)+1)
	var before gap
	end := uint32(0)
	for _, l := range lexemes {
		breaks, indent := measure(text[end:l.Span.Start])
		word := text[l.Span.Start:l.Span.End]
		end = l.Span.End
		before.hasBreak = before.hasBreak || breaks > 0
		if l.Kind == syntax.LineComment || l.Kind == syntax.BlockComment {
			before.comments = append(before.comments, comment{word, breaks, indent})
			continue
		}
		before.breaks = breaks
		tokens = append(tokens, token{kind: l.Kind, text: word, gap: before})
		before = gap{}
	}
	before.breaks = 1
	before.hasBreak = true
	tokens = append(tokens, token{kind: syntax.Punctuation, gap: before})
	markAttributes(tokens)
	matchBrackets(tokens)
	return tokens
}

// measure returns the number of line breaks in blank space, and what follows the last.
func measure(space string) (breaks int, indent string) {
	indent = space
	for i := 0; i < len(space); {
		size := ir.LineBreak(space[i:])
		i += max(size, 1)
		if size > 0 {
			breaks++
			indent = space[i:]
		}
	}
	return breaks, indent
}

// markAttributes marks each '@' and its name, and between them the '!' of a module attribute.
func markAttributes(tokens []token) {
	for i := range tokens {
		follows := i > 0 && tokens[i-1].attribute && (tokens[i-1].text == "@" || tokens[i-1].text == "!")
		tokens[i].attribute = follows || tokens[i].text == "@"
	}
}

func matchBrackets(tokens []token) {
	type open struct{ index, line int }
	var stack []open
	line := 0 // it rises at each gap with a break
	for i := range tokens {
		t := &tokens[i]
		if t.gap.hasBreak {
			line++
		}
		switch {
		case t.kind == syntax.TemplateStart, t.text == "(", t.text == "[", t.text == "{":
			t.role = roleOf(tokens[:i+1])
			t.opens = true
			t.attribute = t.role == arguments && tokens[i-1].attribute
			stack = append(stack, open{i, line})
		case t.kind == syntax.TemplateEnd, t.text == ")", t.text == "]", t.text == "}":
			top := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			opener := &tokens[top.index]
			opener.oneLine = top.line == line
			t.role, t.oneLine, t.attribute = opener.role, opener.oneLine, opener.attribute
		}
	}
}

// roleOf returns the role of the bracket that the last of the tokens opens.
func roleOf(tokens []token) role {
	back := func(n int) *token {
		if n >= len(tokens) {
			return new(token)
		}
		return &tokens[len(tokens)-1-n]
	}
	opener, previous := back(0), back(1)
	switch {
	case opener.text == "[":
		return group
	case opener.text == "<":
		return list
	case opener.text == "{" && (previous.text == "::" || previous.text == "import"):
		return list
	case opener.text == "{" && back(2).text == "struct":
		return members
	case opener.text == "{":
		return block
	case previous.attribute && (previous.text == ")" || previous.text == "else"):
		return group // it starts the statement after the attribute
	case previous.attribute, previous.text == "diagnostic":
		return arguments
	case previous.kind == syntax.Name, previous.kind == syntax.TemplateEnd:
		return list
	default:
		return group
	}
}
