package lsp

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

var scene = map[string]string{
	"lib/lights.wesl": `// A Light shines.
// It is round.
struct Light {
  power: f32, // in watts
  color: vec3f,
}

/** The sun,
 *  or a lamp. */
@group(0) @binding(0)
var<uniform> light: Light;

const LAYERS = 2 * 3;

/// shade lights a surface.
fn shade(normal: vec3f, gain: f32) -> vec3f { return light.color * normal.z * gain; }
`,
	"main.wesl": `import package::lib::lights::{shade, light as sun, LAYERS};

@fragment
fn main(@location(0) normal: vec3f) -> @location(0) vec4f {
  let lit = shade(normal, sun.power); // and more
  var total = max(lit, vec3(0.5 + LAYERS));
  @if(FOG && DEEP) { @if(!CLEAR) total *= shade(lit, sun.power); @else total *= shade(lit, 1); }
  return vec4(total, 1);
}
`,
	"other.wesl": "fn unused() -> f32 { return package::lib::lights::shade(vec3(), 1).x + package::lib::lights::light.power; }\n",
	"apart.wgsl": "struct S { power: f32 }\nfn shade() { _ = S().power; }\n",
}

func TestHover(t *testing.T) {
	c := start(t, scene, "main.wesl", "lib/lights.wesl")
	for _, h := range []struct{ file, at, want string }{
		{"main.wesl", "sh¦ade(normal", "```wgsl\nfn shade(normal: vec3f, gain: f32) -> vec3f\n```\n\nshade lights a surface."},
		{"main.wesl", "let ¦lit", "let lit: vec3<f32>\n```\n\nand more"},
		{"main.wesl", "sun¦.power)", "@group(0) @binding(0) var<uniform> light: Light\n```\n\nThe sun,\nor a lamp."},
		{"main.wesl", "sun.¦power", "power: f32\n```\n\nin watts\n\noffset 0, size 4, align 4, then 12 bytes of padding"},
		{"main.wesl", "+ ¦LAYERS", "const LAYERS: abstract-int = 6"},
		{"main.wesl", "0.5 ¦+", "= 6.5"},
		{"main.wesl", "¦max", "fn max(e1: T"},
		{"main.wesl", "¦vec4(total", "vec4<f32>\n```\n\nsize 16, align 16"},
		{"main.wesl", "shade(¦lit, 1)", "let lit: vec3<f32>"},
		{"main.wesl", "¦normal: vec3f", "@location(0) normal: vec3<f32>\n```"},
		{"lib/lights.wesl", "struct ¦Light", "A Light shines.\nIt is round.\n\nsize 32, align 16\n\n```\noffset  size  member\n" +
			"     0     4  power: f32\n     4    12  (padding)\n    16    12  color: vec3<f32>\n    28     4  (padding)\n```"},
		{"lib/lights.wesl", "normal.¦z", "f32"},
	} {
		if got := ask[*hover](c, "textDocument/hover", c.at(h.file, h.at)); got == nil || !strings.Contains(got.Contents.Value, h.want) {
			t.Errorf("%s: got %+v, want %q", h.at, got, h.want)
		}
	}
	same(t, "in a comment", ask[*hover](c, "textDocument/hover", c.at("main.wesl", "and ¦more")), nil)
}

func (c *client) locations(method string, params object) (list []string) {
	c.t.Helper()
	for _, l := range ask[[]location](c, method, params) {
		list = append(list, c.show(l.URI, l.Range))
	}
	return list
}

func TestDefinition(t *testing.T) {
	c := start(t, scene, "main.wesl")
	for at, want := range map[string][]string{
		"¦shade(normal": {"lib/lights.wesl:16:shade"},
		"as ¦sun":       {"lib/lights.wesl:11:light"},
		"sun.power¦":    {"lib/lights.wesl:4:power"},
		"vec4(¦total":   {"main.wesl:6:total"},
		"lib::¦lights":  {"lib/lights.wesl:1:"},
		"¦max":          nil,
	} {
		same(t, at, c.locations("textDocument/definition", c.at("main.wesl", at)), want)
	}
}

func TestReferences(t *testing.T) {
	c := start(t, scene, "main.wesl")
	find := func(at string, declaration bool) []string {
		return c.locations("textDocument/references", with(c.at("main.wesl", at), "context", object{"includeDeclaration": declaration}))
	}
	same(t, "a function", find("¦shade(normal", true),
		[]string{"lib/lights.wesl:16:shade", "main.wesl:1:shade", "main.wesl:5:shade", "main.wesl:7:shade", "main.wesl:7:shade", "other.wesl:1:shade"})
	same(t, "a member", find("sun.¦power", false), []string{"main.wesl:5:power", "main.wesl:7:power", "other.wesl:1:power"})
	same(t, "under another name", find("¦sun.power", false),
		[]string{"lib/lights.wesl:16:light", "main.wesl:1:light", "main.wesl:1:sun", "main.wesl:5:sun", "main.wesl:7:sun", "other.wesl:1:light"})
	same(t, "highlights", len(ask[[]highlight](c, "textDocument/documentHighlight", c.at("main.wesl", "var ¦total"))), 2)
}

func TestRename(t *testing.T) {
	c := start(t, scene, "main.wesl", "lib/lights.wesl")
	for _, r := range []struct {
		file, at, old string
		files         []string // in which every such word changes
	}{
		{"main.wesl", "¦shade(normal", "shade", []string{"lib/lights.wesl", "main.wesl", "other.wesl"}},
		{"lib/lights.wesl", "¦power", "power", []string{"lib/lights.wesl", "main.wesl", "other.wesl"}},
		{"main.wesl", "¦sun.power", "sun", []string{"main.wesl"}},
		{"main.wesl", "*= shade(¦lit, 1", "lit", []string{"main.wesl"}},
	} {
		want := map[string]string{}
		for _, name := range r.files {
			want[name] = strings.ReplaceAll(strings.ReplaceAll(scene[name], r.old, "größe"), "/// größe", "/// "+r.old)
		}
		same(t, r.at, c.edited(ask[workspaceEdit](c, "textDocument/rename", with(c.at(r.file, r.at), "newName", "größe"))), want)
		same(t, "prepared", strings.Split(c.show(c.uri(r.file), ask[textRange](c, "textDocument/prepareRename", c.at(r.file, r.at))), ":")[2], r.old)
	}
	edit := ask[workspaceEdit](c, "textDocument/rename", with(c.at("lib/lights.wesl", "> ¦light"), "newName", "lamp"))
	same(t, "what is imported as another name", c.edited(edit)["main.wesl"], strings.Replace(scene["main.wesl"], "light as", "lamp as", 1))
}

func TestRenameCoversEveryBranch(t *testing.T) {
	files := map[string]string{
		"a.wesl": "@if(A) const n = 1;\n@elif(B) const n = 2;\n@else const n = 3;",
		"b.wesl": "@if(C) import package::a::n;\n@else import package::c::n;\nconst m = n;",
		"c.wesl": "const n = 4;",
		"d.wesl": "fn f() { @if(A) let v = 1; @else let v = 2; _ = v; }",
		"e.wesl": "@if(D) import package::a::n;\n@if(E) const m = n;",
	}
	c := start(t, files, "a.wesl", "d.wesl")
	got := c.edited(ask[workspaceEdit](c, "textDocument/rename", with(c.at("a.wesl", "¦n = 3"), "newName", "k")))
	same(t, "globals", got, map[string]string{
		"a.wesl": "@if(A) const k = 1;\n@elif(B) const k = 2;\n@else const k = 3;",
		"b.wesl": "@if(C) import package::a::k;\n@else import package::c::k;\nconst m = k;",
		"c.wesl": "const k = 4;",
		"e.wesl": "@if(D) import package::a::k;\n@if(E) const m = k;",
	})
	got = c.edited(ask[workspaceEdit](c, "textDocument/rename", with(c.at("d.wesl", "= ¦v"), "newName", "k")))
	same(t, "locals", got["d.wesl"], strings.ReplaceAll(files["d.wesl"], "v", "k"))
}

func TestRenameIsRefused(t *testing.T) {
	for _, r := range []struct{ marked, name, want string }{
		{"const a = 1; fn f() -> i32 { let ¦b = 2; return a + b; }", "a", "would name another declaration"},
		{"const ¦a = 1; fn f() -> i32 { let b = 2; return a + b; }", "b", "would name another declaration"},
		{"const ¦a = 1; fn f() -> i32 { @if(X) let b = 2; return a; }", "b", "would name another declaration"},
		{"fn ¦f(x: f32) -> f32 { return x; } fn g() -> f32 { return abs(1.0); }", "abs", "would name another declaration"},
		{"const ¦a = 1; const b = 2;", "b", "already declared"},
		{"struct S { ¦a: f32, b: f32 }", "b", "already declared"},
		{"const ¦one = 1;", "two", "uses.wesl:1 would have an error"},
		{"const ¦a = 1;", "loop", "cannot be a name"},
		{"const ¦a = 1;", "a b", "cannot be a name"},
		{"const a = ¦abs(1);", "b", "predeclared"},
		{"const a = ¦1;", "b", "no declared name"},
		{"const ¦a = 1; @if(false) const b = a;", "c", "no conditions turn it on"},
		{"struct S { ¦a: f32 } fn f() { _ = g().a; }", "c", "an error hides it"},
		{"@if(X) const ¦a = 1; @else const b = a;", "c", "an error hides it"},
		{"const ¦a = 1; fn f() { let = a; }", "c", "syntax error"},
	} {
		files := map[string]string{"a.wesl": strings.Replace(r.marked, "¦", "", 1), "uses.wesl": "import package::a::one; const two = one;"}
		c := start(t, files, "a.wesl")
		if m := c.call("textDocument/rename", with(c.at("a.wesl", r.marked), "newName", r.name)); m.Error == nil || !strings.Contains(m.Error.Message, r.want) {
			t.Errorf("%s to %s: got %s, %v; want %q", r.marked, r.name, m.Result, m.Error, r.want)
		}
	}
}

func labels(list completionList) (names []string) {
	for _, item := range list.Items {
		names = append(names, item.Label)
	}
	return names
}

// writing starts a server on scene, and opens a file that has a cursor in it.
func writing(t *testing.T, marked string) (*client, object) {
	t.Helper()
	c := start(t, scene)
	c.open("new.wesl", strings.Replace(marked, "¦", "", 1))
	return c, c.at("new.wesl", marked)
}

func TestCompletion(t *testing.T) {
	const light = "import package::lib::lights::light;\n"
	for _, k := range []struct{ marked, has, lacks string }{
		{light + "const top = 1; fn f(arg: f32) { { let gone = 1; } let here = 1; let x = ¦\n let later = 1; }", "here arg top light f normalize vec3f true", "gone later"},
		{"fn f(arg: f32) { if ar¦", "arg", ""},
		{light + "fn f() { light.¦ }", "power color", "x light"},
		{light + "fn f() { let p = &light; let x = 1 + (p.col¦", "power color", ""},
		{light + "fn f() { @if(OFF) _ = (light.color * 2).¦; }", "x z b xy xyz rgb", "w xyzw power"},
		{"fn f(v: vec2f) { _ = v.yx¦; }", "yx yxx yxy", "yxr"},
		{"enable glint_debug; fn f() { pr¦", "print assert", ""},
		{"fn f() { pr¦", "f", "print assert"},
		{"@¦", "compute workgroup_size if", "fn"},
		{"fn f(@builtin(gl¦", "global_invocation_id vertex_index", "fn"},
		{"struct S { @interpolate(flat, ¦) a: u32 }", "either", "flat"},
		{"@if(FOG) const a = 1; @if(!(¦", "FOG", "a"},
		{"enable ¦", "f16", "fn"},
		{"import ¦", "package super", "fn"},
		{"import package::¦", "lib main other", "lights"},
		{"import package::{other::{unused}, lib::lights::{shade, L¦", "Light LAYERS shade", "unused"},
		{"import package::lib::lights; fn f() { lights::¦ }", "shade", "f"},
		{"fn f() { let ¦", "", "f"},
		{"const a = 1; // ¦", "", "a"},
		{"const a = 1.¦", "", "a x"},
	} {
		c, at := writing(t, k.marked)
		got := labels(ask[completionList](c, "textDocument/completion", at))
		for _, name := range strings.Fields(k.has) {
			if !slices.Contains(got, name) {
				t.Errorf("%s: %s is not among %.200s", k.marked, name, fmt.Sprint(got))
			}
		}
		for _, name := range strings.Fields(k.lacks) {
			if slices.Contains(got, name) {
				t.Errorf("%s: %s is offered", k.marked, name)
			}
		}
	}
}

func TestSignatureHelp(t *testing.T) {
	const head = "import package::lib::lights::{shade, Light};\n@group(0) @binding(1) var t: texture_3d<f32>; @group(0) @binding(2) var s: sampler;\nfn f() { let x = "
	for marked, want := range map[string]string{
		"shade(¦":                          "shade(normal: vec3f, gain: f32) -> vec3f at normal: vec3f",
		"shade(vec3(1, 2, 3), (1 + ¦":      "shade(normal: vec3f, gain: f32) -> vec3f at gain: f32",
		"shade(array<f32, 2>(1, ¦)[0]); }": "shade(normal: vec3f, gain: f32) -> vec3f at normal: vec3f",
		"Light(1, ¦); }":                   "Light(power: f32, color: vec3f) at color: vec3f",
		"bitcast<vec2<u32>>(¦":             "bitcast<T>(e: S) -> T where S and T are numeric scalars or vectors of the same size at e: S",
		"textureSample(t, s, vec3(0), ¦":   "textureSample(t: texture_3d<f32>, s: sampler, coords: vec3<f32>[, offset: vec3<i32>]) -> vec4<f32> at offset: vec3<i32>",
		"shade(vec3(), 1) + ¦":             "",
		"1; } fn shade2(¦":                 "",
	} {
		c, at := writing(t, head+marked)
		got := ""
		if help := ask[*signatureHelp](c, "textDocument/signatureHelp", at); help != nil {
			s := help.Signatures[help.ActiveSignature]
			got = s.Label + " at " + s.Parameters[help.ActiveParameter].Label
		}
		same(t, marked, got, want)
	}
}

func TestHelpWithPrintAndAssert(t *testing.T) {
	c, at := writing(t, "enable glint_debug; fn f() { assert(true, 1, ¦")
	help := ask[signatureHelp](c, "textDocument/signatureHelp", at)
	same(t, "the third argument", help.Signatures[0].Parameters[help.ActiveParameter].Label, "values...")

	c, at = writing(t, "enable glint_debug; fn f() { pr¦int(1); }")
	same(t, "hover", ask[hover](c, "textDocument/hover", at).Contents.Value, codeBlock("fn print(values...)"))
}

func TestSymbols(t *testing.T) {
	c := start(t, scene, "lib/lights.wesl")
	var got []string
	for _, s := range ask[[]documentSymbol](c, "textDocument/documentSymbol", c.document("lib/lights.wesl")) {
		got = append(got, fmt.Sprintf("%s %d lines %d-%d, %d within", s.Name, s.Kind, s.Range.Start.Line+1, s.Range.End.Line+1, len(s.Children)))
	}
	same(t, "of a document", got, []string{"Light 23 lines 3-6, 2 within", "light 13 lines 10-11, 0 within", "LAYERS 14 lines 13-13, 0 within", "shade 12 lines 16-16, 0 within"})
	found := map[string]bool{}
	for _, s := range ask[[]workspaceSymbol](c, "workspace/symbol", object{"query": "HAD"}) {
		found[c.show(s.Location.URI, s.Location.Range)] = true
	}
	same(t, "of the workspace", slices.Sorted(maps.Keys(found)), []string{"apart.wgsl:2:shade", "lib/lights.wesl:16:shade"})
}

func TestInlayHints(t *testing.T) {
	c := start(t, scene, "main.wesl")
	same(t, "hints", ask[[]inlayHint](c, "textDocument/inlayHint", c.whole("main.wesl")),
		[]inlayHint{{position{4, 9}, ": vec3<f32>", hintType}, {position{5, 11}, ": vec3<f32>", hintType}})
}
