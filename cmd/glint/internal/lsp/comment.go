package lsp

import (
	"regexp"
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/syntax"
)

// onlyPrefix matches what may come before a declaration, on its line or above it,
// and belongs to it: attributes and a visibility.
var onlyPrefix = regexp.MustCompile(`^(\s*@\w+(\s*\(([^()]|\([^()]*\))*\))?|\s*public|\s*private)*\s*$`)

// trailingComment matches the rest of a line that has a comment after one declaration.
var trailingComment = regexp.MustCompile(`^\s*[,;]?\s*//+(.*)$`)

// docComment returns the comment just above a declaration, or else that at the end
// of its line, without its marks. One that does not start its line has none.
func (v *view) docComment(id syntax.DeclID) string {
	p, t := v.locate(v.Tree.Decls[id].Span)
	first := t.position(p.span.Start).Line
	if !onlyPrefix.MatchString(t.content[t.starts[first]:p.span.Start]) {
		return ""
	}
	if lines := commentAbove(t, first); lines != nil {
		return strings.TrimSpace(strings.Join(lines, "\n"))
	}
	last := t.line(t.position(p.span.End).Line)
	if match := trailingComment.FindStringSubmatch(t.content[p.span.End:max(last.End, p.span.End)]); match != nil {
		return strings.TrimSpace(match[1])
	}
	return ""
}

// commentAbove returns the lines of the comment that ends above a line and its attributes.
func commentAbove(t *text, line int) (lines []string) {
	above := func() string {
		if line == 0 {
			return ""
		}
		return strings.Trim(t.slice(t.line(line-1)), " \t\u200E")
	}
	for above() != "" && onlyPrefix.MatchString(above()) {
		line--
	}
	for ; strings.HasPrefix(above(), "//"); line-- {
		lines = append(lines, strings.TrimPrefix(strings.TrimLeft(above(), "/"), " "))
	}
	if lines == nil && strings.HasSuffix(above(), "*/") {
		for ; line > 0 && !strings.Contains(above(), "/*"); line-- {
			lines = append(lines, withoutMarks(above()))
		}
		if !strings.HasPrefix(above(), "/*") {
			return nil // it follows other code, and is about that
		}
		lines = append(lines, withoutMarks(above()))
	}
	slices.Reverse(lines)
	return lines
}

// withoutMarks returns the words on a line of a block comment.
func withoutMarks(line string) string {
	line = strings.TrimPrefix(strings.TrimSuffix(line, "*/"), "/*")
	return strings.TrimSpace(strings.TrimLeft(line, "*"))
}

func isComment(l syntax.Lexeme) bool {
	return l.Kind == syntax.LineComment || l.Kind == syntax.BlockComment
}

// inComment reports whether what is typed at the cursor would be in a comment.
func (c cursor) inComment() bool {
	return slices.ContainsFunc(c.doc.scan(), func(l syntax.Lexeme) bool {
		if l.Span.Start >= c.offset {
			return false
		}
		neverEnds := l.Kind == syntax.Illegal && c.doc.slice(l.Span) == "/*"
		return neverEnds || isComment(l) && c.offset < l.Span.End || l.Kind == syntax.LineComment && c.offset == l.Span.End
	})
}
