package order

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/internal/front/bind"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

func resolve(t *testing.T, text string) (*Order, []*diag.Diagnostic) {
	t.Helper()
	var errs diag.List
	src := &ir.Source{Text: text, Files: []ir.File{{Span: ir.Span{End: uint32(len(text))}}}}
	tree, ok := new(syntax.Parser).Parse(src, &errs)
	if !ok {
		t.Fatalf("%s: %s", text, errs.Items[0].Message)
	}
	o := new(Order)
	new(bind.Binder).Module(tree, &errs)
	o.Sort(tree, &errs)
	return o, errs.Items
}

func TestSortsByUse(t *testing.T) {
	o, errs := resolve(t, `
		@compute @workgroup_size(n) fn main() { let hidden = g(v.a); _ = hidden + g(1); }
		fn g(v: i32) -> i32 { return max(v, 1); }
		fn max(a: i32, b: i32) -> i32 { return a; }
		const hidden = 1;
		var<private> v: S;
		struct S { @size(n) a: i32, main: i32 }
		const n = 4;`)
	var got []string
	for _, id := range o.Sorted {
		line := o.tree.Name(o.tree.Decls[id].Name) + ":"
		for _, use := range o.Uses(id) {
			line += " " + o.tree.Name(o.tree.Decls[o.tree.Exprs[use.Expr].Decl()].Name)
		}
		got = append(got, line)
	}
	want := []string{"n:", "max:", "g: max", "S: n", "v: S", "main: n g v", "hidden:"}
	if diff := cmp.Diff(want, got); diff != "" || len(errs) > 0 {
		t.Errorf("errors %v, order (-want +got):\n%s", errs, diff)
	}
}

func TestCycles(t *testing.T) {
	for text, want := range map[string]string{
		"const a = b + b; const b = a + c; const c = a;": "'a' depends on itself; 'a' uses 'b' here; 'b' uses 'a' here",
		"struct S { a: array<S, 2> }":                    "'S' depends on itself; 'S' uses 'S' here",
	} {
		_, errs := resolve(t, text)
		var parts []string
		for _, d := range errs {
			parts = append(parts, d.Message)
			for _, note := range d.Notes {
				parts = append(parts, note.Message)
			}
			if d.Help != "" {
				parts = append(parts, d.Help)
			}
		}
		if got := strings.Join(parts, "; "); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", text, got, want)
		}
	}
}

func TestLongCycleIsCutShort(t *testing.T) {
	const n = 50_000
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "const c%d = c%d;\n", i, (i+1)%n)
	}
	o, errs := resolve(t, text.String())
	if len(o.Sorted) != n || len(errs) != 1 || len(errs[0].Notes) != maxCycleNotes+1 {
		t.Errorf("got %d declarations and %d errors, want %d and one with %d notes", len(o.Sorted), len(errs), n, maxCycleNotes+1)
	}
}
