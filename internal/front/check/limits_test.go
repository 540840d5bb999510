package check

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glint/glint/internal/front/diag"
)

// repeat joins n copies of a format, in which %[1]d counts from 0 and %[2]d from 1.
func repeat(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i, i+1)
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	for _, tt := range []struct {
		most   int
		module func(n int) string
		want   string
	}{
		{maxTypeDepth, func(n int) string { return "alias A0 = f32;" + repeat(n, "alias A%[2]d = array<A%[1]d, 1>;") }, "nested more than 255 deep"},
		{maxTypeDepth, func(n int) string { return "alias A0 = f32;" + repeat(n, "struct A%[2]d { a: A%[1]d }") }, "nested more than 255 deep"},
		{maxTypeDepth, func(n int) string { return "const a0 = 1;" + repeat(n, "const a%[2]d = array(a%[1]d);") }, "nested more than 255 deep"},
		{maxMembers, func(n int) string { return "struct S {" + repeat(n, "m%[1]d: f32,") + "} const a = S().m100;" }, "at most 16383"},
		{maxParams, func(n int) string { return "fn f(" + repeat(n, "p%[1]d: f32,") + ") {}" }, "at most 255"},
		{maxSelectors - 1, func(n int) string { return "fn f() { switch 0 { case " + repeat(n, "%[1]d,") + "default {} } }" }, "at most 16383"},
		{maxArrayArgs, func(n int) string { return "const a = array(" + repeat(n, "%[1]d,") + ");" }, "at most 32767"},
		{maxPorts, func(n int) string {
			return "struct S {" + repeat(n, "@location(%[1]d) m%[1]d: f32,") + "} @fragment fn f(s: S) {}"
		}, "at most 1024 inputs"},
		{1 << 16, func(n int) string { return repeat(n, "override o%[1]d = 1;") }, "at most 65536 overrides"},
		{20, func(n int) string { return "const a0 = 1;" + repeat(n, "const a%[2]d = array(a%[1]d, a%[1]d);") }, "constant is too large"},
		{4, func(n int) string {
			return "const a0 = 1;" + repeat(17, "const a%[2]d = array(a%[1]d, a%[1]d);") + "fn f() {" + repeat(n, "let x%[1]d = array(a17, a17);") + "}"
		}, "too many large abstract arrays"},
	} {
		mustCheck(t, tt.module(tt.most))
		m := checkWith(t, new(Checker), tt.module(tt.most+1))
		if len(m.errs) != 1 || !strings.Contains(m.errs[0].Message, tt.want) {
			t.Errorf("past the limit %d: got %v, want one error with %q", tt.most, m.errs, tt.want)
		}
	}
}

func TestLongChains(t *testing.T) {
	const n = 50_000
	mustCheck(t, "const_assert 0"+repeat(n, "+ %[2]d")+fmt.Sprintf(" == %d;", n*(n+1)/2))
	mustCheck(t, "fn f(x: i32) -> i32 {"+repeat(n, "if x == %[1]d { return 1; } else ")+"{ return 0; } }")
}

func TestTableIsConvertedOnce(t *testing.T) {
	mustCheck(t, "const table = array("+repeat(2000, "%[1]d,")+"); fn f(i: i32) {"+repeat(2000, "let x%[1]d = table[i];")+"}")
}

func TestCollisionAmongManyEntryPoints(t *testing.T) {
	m := checkWith(t, new(Checker), repeat(200, "@group(0) @binding(0) var s%[1]d: sampler; @fragment fn f%[1]d() { _ = s%[1]d; }")+
		"@fragment fn both() { _ = s150; _ = s7; }")
	if want := "`s150`: 'both' uses both 's7' and 's150'"; len(m.errs) != 1 || !strings.HasPrefix(m.describe(m.errs[0]), want) {
		t.Errorf("got %v, want one error: %s", m.errs, want)
	}
}

func TestStopsWhenTheListIsFull(t *testing.T) {
	m := checkWith(t, new(Checker), "fn f() {"+repeat(1000, "_ = sin(%[1]di);")+"_ = 1 + 2; } const last = 3 + 4;")
	if len(m.errs) != diag.MaxErrors || m.Exprs[m.find(t, "1 + 2")].Type != nil || m.Exprs[m.find(t, "3 + 4")].Type != nil {
		t.Errorf("got %d errors; want %d, and nothing checked after them", len(m.errs), diag.MaxErrors)
	}
}

func TestAliasingAmongManyVariables(t *testing.T) {
	m := checkWith(t, new(Checker), repeat(200, "var<private> v%[1]d: i32;")+
		"fn f0() { _ = v130; }"+repeat(200, "fn f%[2]d() { f%[1]d(); }")+
		"fn put(p: ptr<private, i32>) { *p = 1; f200(); } fn main() {"+repeat(200, "put(&v%[1]d);")+"}")
	if len(m.errs) != 1 || !strings.HasPrefix(m.describe(m.errs[0]), "`&v130`") {
		t.Errorf("got %v, want one error at &v130", m.errs)
	}
}
