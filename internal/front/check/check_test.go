package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/front/bind"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/order"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A checked is a module after the checker has run.
type checked struct {
	*Info
	tree *syntax.Tree
	errs []*diag.Diagnostic
}

func checkWith(t *testing.T, c *Checker, text string) checked {
	t.Helper()
	src := &ir.Source{Text: text, Files: []ir.File{{Span: ir.Span{End: uint32(len(text))}}}}
	var errs diag.List
	tree, ok := new(syntax.Parser).Parse(src, &errs)
	if !ok {
		t.Fatalf("line %d does not parse: %s", src.Position(errs.Items[0].Span.Start).Line, errs.Items[0].Message)
	}
	var o order.Order
	new(bind.Binder).Module(tree, &errs)
	o.Sort(tree, &errs)
	return checked{c.Check(tree, &o, &errs), tree, errs.Items}
}

func mustCheck(t *testing.T, text string) checked {
	t.Helper()
	m := checkWith(t, new(Checker), text)
	for _, d := range m.errs {
		t.Fatalf("unexpected error: %s", m.describe(d))
	}
	return m
}

// describe writes a diagnostic on one line, with the text under each span.
func (m checked) describe(d *diag.Diagnostic) string {
	text := fmt.Sprintf("`%s`: %s", m.tree.Source.Slice(d.Span), d.Message)
	for _, note := range d.Notes {
		text += fmt.Sprintf("; note `%s`: %s", m.tree.Source.Slice(note.Span), strings.Join(strings.Fields(note.Message), " "))
	}
	if d.Help != "" {
		text += "; help: " + d.Help
	}
	return text
}

// matches reports whether text holds the parts of pattern, which " ... " separates, in order.
func matches(text, pattern string) bool {
	for part := range strings.SplitSeq(pattern, " ... ") {
		var found bool
		_, text, found = strings.Cut(text, part)
		if !found {
			return false
		}
	}
	return true
}

// TestRules checks the modules in testdata. A line has one error for each
// "// ERROR pattern" on it, matched against describe, and no other.
func TestRules(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.wgsl")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no modules in testdata (%v)", err)
	}
	var reused Checker // so that what one module leaves behind would show in the next
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			data, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			m := checkWith(t, &reused, string(data))
			found := make(map[int][]string)
			for _, d := range m.errs {
				line := m.tree.Source.Position(d.Span.Start).Line
				found[line] = append(found[line], m.describe(d))
			}
			for i, line := range strings.Split(string(data), "\n") {
				got, want := found[i+1], strings.Split(line, " // ERROR ")[1:]
				if !slices.EqualFunc(got, want, matches) {
					t.Errorf("%s:%d:\n got %q\nwant %q", path, i+1, got, want)
				}
			}
		})
	}
}
