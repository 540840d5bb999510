package link

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// An edit replaces the source under a span.
type edit struct {
	span ir.Span
	text string
}

// WGSL returns the last link, which had no error, as one file of plain WGSL. It
// keeps the source's layout, the comments within declarations and just above them,
// and each name that does not clash.
func (l *Linker) WGSL() string {
	edits := l.edits(l.textNames())
	inherited := l.inheritedFilters()
	out := l.directives()
	var previous *global
	for i := range l.globals {
		g := &l.globals[i]
		if !g.reached {
			continue
		}
		start := l.commentStart(g)
		newFile := previous == nil || previous.file != g.file
		// Declarations on adjacent lines stay so. Any others get a blank line between them.
		adjacent := !newFile && previous.Extent.End <= start && strings.Count(l.tree.Source.Text[previous.Extent.End:start], "\n") == 1
		if len(out) > 0 && !adjacent {
			out = append(out, '\n')
		}
		if newFile && g.file != l.root() {
			out = fmt.Appendf(out, "// From %s.\n\n", g.file.module)
		}
		out = append(out, l.tree.Source.Text[start:g.Extent.Start]...)
		out = append(out, inherited(g)...)
		out = append(l.appendEdited(out, g.Extent, edits), '\n')
		previous = g
	}
	return string(out)
}

// directives returns those of the linked text: the root's, and the extensions of
// every file that contributes.
func (l *Linker) directives() []byte {
	var out []byte
	written := map[string]bool{}
	for _, f := range l.files {
		for _, d := range f.Directives {
			line := d.Keyword + " " + l.tree.Source.Slice(d.Span) + ";\n"
			if d.Keyword == "diagnostic" {
				line = strings.Replace(line, " ", "", 1)
			}
			if f.contributes && !written[line] && (d.Keyword != "diagnostic" || f == l.root()) {
				written[line] = true
				out = append(out, line...)
			}
		}
	}
	return out
}

// inheritedFilters returns a function that gives the attributes which stand in,
// on a function, for the diagnostic directives of its imported file.
func (l *Linker) inheritedFilters() func(*global) string {
	type ruleAt struct {
		rule syntax.Symbol
		end  uint32
	}
	byFile := map[ir.Span][]syntax.Filter{}
	attributes := map[ruleAt]bool{}
	for _, filter := range l.tree.Filters {
		if filter.Directive {
			byFile[filter.Span] = append(byFile[filter.Span], filter)
		} else {
			attributes[ruleAt{filter.Rule, filter.Span.End}] = true
		}
	}
	return func(g *global) (text string) {
		for _, filter := range byFile[g.file.Span] {
			// A filter that ends with the function is on it or on its body, and decides.
			if l.tree.Decls[g.Decl].Kind == syntax.FuncDecl && !attributes[ruleAt{filter.Rule, g.Extent.End}] {
				text += fmt.Sprintf("@diagnostic(%s, %s)\n", filter.Severity, filter.Rule.FixedName())
			}
		}
		return text
	}
}

// commentStart returns the start of the lines of comment just above a declaration,
// or that of the declaration if there are none.
func (l *Linker) commentStart(g *global) uint32 {
	start := g.Extent.Start
	before := strings.TrimRight(l.tree.Source.Text[g.file.Span.Start:start], " \t")
	for strings.HasSuffix(before, "\n") {
		lineStart := strings.LastIndexByte(before[:len(before)-1], '\n') + 1
		line := strings.TrimSpace(before[lineStart:])
		if !strings.HasPrefix(line, "//") || strings.ContainsFunc(line, func(r rune) bool { return ir.LineBreak(string(r)) > 0 }) {
			break
		}
		before = before[:lineStart]
		start = g.file.Span.Start + uint32(lineStart)
	}
	return start
}

// edits returns, in order, the changes that make the declarations plain WGSL.
func (l *Linker) edits(names map[syntax.DeclID]string) []edit {
	t := l.tree
	var edits []edit
	for _, span := range slices.Concat(t.Omitted, l.hiddenIDs) {
		edits = append(edits, edit{span: span})
	}
	for _, g := range t.Globals {
		if name, ok := names[g.Decl]; ok {
			edits = append(edits, edit{t.Decls[g.Decl].NameSpan, name})
		}
		for _, id := range t.Free[g.Free.First:g.Free.End] {
			if e := &t.Exprs[id]; e.Decl() != 0 {
				edits = append(edits, edit{e.Span.To(t.NameSpan(id)), names[e.Decl()]})
			}
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.span.Start, b.span.Start) })
	return edits
}

// appendEdited appends the source under span, with the edits that lie within it.
func (l *Linker) appendEdited(out []byte, span ir.Span, edits []edit) []byte {
	text := l.tree.Source.Text[:span.End]
	offset := span.Start
	first := sort.Search(len(edits), func(i int) bool { return edits[i].span.Start >= span.Start })
	for _, e := range edits[first:] {
		if e.span.Start >= span.End {
			break
		}
		out = append(append(out, text[offset:e.span.Start]...), e.text...)
		rest := text[e.span.End:]
		if e.text == "" {
			out, rest = closeGap(out, rest)
		}
		offset = span.End - uint32(len(rest))
	}
	return append(out, text[offset:]...)
}

// closeGap tidies the blankspace on both sides of text that has been left out. If
// that was all of its line, the line goes too.
func closeGap(before []byte, after string) ([]byte, string) {
	after = strings.TrimLeft(after, " \t")
	trimmed := bytes.TrimRight(before, " \t")
	startsLine := len(trimmed) == 0 || trimmed[len(trimmed)-1] == '\n'
	switch lineBreak := ir.LineBreak(after); {
	case lineBreak > 0 && startsLine:
		return trimmed, after[lineBreak:]
	case lineBreak > 0:
		return trimmed, after
	case !startsLine && len(trimmed) == len(before) && !bytes.HasSuffix(before, []byte("(")):
		return append(before, ' '), after // which keeps two words apart
	default:
		return before, after
	}
}
