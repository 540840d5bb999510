package bind

import (
	"strings"
	"testing"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// shared serves every test, so that what one module leaves behind shows in the next.
var shared Binder

func resolve(t *testing.T, text string) (*syntax.Tree, []*diag.Diagnostic) {
	t.Helper()
	var errs diag.List
	src := &ir.Source{Text: text, Files: []ir.File{{Span: ir.Span{End: uint32(len(text))}}}}
	tree, _ := new(syntax.Parser).Parse(src, &errs)
	if len(errs.Items) > 0 {
		t.Fatalf("%s: %s", text, errs.Items[0].Message)
	}
	shared.Module(tree, &errs)
	return tree, errs.Items
}

func TestLocalNamesAreBound(t *testing.T) {
	// Each use of x is followed by the line of its declaration, or 0.
	tree, _ := resolve(t, `fn f(x: i32, y: array<i32, x /*0*/>) -> array<i32, x /*0*/> {
		{ let x = x /*1*/; _ = x /*2*/; }
		for (var x = x /*1*/; x /*3*/ < 1; x /*3*/++) {
			let x = x /*3*/; }
		loop { const x = 1;
			continuing { break if x /*5*/ > 0; } }
		return x /*1*/;
	}
	const z = x /*0*/;`)
	for _, e := range tree.Exprs {
		if e.Kind == syntax.IdentExpr && tree.Name(e.Sym) == "x" {
			got := 0
			if e.Decl() != 0 {
				got = tree.Source.Position(tree.Decls[e.Decl()].NameSpan.Start).Line
			}
			if want := int(tree.Source.Text[e.Span.End+3] - '0'); got != want {
				t.Errorf("x at %v is bound to line %d, want %d", tree.Source.Position(e.Span.Start), got, want)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"struct S { a: i32, b: i32, a: i32 }":                                     "'a' is already declared in this structure; 'a' was first declared here",
		"struct S { f32: f32, b: f32 }":                                           "",
		"fn f(a: i32) { let a = 1; { let a = 2; } }":                              "'a' is already declared in this scope; 'a' was first declared here",
		"fn f() { for (var i = 0; ; ) { let i = 1; } { let j = 1; } let j = 2; }": "",
		"const a = 1; fn a() {}":                                                  "'a' is already declared at module scope; 'a' was first declared here",
		"fn f(color: f32) { _ = colr + colr; }":                                   "'colr' is not declared; did you mean 'color'?",
		"fn f() { { let color = 1; } _ = colr; }":                                 "'colr' is not declared",
		"const limit = 1; const a = limt;":                                        "'limt' is not declared; did you mean 'limit'?",
		"const a = normalise(1);":                                                 "'normalise' is not declared; did you mean 'normalize'?",
		"fn f() { { let a = 1; } _ = a; }":                                        "'a' is not declared; this 'a' is out of scope after its block",
		"fn f() { let a = a; }":                                                   "'a' is not declared; this 'a' is in scope only after its declaration",
		"const a = float3(1);":                                                    "'float3' is not declared; WGSL calls this type 'vec3f'",
		"const a = lerp(1, 2, 3);":                                                "'lerp' is not declared; write 'mix'",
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
