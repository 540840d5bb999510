package syntax

import (
	"strings"
	"testing"

	"github.com/glint/glint/internal/front/diag"
)

func TestLexemes(t *testing.T) {
	const text = "\uFEFFimport a::*; // one\r\n@if(!A) /* two /* three */ */ fn f() -> vec2<f32> { x--; x -= (a--b) * -(1.5) < &c; } // end"
	marks := [...]string{
		LineComment: "/", BlockComment: "/", Name: "n", Keyword: "k", Number: "#", TemplateStart: "t", TemplateEnd: "t",
		UnaryOperator: "u", BinaryOperator: "b",
	}
	var errs diag.List
	tree := ParseText(text, &errs)
	var got []string
	for _, l := range tree.Lexemes {
		got = append(got, marks[l.Kind]+text[l.Span.Start:l.Span.End])
	}
	want := "nimport na :: u* ; /// one @ kif ( u! nA ) //* two /* three */ */ kfn nf ( ) b-> nvec2 t< nf32 t> { " +
		"nx u-- ; nx b-= ( na b- u- nb ) b* u- ( #1.5 ) b< u& nc ; } /// end"
	if got := strings.Join(got, " "); got != want || len(errs.Items) > 0 {
		t.Errorf("with %d errors:\n got: %s\nwant: %s", len(errs.Items), got, want)
	}
	if len(tree.Parens) != 2 || tree.Source.Slice(tree.Parens[0].Span) != "(a--b)" || showExpr(tree, tree.Parens[1].X) != "1.5" {
		t.Errorf("got the parentheses %v", tree.Parens)
	}
}

func TestParseTextReportsOnlyTheGrammar(t *testing.T) {
	for text, want := range map[string]int{
		"enable unheard_of; @mesh fn f(a: i32, a: i32) { let target = 99999999999u + b; }": 0,
		"@if(A) const a = ;\n@else const a = ;":                                            2,
	} {
		var errs diag.List
		ParseText(text, &errs)
		if len(errs.Items) != want {
			t.Errorf("%s: got %d errors, want %d", text, len(errs.Items), want)
		}
	}
}
