package check

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

const prelude = `
struct S { a: i32, v: vec4f }
override o = 2u;
var<private> g: S;
const table = array(1, 2, 3);
fn half(x: f32) -> f32 { return x / 2; }
`

// find returns the last expression that has the given text.
func (m checked) find(t *testing.T, text string) syntax.ExprID {
	t.Helper()
	for id, e := range slices.Backward(m.tree.Exprs) {
		if m.tree.Source.Slice(e.Span) == text {
			return syntax.ExprID(id)
		}
	}
	t.Fatalf("no expression %s", text)
	return 0
}

func TestExprEntries(t *testing.T) {
	for _, tt := range []struct{ stmt, expr, want string }{
		{"let x = 1 + 2;", "1 + 2", "3i"},
		{"const x = 1 + 2.0;", "1 + 2.0", "3.0"},
		{"let x = half(3);", "3", "3.0f"},
		{"let x = u + 3;", "3", "3u"},
		{"let x = 3 << u;", "3", "3i"},
		{"u <<= 3;", "3", "3u"},
		{"let x = vec3(1, 2, 3).zx;", "vec3(1, 2, 3).zx", "vec2<i32>(3i, 1i)"},
		{"let x = table[u];", "table", "array<i32, 3>(1i, 2i, 3i)"},
		{"let x: f32 = table[1];", "table[1]", "2.0f"},
		{"let x = false && u > 1;", "false && u > 1", "false"},
		{"switch u { case 7, default {} }", "7", "7u"},
		{"let x = o + 1;", "o + 1", "override u32"},
		{"let x = table[o];", "table[o]", "override i32"},
		{"let x = g.v.w;", "g.v.w", "runtime ref<private, f32, read_write>"},
		{"let x = g.v.wx;", "g.v.wx", "runtime vec2<f32>"},
		{"let x = &g.v;", "&g.v", "runtime ptr<private, vec4<f32>>"},
		{"let x = (&g).a;", "(&g).a", "runtime ref<private, i32, read_write>"},
		{"let x = select(1, 2.0, u > 1);", "select(1, 2.0, u > 1)", "runtime f32"},
		{"let x = mat3x2f() * g.v.xyz;", "mat3x2f() * g.v.xyz", "runtime vec2<f32>"},
	} {
		m := mustCheck(t, prelude+"fn f() { var u = 0u; "+tt.stmt+" }")
		var got string
		switch e := &m.Exprs[m.find(t, tt.expr)]; {
		case e.Stage == Const:
			got = m.Value(e).String()
		case e.Stage == Override:
			got = fmt.Sprint("override ", e.Type)
		case e.IsRef():
			got = fmt.Sprintf("runtime ref<%s, %s, %s>", e.Space, e.Type, e.Access)
		default:
			got = fmt.Sprint("runtime ", e.Type)
		}
		if got != tt.want {
			t.Errorf("in %s, %s is %s, want %s", tt.stmt, tt.expr, got, tt.want)
		}
	}
}

func TestSwizzleTarget(t *testing.T) {
	m := mustCheck(t, prelude+"fn f(i: i32) { g.v.wzy.zx[i] = 1; }")
	want := SwizzleTarget{Vector: m.find(t, "g.v"), Lanes: []uint32{1, 3}, Index: m.find(t, "i")}
	if diff := cmp.Diff(want, m.SwizzleTarget(m.tree, m.find(t, "g.v.wzy.zx[i]"))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBehaviors(t *testing.T) {
	for stmt, want := range map[string]Behavior{
		"discard;":           Next,
		"{ return; break; }": Return,
		"if b { break; }":    Break | Next,
		"if b { break; } else if b { continue; } else { return; }": Break | Continue | Return,
		"switch 1 { case 1 { break; } default { continue; } }":     Next | Continue,
		"while b { return; }":                           Next | Return,
		"for (;;) { if b { return; } }":                 Return,
		"loop { return; continuing { break if b; } }":   Return,
		"loop { continue; continuing { break if b; } }": Next,
	} {
		m := mustCheck(t, "fn f(b: bool) { while b { "+stmt+" } }")
		first := func(block syntax.StmtID) syntax.StmtID { return m.tree.Stmts[block].Body }
		loop := first(m.tree.Decls[m.tree.Globals[0].Decl].Body)
		if got := m.Behaviors[first(m.tree.Stmts[loop].Body)]; got != want {
			t.Errorf("%s has behavior %04b, want %04b", stmt, got, want)
		}
	}
}

func TestOverrideIDs(t *testing.T) {
	m := mustCheck(t, "override a = d; @id(1) override b = 1; @id(0) override c = 1; override d = 1; @id(4) override e = 1; override f = 1;")
	got := make(map[string]uint16)
	for _, o := range m.Module.Overrides {
		got[o.Name] = o.ID
	}
	if diff := cmp.Diff(map[string]uint16{"a": 2, "b": 1, "c": 0, "d": 3, "e": 4, "f": 5}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEntryPointInterface(t *testing.T) {
	m := mustCheck(t, `@fragment fn f(@location(3) @interpolate(flat) a: u32) -> @builtin(frag_depth, greater) f32 { return 1; }`).Module
	f := m.Functions[m.EntryPoints[0].Function]
	if got := m.EntryPoints[0].Stage; got != gpu.StageFragment {
		t.Errorf("stage is %s, want fragment", got)
	}
	want := []ir.IO{
		{Location: 3, HasLocation: true, Interpolation: ir.Flat, Sampling: ir.SamplingFirst},
		{Builtin: ir.BuiltinFragDepth, DepthMode: ir.DepthGreater},
	}
	if diff := cmp.Diff(want, []ir.IO{f.Params[0].IO, f.ResultIO}); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestViewSizeFollowsCalls(t *testing.T) {
	m := mustCheck(t, `
		struct Tail { head: vec4f, rest: array<vec2f> }
		@group(0) @binding(0) var<storage> b: buffer;
		fn inner(p: ptr<storage, buffer>) { _ = bufferView<Tail>(p, 64); }
		fn outer(p: ptr<storage, buffer>) { inner(p); }
		fn f() { _ = bufferView<u32>(&b, 0); outer(&b); }`)
	if got := m.Module.Globals[0].ViewSize; got != 24 {
		t.Errorf("ViewSize is %d, want 24", got)
	}
}
