package front

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/internal/ir"
)

const library = `
// A Light shines.
struct Light {
  color: vec3f,
  @if(SPOT) angle: f32,
}
const count = 2 + 2;
const unused = 1;

@if(!SPOT)
fn shade(light: Light) -> vec3f {
  @if(DEBUG)
  return vec3f();
  return light.color; // as it is
}`

func analyze(t *testing.T, main string) *Analysis {
	t.Helper()
	a, err := Analyze(fstest.MapFS{"main.wesl": {Data: []byte(main)}, "lib/light.wgsl": {Data: []byte(library)}}, "main.wesl", link.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// describe gives the text, type and value of the expression at the first byte of where.
func describe(a *Analysis, where string) string {
	id := a.ExprAt(uint32(strings.Index(a.Source.Text, where)))
	text := fmt.Sprint(a.Source.Slice(a.Tree.Exprs[id].Span), ": ", a.TypeOf(id))
	if value, ok := a.ValueOf(id); ok {
		text += fmt.Sprint(" = ", value)
	}
	return text
}

func TestReferences(t *testing.T) {
	a := analyze(t, "import package::lib::light::{Light as Lamp, unused};\nfn f(p: ptr<function, Lamp>) { _ = p.color.x + package::lib::light::count; }")
	analyze(t, "const other = 1;") // which must not disturb it
	var got []string
	for _, ref := range a.References() {
		if ref.Span.End <= a.Files[0].Span.End && ref.Decl != 0 {
			at := a.Source.Position(a.Tree.Decls[ref.Decl].NameSpan.Start)
			got = append(got, fmt.Sprintf("%s %s:%d", a.Source.Slice(ref.Span), at.File, at.Line))
		}
	}
	same(t, got, []string{
		"Light lib/light.wgsl:3", "Lamp lib/light.wgsl:3", "unused lib/light.wgsl:8", "f main.wesl:2", "p main.wesl:2",
		"Lamp lib/light.wgsl:3", "p main.wesl:2", "color lib/light.wgsl:4", "count lib/light.wgsl:7",
	})
	same(t, a.Conditions(), []string{"DEBUG", "SPOT"})
	same(t, a.Files[1].Path, "lib/light.wgsl")
}

func TestTypesAndValuesDespiteErrors(t *testing.T) {
	a := analyze(t, `import package::lib::light::Light;
		struct Broken { a: }
		const n = (3 * 4) + 1u;
		const half = n / ;
		fn f(light: Light, wrong: Broken) {
			let lit = light.color * 2;
			lit.
		}
		fn g() { var v = undeclared; let w: vec2<u32> = vec2(n); }`)
	same(t, len(a.Diagnostics), 4)
	same(t, describe(a, "* 4"), "3 * 4: u32 = 12u")
	same(t, describe(a, "+ 1u"), "(3 * 4) + 1u: u32 = 13u")
	same(t, describe(a, "n / "), "n: u32 = 13u")
	same(t, describe(a, "Light, wrong"), "Light: Light")
	same(t, describe(a, "lit.\n"), "lit: vec3<f32>")
	same(t, describe(a, "vec2<u32>"), "vec2<u32>: vec2<u32>")

	var names []string
	for _, name := range a.Scope(uint32(strings.Index(a.Source.Text, "lit.\n"))) {
		names = append(names, name.Name)
	}
	same(t, names, []string{"lit", "wrong", "light", "Broken", "n", "half", "f", "g", "Light"})
}

func TestContents(t *testing.T) {
	a := analyze(t, "import package::lib;")
	for path, want := range map[string]string{
		"": "package super", "package": "lib main", "lib": "light", "super lib light": "Light count unused shade", "gone": "", "package ..": "",
	} {
		var names []string
		for _, name := range a.Contents(strings.Fields(path)) {
			names = append(names, name.Name)
		}
		same(t, strings.Join(names, " "), want)
	}
}

func TestFixes(t *testing.T) {
	for text, want := range map[string]string{
		"const limit = 1; const a = limt;":               "const limit = 1; const a = limit;",
		"const a = 1h;":                                  "enable f16;\nconst a = 1h;",
		"import package::lib;\nconst a = 1h;":            "import package::lib;\nenable f16;\nconst a = 1h;",
		"const a = lib::light::count;":                   "const a = package::lib::light::count;",
		"const a = package::lib::ligth::count;":          "const a = package::lib::light::count;",
		"const a = package::lib::light::Light().colour;": "const a = package::lib::light::Light().color;",
	} {
		fix := analyze(t, text).Diagnostics[0].Fix
		same(t, text[:fix.Span.Start]+fix.Text+text[fix.Span.End:], want)
	}
}

func TestLinkedText(t *testing.T) {
	a := analyze(t, `import package::lib::light;
@if(!SMALL) enable f16;

const count = 1;
const other = 2;
/// It shades.
public fn f(@if(SPOT) angle: f32, l: light::Light) -> vec3f {
  return light::shade(l) * light::count;
}`)
	same(t, a.WGSL(), `enable f16;

const count = 1;
const other = 2;
/// It shades.
fn f(l: Light) -> vec3f {
  return shade(l) * count0;
}

// From package::lib::light.

// A Light shines.
struct Light {
  color: vec3f,
}
const count0 = 2 + 2;

fn shade(light: Light) -> vec3f {
  return light.color; // as it is
}
`)
}

// TestTextWithAGap takes pieces out of real shaders, as an editor sees them while
// they are typed. The analysis then works on holes, which Compile never does.
func TestTextWithAGap(t *testing.T) {
	for _, file := range corpus.Benchmark(t) {
		text := file.WGSL
		for at := 0; at < len(text) && len(text) < 20_000; at += len(text)/100 + 1 {
			cut := text[:at] + text[min(at+1+at%23, len(text)):]
			a := analyze(t, cut)
			a.References()
			plain := Compile(&ir.Source{Text: cut, Files: []ir.File{{Span: ir.Span{End: uint32(len(cut))}}}})
			if (a.Module == nil) != (plain.Module == nil) {
				t.Fatalf("%s, cut at %d: WESL has %d diagnostics, and WGSL %d", file.Name, at, len(a.Diagnostics), len(plain.Found.Items))
			}
			a.Release()
		}
	}
}
