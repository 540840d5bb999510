package uniformity

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glint/glint/internal/front/bind"
	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/order"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// shared serves every test, so that what one module leaves behind shows in the next.
var shared Analyzer

func analyze(t *testing.T, text string) []*diag.Diagnostic {
	t.Helper()
	var (
		errs diag.List
		deps order.Order
		info *check.Info
	)
	src := &ir.Source{Text: text, Files: []ir.File{{Span: ir.Span{End: uint32(len(text))}}}}
	tree, ok := new(syntax.Parser).Parse(src, &errs)
	if ok {
		new(bind.Binder).Module(tree, &errs)
		deps.Sort(tree, &errs)
		info = new(check.Checker).Check(tree, &deps, &errs)
	}
	if len(errs.Items) > 0 {
		t.Fatalf("%s\n%s", text, errs.Items[0].Message)
	}
	shared.Analyze(tree, &deps, info, &errs)
	return errs.Items
}

// In the prelude, u is uniform and n is not.
const prelude = `enable subgroups;
override u: i32;
var<private> n: i32;
var<workgroup> tile: array<i32, 4>;
var<workgroup> hits: atomic<i32>;
@group(0) @binding(0) var<storage> input: array<i32>;
@group(0) @binding(1) var<storage, read_write> output: array<i32>;
@group(0) @binding(2) var image: texture_storage_2d<r32sint, read>;
@group(0) @binding(3) var canvas: texture_storage_2d<r32sint, read_write>;

fn sync() { workgroupBarrier(); }
fn sync_if(x: i32) { if x > 0 { sync(); } }
fn sync_on(p: ptr<function, i32>) { sync_if(*p); }
fn first(x: i32, y: i32) -> i32 { return x; }
fn global() -> i32 { return n; }
fn choose(x: i32) -> i32 { if x > 0 { return 1; } return 2; }
fn put(p: ptr<function, i32>, x: i32) { *p = x; }
fn put_early(p: ptr<function, i32>) { if u > 0 { return; } *p = 0; }
fn copy(to: ptr<function, i32>, source: ptr<function, i32>) { *to = *source; }
fn peek(p: ptr<private, i32>) -> i32 { return *p; }
fn count(p: ptr<storage, array<i32>, read_write>) -> u32 { return arrayLength(p); }
`

func TestStatements(t *testing.T) {
	for body, fails := range map[string]bool{
		// Control flow.
		"if u > 0 { sync(); }":                                       false,
		"if n > 0 { sync(); }":                                       true,
		"if n > 0 {} sync();":                                        false,
		"if n > 0 { discard; } sync();":                              false,
		"if n > 0 { return; } sync();":                               true,
		"if n > 0 {} else if u > 0 { sync(); }":                      true,
		"if u > 0 { return; } else if n > 0 {} sync();":              false,
		"if n > 0 {} else if u > 0 { return; } sync();":              true,
		"if n > 0 { return; sync(); }":                               false,
		"switch n { default { break; } } sync();":                    false,
		"switch n { case 1 { return; } default {} } sync();":         true,
		"loop { sync(); if n > 0 { break; } }":                       true,
		"loop { sync(); if n > 0 { break; } break; }":                false,
		"loop { sync(); continuing { break if n > 0; } }":            true,
		"while n > 0 {} sync();":                                     false,
		"while n > 0 { return; } sync();":                            true,
		"for (; u > 0; sync()) { if n > 0 { continue; } }":           true,
		"_ = n > 0 && workgroupUniformLoad(&tile[0]) > 0;":           true,
		"_ = workgroupUniformLoad(&tile[0]) > 0 && n > 0; sync();":   false,
		"if n > 0 { _ = false && workgroupUniformLoad(&hits) > 0; }": true,

		// Variables.
		"var x = n; x = 0; sync_if(x);":                                                     false,
		"var x = n; x += 1; sync_if(x);":                                                    true,
		"var x = 0; if n > 0 { x++; } sync_if(x);":                                          true,
		"var x = n; if u > 0 { x = 0; } sync_if(x);":                                        true,
		"var x = n; if u > 0 { x = 0; } else { x = 1; } sync_if(x);":                        false,
		"var x = 0; if u > 0 { x = n; return; } sync_if(x);":                                false,
		"var x = 0; if u > 0 { x = n; } else { sync_if(x); }":                               false,
		"var x = 0; switch u { default { x = n; if u > 0 { break; } x = 0; } } sync_if(x);": true,
		"var x = 0; while u > 0 { sync_if(x); x = n; }":                                     true,
		"var x = 0; while u > 0 { x = n; x = 0; } sync_if(x);":                              false,
		"var x = 0; while u > 0 { x = n; if u > 1 { continue; } x = 0; } sync_if(x);":       true,
		"var x = 0; var y = 0; while u > 0 { while u > 1 { y = x; } x = n; } sync_if(y);":   true,
		"var x = n; loop { x = 0; if u > 0 { break; } x = n; } sync_if(x);":                 false,
		"var v = vec2(n); v.x = 0; sync_if(v.x);":                                           true,
		"var v = vec2(n); v.yx = vec2(0); sync_if(v.x);":                                    false,
		"var v = vec3(n); v.yx = vec2(0); sync_if(v.xy.x);":                                 true,
		"var v = vec3(0); v.yx[n] = 0; sync_if(v.x);":                                       true,
		"var v = vec2(0); v[n] = 0; sync_if(v.x);":                                          true,

		// Pointers.
		"var x = n; let p = &x; *p = 0; sync_if(x);":                         false,
		"var x = 0; let p = &x; while u > 0 { sync_if(x); *p = n; }":         true,
		"var a = array(0, 0); var i = n; let p = &a[i]; i = 0; sync_if(*p);": true,
		"var x = n; put(&x, 0); sync_on(&x);":                                false,
		"var x = 0; put(&x, n); sync_on(&x);":                                true,
		"var x = n; put_early(&x); sync_on(&x);":                             true,
		"var x = 0; if n > 0 { put(&x, 0); } sync_on(&x);":                   true,
		"var a = array(n, 0); put(&a[1], 0); sync_if(a[0]);":                 true,
		"var x = 0; var y = n; copy(&x, &y); sync_if(x);":                    true,
		"var x = 0; var y = n; copy(&y, &x); sync_if(y);":                    false,

		// Values.
		"sync_if(first(u, n));":                    false,
		"sync_if(first(n, u));":                    true,
		"sync_if(choose(n));":                      true,
		"sync_if(global());":                       true,
		"sync_if(peek(&n));":                       true,
		"sync_if(input[u]);":                       false,
		"sync_if(input[n]);":                       true,
		"sync_if(-output[0]);":                     true,
		"sync_if(i32(count(&output)));":            false,
		"sync_if(atomicLoad(&hits));":              true,
		"sync_if(workgroupUniformLoad(&tile[u]));": false,
		"_ = workgroupUniformLoad(&tile[n]);":      true,
		"sync_if(textureLoad(image, vec2(u)).x);":  false,
		"sync_if(textureLoad(canvas, vec2(u)).x);": true,

		// Subgroups.
		"if subgroupAdd(u) > 0 { _ = subgroupElect(); }":          false,
		"if subgroupInclusiveAdd(u) > 0 { _ = subgroupElect(); }": true,
		"sync_if(subgroupAdd(u));":                                true,
		"_ = subgroupShuffleUp(n, u32(u));":                       false,
		"_ = subgroupShuffleUp(u, u32(n));":                       true,
	} {
		if got := analyze(t, prelude+"fn main() {"+body+"}"); (len(got) > 0) != fails {
			t.Errorf("%s: got %d failures, want failure to be %v", body, len(got), fails)
		}
	}
}

func TestInputs(t *testing.T) {
	const compute = "@compute @workgroup_size(64)"
	for _, test := range []struct {
		stage, param, call string
		fails              bool
	}{
		{compute, "@builtin(workgroup_id) x: vec3u", "if x.x > 0 { workgroupBarrier(); }", false},
		{compute, "@builtin(local_invocation_id) x: vec3u", "if x.x > 0 { workgroupBarrier(); }", true},
		{compute, "x: Groups", "if x.count.x > 0 { workgroupBarrier(); }", false},
		{compute, "x: Mixed", "if x.count.x > 0 { workgroupBarrier(); }", true},
		{compute, "@builtin(subgroup_id) x: u32", "if x > 0 { workgroupBarrier(); }", true},
		{compute, "@builtin(subgroup_id) x: u32", "if x > 0 { _ = subgroupElect(); }", false},
		{compute, "@builtin(subgroup_size) x: u32", "if x > 0 { _ = subgroupElect(); }", false},
		{"@fragment", "@builtin(subgroup_size) x: u32", "if x > 0 { _ = subgroupElect(); }", true},
		{"@fragment", "@location(0) x: f32", "if x > 0 { _ = dpdx(x); }", true},
	} {
		text := fmt.Sprintf(`enable subgroups;
			struct Groups { @builtin(num_workgroups) count: vec3u, @builtin(workgroup_id) id: vec3u }
			struct Mixed { @builtin(num_workgroups) count: vec3u, @builtin(local_invocation_id) id: vec3u }
			%s fn main(%s) { %s }`, test.stage, test.param, test.call)
		if got := analyze(t, text); (len(got) > 0) != test.fails {
			t.Errorf("%+v: got %d failures", test, len(got))
		}
	}
}

func TestFilters(t *testing.T) {
	macros := strings.NewReplacer(
		"OFF", "diagnostic(off, derivative_uniformity)",
		"WARN", "diagnostic(warning, derivative_uniformity)",
		"INFO", "diagnostic(info, derivative_uniformity)",
		"ERROR", "diagnostic(error, derivative_uniformity)",
		"BAD", "if n > 0 { _ = dpdx(1.0); }",
	)
	for text, want := range map[string]diag.Severity{
		"OFF; fn f() { BAD }":                                                   diag.Off,
		"OFF; @WARN fn f() { BAD }":                                             diag.Warning,
		"@WARN fn f() @INFO { BAD }":                                            diag.Info,
		"fn f() { @OFF BAD }":                                                   diag.Off,
		"fn f() { @OFF {} BAD }":                                                diag.Error,
		"WARN; fn f() { @OFF { @ERROR {} } BAD }":                               diag.Warning,
		"fn f() { if n > 0 @OFF {} else { _ = dpdx(1.0); } }":                   diag.Error,
		"fn f() { loop { continuing @INFO { BAD break if true; } } }":           diag.Info,
		"fn f() { switch 1 @OFF { default { BAD } } }":                          diag.Off,
		"@WARN fn g() { _ = dpdx(1.0); } @OFF fn f() { if n > 0 { g(); } }":     diag.Warning,
		"fn f() { if n > 0 { @WARN { _ = dpdx(1.0); } _ = dpdx(1.0); } }":       diag.Error,
		"OFF; fn f() { if n > 0 { storageBarrier(); } }":                        diag.Error,
		"diagnostic(off, subgroup_uniformity); fn f() { BAD }":                  diag.Error,
		"enable subgroups; OFF; fn f() { if n > 0 { _ = subgroupElect(); } }":   diag.Error,
		"fn dpdx(x: f32) -> f32 { return x; } fn f() { BAD storageBarrier(); }": diag.Off,
	} {
		got := diag.Off
		for _, d := range analyze(t, macros.Replace(text)+" var<private> n: i32;") {
			got = min(got, d.Severity)
		}
		if got != want {
			t.Errorf("%s: got severity %d, want %d", text, got, want)
		}
	}
}

func TestOneCauseIsReportedOnce(t *testing.T) {
	got := analyze(t, prelude+`fn main() {
		if n > 0 { storageBarrier(); textureBarrier(); }
		sync_if(n); sync_if(n);
	}`)
	if len(got) != 2 {
		t.Errorf("got %d failures, want 2", len(got))
	}
}

func TestManyWarningsHideNoError(t *testing.T) {
	got := analyze(t, "diagnostic(warning, derivative_uniformity);"+prelude+
		"fn noisy() {"+strings.Repeat("if n > 0 { _ = dpdx(1.0); }", 500)+"} fn main() { sync_if(n); }")
	if last := got[len(got)-1]; last.Severity != diag.Error {
		t.Errorf("the last of %d diagnostics is %+v, want the barrier's error", len(got), last)
	}
}

func TestLongPathIsCutShort(t *testing.T) {
	got := analyze(t, prelude+"fn main() { var x = n;"+strings.Repeat("x = x + 1;", 1000)+"sync_if(x); }")
	if len(got) != 1 || len(got[0].Notes) != maxSteps+1 || !strings.Contains(got[0].Notes[maxSteps].Message, "'private' memory") {
		t.Errorf("got %+v, want one failure whose %d notes end at the source", got, maxSteps+1)
	}
}

// Statements that change many variables have their journal compacted, which must
// keep what the jumps within them saw.
func TestManyChangesAroundJumps(t *testing.T) {
	many := strings.Repeat("if u > 1 { z = y; y = z + 1; z = x; z = y; }", worthCompacting)
	for body, fails := range map[string]bool{
		"loop { if u > 0 { x = n; MANY if u > 2 { break; } x = 0; MANY } if u > 3 { break; } }":               true,
		"loop { if u > 0 { x = n; MANY x = 0; if u > 2 { break; } x = n; MANY } x = 0; if u > 3 { break; } }": false,
		"while u > 0 { if u > 1 { x = n; if u > 2 { continue; } MANY x = 0; if u > 3 { break; } MANY } }":     true,
		"x = n; if u > 0 { MANY x = 0; MANY } else { MANY }":                                                  true,
		"x = n; if u > 0 { MANY x = 0; MANY } else { MANY x = 1; }":                                           false,
	} {
		text := prelude + "fn f() { var x = 0; var y = 0; var z = 0; " + strings.ReplaceAll(body, "MANY", many) + " sync_if(x); }"
		if got := len(analyze(t, text)) > 0; got != fails {
			t.Errorf("%s: fails is %v, want %v", body, got, fails)
		}
	}
}

func TestOutputsOfACallWithManyPointers(t *testing.T) {
	var params, variables, args strings.Builder
	for i := range 255 {
		fmt.Fprintf(&params, "p%d: ptr<function, i32>, ", i)
		fmt.Fprintf(&variables, "var v%d = 0; ", i)
		fmt.Fprintf(&args, "&v%d, ", i)
	}
	for output, fails := range map[string]bool{"v0": true, "v1": false, "v100": true, "v253": false, "v254": true} {
		text := fmt.Sprintf("%sfn mingle(%s) { *p0 = *p254; *p1 = *p253; *p100 += *p0; }\nfn f() { %s v254 = n; mingle(%s); sync_if(%s); }",
			prelude, &params, &variables, &args, output)
		if got := len(analyze(t, text)) > 0; got != fails {
			t.Errorf("%s: fails is %v, want %v", output, got, fails)
		}
	}
}
