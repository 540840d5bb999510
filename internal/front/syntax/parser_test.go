package syntax

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

func sourceOf(files ...string) *ir.Source {
	src := &ir.Source{Text: strings.Join(files, "\n")}
	offset := uint32(0)
	for i, text := range files {
		end := offset + uint32(len(text))
		src.Files = append(src.Files, ir.File{Name: fmt.Sprint(i), Span: ir.Span{Start: offset, End: end}})
		offset = end + 1
	}
	return src
}

// shared serves every test, so that what one parse leaves behind shows in the next.
var shared Parser

func parse(files ...string) (*Tree, []*diag.Diagnostic) {
	var errs diag.List
	tree, _ := shared.Parse(sourceOf(files...), &errs)
	return tree, errs.Items
}

func mustParse(t *testing.T, files ...string) *Tree {
	t.Helper()
	tree, errs := parse(files...)
	if len(errs) > 0 {
		t.Fatalf("%q: %s", diag.Shorten(files[0]), errs[0].Message)
	}
	return tree
}

// showExpr writes an expression with every operation in parentheses, and
// template lists in braces.
func showExpr(t *Tree, id ExprID) string {
	list := func(l List) string {
		var parts []string
		for _, x := range t.List(l) {
			parts = append(parts, showExpr(t, x))
		}
		return strings.Join(parts, ", ")
	}
	switch e := &t.Exprs[id]; e.Kind {
	case IdentExpr:
		if e.Args() != 0 {
			return t.Name(e.Sym) + "{" + list(e.Args()) + "}"
		}
		return t.Name(e.Sym)
	case CallExpr:
		return showExpr(t, e.X) + "(" + list(e.Args()) + ")"
	case UnaryExpr:
		return fmt.Sprintf("(%v%s)", e.Op, showExpr(t, e.X))
	case BinaryExpr:
		return fmt.Sprintf("(%s %v %s)", showExpr(t, e.X), e.Op, showExpr(t, e.Y))
	case IndexExpr:
		return showExpr(t, e.X) + "[" + showExpr(t, e.Y) + "]"
	case MemberExpr:
		return showExpr(t, e.X) + "." + t.Source.Slice(t.MemberSpan(e))
	default:
		return t.Source.Slice(e.Span)
	}
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"a + b * c - d":                "((a + (b * c)) - d)",
		"(a + b) * c % d":              "(((a + b) * c) % d)",
		"a << b <= c >> d":             "((a << b) <= (c >> d))",
		"a < b || c > d":               "((a < b) || (c > d))",
		"a <= b && c != d && !e":       "(((a <= b) && (c != d)) && (!e))",
		"a & b & ~c":                   "((a & b) & (~c))",
		"a--b":                         "(a - (-b))",
		"--a":                          "(-(-a))",
		"-*&a.b[1].c":                  "(-(*(&a.b[1].c)))",
		"array<vec2<f32>,2,>(a, b,)":   "array{vec2{f32}, 2}(a, b)",
		"array<i32, 1 << 2>()":         "array{i32, (1 << 2)}()",
		"array<i32, (a > b)>()":        "array{i32, (a > b)}()",
		"a<b<c>>>=d":                   "(a{b{c}} >= d)",
		"f(a < b, (c > d))":            "f((a < b), (c > d))",
		"a[b < c] > d":                 "(a[(b < c)] > d)",
		"1 < a > (b)":                  "",
		"a /* x /* y */ z */ < b > ()": "a{b}()",
		"Δέλτα + 朝焼け\u200e+\u2028_a":   "((Δέλτα + 朝焼け) + _a)",
	} {
		tree, errs := parse("const x = " + text + ";")
		got := ""
		if len(errs) == 0 {
			got = showExpr(tree, tree.Decls[1].Init)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestOperatorsThatNeedParentheses(t *testing.T) {
	for _, text := range []string{
		"a && b || c", "a & b | c", "a & b == c", "a == b & c", "a + b << c", "a << b + c",
		"a << b << c", "a == b == c", "a ^ b + c", "a * b ^ c", "a || b & c",
	} {
		if _, errs := parse("const x = " + text + ";"); len(errs) != 1 || !strings.Contains(errs[0].Message, "parentheses") {
			t.Errorf("%s: got %v, want one error about parentheses", text, errs)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, test := range []struct {
		text string
		kind Token
		want float64
	}{
		{"0", AbstractInt, 0}, {"0x1f", AbstractInt, 31}, {"4294967296", AbstractInt, 1 << 32},
		{"2147483647i", Int32, math.MaxInt32}, {"0XFFFFFFFFu", Uint32, math.MaxUint32},
		{"01.5", AbstractFloat, 1.5}, {".5e1", AbstractFloat, 5}, {"1.e-1", AbstractFloat, 0.1},
		{"0.1", AbstractFloat, 0.1}, {"123456.789012345678901234", AbstractFloat, 123456.789012345678901234},
		{"1e-999", AbstractFloat, 0}, {"0x1.8f", AbstractFloat, 0x1.8fp0}, {"0x.8P+2", AbstractFloat, 2},
		{"0f", Float32, 0}, {"0.1f", Float32, float64(float32(0.1))}, {"0x1p-149f", Float32, 0x1p-149},
		{"0.1h", Float16, 0x1.998p-4}, {"65504h", Float16, 65504}, {"0x1.ffcp0h", Float16, 0x1.ffcp0},
	} {
		tree := mustParse(t, "enable f16; const x = "+test.text+";")
		e := &tree.Exprs[tree.Decls[1].Init]
		got := e.Float()
		if e.Op < AbstractFloat {
			got = float64(e.Int())
		}
		if e.Op != test.kind || got != test.want {
			t.Errorf("%s: got %v of kind %d, want %v of kind %d", test.text, got, e.Op, test.want, test.kind)
		}
	}
	for message, texts := range map[string]string{
		"does not fit":       "2147483648i 0x100000000u 9223372036854775808 1e309 0x1p1024 3.40282347e38f 65505h",
		"exactly":            "0x1.000001p0f 0x1p-150f 0x1p-2000f 0x1.002p0h 0x1.00000000000000001p0f",
		"not a valid number": "012 00f 0x 0x.p1 1e 1.0u 1.0F 1l 1.0lu 0x1lf 0x1.8h",
	} {
		for text := range strings.FieldsSeq(texts) {
			if _, errs := parse("enable f16; const x = " + text + ";"); len(errs) != 1 || !strings.Contains(errs[0].Message, message) {
				t.Errorf("%s: got %v, want one error that says %q", text, errs, message)
			}
		}
	}
}

func TestShortDecimalsRoundAsStrconvDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		digits := fmt.Sprintf("%014d", random.Int64N(1e14))[random.IntN(14):]
		point := random.IntN(len(digits) + 1)
		text := digits[:point] + "." + digits[point:]
		want, _ := strconv.ParseFloat(text, 64)
		if got, ok := shortDecimal(text); !ok || got != want {
			t.Fatalf("%s: got %v (%v), want %v", text, got, ok, want)
		}
	}
}

// The lexer reads eight bytes at a time, but not near the end of the text.
func TestNamesOfEveryLengthAndPlace(t *testing.T) {
	for length := 1; length < 20; length++ {
		for _, tail := range []string{"", "é", "é9"} {
			word := "z_A09Zaz_A09Zaz_A09Z"[:length] + tail
			for padding := range 10 {
				tree := mustParse(t, "const "+word+"x=1;const "+word+"="+word+";"+strings.Repeat(" ", padding))
				longer, d := &tree.Decls[1], &tree.Decls[2]
				if tree.Name(d.Name) != word || tree.Exprs[d.Init].Sym != d.Name || longer.Name == d.Name {
					t.Fatalf("%s before %d spaces is not one symbol of its own", word, padding)
				}
			}
		}
	}
}

func TestLineCommentsEndAtEveryLineBreak(t *testing.T) {
	for _, lineBreak := range []string{"\n", "\v", "\f", "\r", "\r\n", "\u0085", "\u2028", "\u2029"} {
		for length := range 20 {
			tree := mustParse(t, "// "+strings.Repeat("x", length)+"\té—"[:length%2*6]+lineBreak+"const a = 1; //")
			if len(tree.Globals) != 1 {
				t.Errorf("%q after %d bytes does not end a comment", lineBreak, length)
			}
		}
	}
}

func TestIdentifiersAreThoseOfUnicode14(t *testing.T) {
	starts, continues := 0, 0
	for r := rune(unicode.MaxASCII + 1); r <= unicode.MaxRune; r++ {
		if isXIDContinue(r) {
			continues++
			if isXIDStart(r) {
				starts++
			}
		}
	}
	if starts != 131922 || continues != 134990 {
		t.Errorf("beyond ASCII there are %d XID_Start and %d XID_Continue code points, want 131922 and 134990; "+
			"afterUnicode14 must cover what Unicode %s adds", starts, continues, unicode.Version)
	}
}

func TestSymbolsSurviveGrowth(t *testing.T) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "const c%d = c%d;\n", i+1, i)
	}
	for range 2 {
		tree := mustParse(t, text.String())
		for id := 2; id < len(tree.Decls); id++ {
			if use := tree.Exprs[tree.Decls[id].Init].Sym; use != tree.Decls[id-1].Name {
				t.Fatalf("%s has two symbols", tree.Name(use))
			}
		}
		tree = mustParse(t, "alias c7 = vec3f;")
		if s := tree.Exprs[1].Sym; s != Fixed("vec3f") || !s.Predeclared() || tree.NumSymbols() != int(firstUser)+1 {
			t.Errorf("after a large module, vec3f is symbol %d of %d", s, tree.NumSymbols())
		}
	}
}

func TestLongChainsAreFlat(t *testing.T) {
	const n = 100_000
	tree := mustParse(t, "const x = a"+strings.Repeat(" + b * c", n)+";")
	if last := tree.Decls[1].Init; last-tree.ChainStart(last)+1 != n {
		t.Errorf("the chain has %d links, want %d", last-tree.ChainStart(last)+1, n)
	}
	tree = mustParse(t, "fn f() { if a {}"+strings.Repeat(" else if a {}", n)+" }")
	clauses := 0
	for id := tree.Stmts[tree.Decls[1].Body].Body; id != 0; id = tree.Stmts[id].Else {
		clauses++
	}
	if clauses != n+1 {
		t.Errorf("the if statement has %d clauses, want %d", clauses, n+1)
	}
}

func TestDirectivesOfEveryFileHoldForAll(t *testing.T) {
	tree := mustParse(t, "const a = 1h; // no line break", "", "enable subgroup_size_control, f16,;\nrequires buffer_view;\nconst b = a;")
	if tree.Enables&(ir.EnableSubgroups|ir.EnableClipDistances) != ir.EnableSubgroups || len(tree.Globals) != 2 {
		t.Errorf("enabled %v, with %d declarations", tree.Enables.Names(), len(tree.Globals))
	}
	if _, errs := parse("/* open", "*/"); len(errs) != 2 {
		t.Errorf("a comment ran from one file into the next: %v", errs)
	}
}

func BenchmarkParse(b *testing.B) {
	var sources []*ir.Source
	size := 0
	for _, file := range corpus.Benchmark(b) {
		sources = append(sources, sourceOf(file.WGSL))
		size += len(file.WGSL)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, src := range sources {
			if _, ok := shared.Parse(src, new(diag.List)); !ok {
				b.Fatal("a real shader does not parse")
			}
		}
	}
}
