package main

import (
	"fmt"
	"strings"
	"testing"
)

// tree is a package whose root is gpu, beside a library that it depends on.
var tree = map[string]string{
	"app/wesl.toml":            "root = 'gpu'\nexclude = ['**/drafts']\n[dependencies]\nmaths = { path = '../maths' }\n",
	"app/gpu/drafts/junk.wesl": "junk",
	"app/gpu/data.wesl":        "@group(0) @binding(0) var<storage, read_write> data: array<f32>;\n",
	"app/gpu/post/scale.wesl": `import package::data::data;
		import maths::factors::two;
		@compute @workgroup_size(1) fn main() {
			data[0] += 0;
			@if(DOUBLE) data[0] *= two;
			@if(SHIFT) data[0] += constants::SHIFT;
		}`,
	"maths/wesl.toml":            "",
	"maths/shaders/factors.wesl": "public const two = 2.0;\n",
}

func TestCommandsFollowImports(t *testing.T) {
	workspace(t, tree)
	const scale = " app/gpu/post/scale.wesl"
	checkAll(t, []call{
		{"check app", 0, ""},
		{"check app/gpu/drafts", 2, "leaves out every file"},
		{"check app/gpu/drafts/junk.wesl", 1, "junk.wesl:1:1"},
		{"run --bind data=[3]" + scale, 0, "[3]"},
		{"run --bind data=[3] -D DOUBLE -D SHIFT --const SHIFT=0.5" + scale, 0, "[6.5]"},
		{"run --bind data=[3] -D DOUBLE -D DOUBLE=false" + scale, 0, "[3]"},
		{"run --bind data=[3] -D DUBLE" + scale, 0, "warning: -D DUBLE: no file"},
		{"reflect -D DOUBLE" + scale, 0, `"name": "data"`},
		{"compile -t wgsl -D DOUBLE" + scale, 0, "data["},
		{"link -D DOUBLE -o linked.wgsl" + scale, 0, ""},
		{"run linked.wgsl --bind data=[3]", 0, "[6]"},
		{"link scale.wgsl", 0, "struct Params"},

		{"link -D SHIFT" + scale, 1, "app/gpu/post/scale.wesl:6"},
		{"link -D DOUBLE -o app/gpu/data.wesl" + scale, 2, "also an input"},
		{"link a.wesl b.wesl", 2, "accepts 1 arg"},
		{"compile scale.wgsl" + scale, 2, "name one root alone"},
		{"check -D DOUBLE=2" + scale, 2, "--const gives a number"},
		{"check --const SHIFT=inf" + scale, 2, "want a name and a number"},
		{"check --const SHIFT=9007199254740993" + scale, 2, "would round this integer"},
		{"check --const SHIFT=0x4000000000000000" + scale, 0, ""},
		{"check --dep maths=missing" + scale, 2, "missing is not a folder"},
		{"check --root maths" + scale, 2, "not within the root"},
	})
	writeFile(t, "maths/shaders/factors.wesl", "public const two: u32 = 2.0;\n")
	call{"check -D DOUBLE" + scale, 1, "\n"}.check(t)
	if got := (call{"check --json -D DOUBLE app maths", 1, ""}).check(t); strings.Count(got, `"error"`) != 1 || !strings.Contains(got, `"file": "maths`) {
		t.Errorf("got %s, want one error, in the library", got)
	}
}

func TestRootWithoutManifest(t *testing.T) {
	const uses = "import package::lib::one;\nconst two = one + other::lib::one;"
	workspace(t, map[string]string{
		"shaders/lib.wgsl": "const one = 1;", "shaders/deep/uses.wgsl": uses,
		"gpu/lib.wesl": "const one = 1;", "gpu/deep/uses.wesl": uses, "preprocessed.wgsl": "#import a::b\n",
	})
	checkAll(t, []call{
		{"check --dep other=gpu shaders/deep/uses.wgsl", 0, ""},
		{"check --dep other=gpu gpu", 0, ""},
		{"check --dep other=gpu gpu/deep/uses.wesl", 1, "--root"},
		{"check --dep other=gpu --root gpu gpu/deep/uses.wesl", 0, ""},
		{"check preprocessed.wgsl", 1, "import"},
	})
}

func TestCheckAllConditions(t *testing.T) {
	many := "@if(C0 && C9) const_assert false;\n"
	for i := range 10 {
		many += fmt.Sprintf("@if(C%d) const c%[1]d = 1;\n", i)
	}
	workspace(t, map[string]string{
		"main.wesl": "@if(A) const a = package::deep::b;",
		"deep.wesl": "@if(B && !C) const b: u32 = 1.5;\n@else const b = 1;",
		"many.wesl": many,
	})
	checkAll(t, []call{
		{"check main.wesl", 0, ""},
		{"check --all-conditions main.wesl", 1, "deep.wesl:1:29: error: "},
		{"check --all-conditions main.wesl", 1, "note: with -D A -D B\n"},
		{"check --all-conditions -D C main.wesl", 0, ""},
		{"check --all-conditions many.wesl", 1, "-D C8 -D C9\n"},
	})
}

func TestGenFromTree(t *testing.T) {
	workspace(t, tree)
	many := ""
	for i := range maxVaried + 1 {
		many += fmt.Sprintf("@if(C%d) const c%[1]d = 1;\n", i)
	}
	writeFile(t, "many.wesl", many)
	writeFile(t, "faulty.wesl", faulty)
	const scale = " app/gpu/post/scale.wesl"
	checkAll(t, []call{
		{"gen -o - --const SHIFT=1" + scale, 0, "type ScaleConditions struct {\n\tDouble bool\n\tShift  bool\n}"},
		{"gen -o -" + scale, 0, "2 of its 4 variants have errors"},
		{"gen -o - --vary DOUBLE" + scale, 0, "type ScaleConditions struct {\n\tDouble bool\n}"},
		{"gen -o - -t cogentcore -D DOUBLE" + scale, 0, `"DOUBLE": true`},
		{"gen -o - --vary C1,C2 many.wesl", 0, "C2 bool"},
		{"gen -o - many.wesl", 2, "--vary"},
		{"gen -o - --vary DUBLE" + scale, 2, "no file has that condition"},
		{"gen -o - -t cogentcore --vary DOUBLE" + scale, 2, "set them with -D"},
		{"gen -o - faulty.wesl", 1, "faulty.wesl:2:16"},
	})
}

func TestFmt(t *testing.T) {
	const messy, tidy = "const a=1;", "const a = 1;\n"
	workspace(t, map[string]string{"src/a.wesl": messy, "src/b.wgsl": tidy, "src/broken.wgsl": "const =1;", "src/c.wgsl": messy})
	checkAll(t, []call{
		{"fmt", 0, faulty},
		{"fmt src/a.wesl", 0, tidy},
		{"fmt -l src/a.wesl src/b.wgsl", 0, "a.wesl\n"},
		{"fmt -d src/b.wgsl", 0, ""},
		{"fmt -w -", 2, "standard input"},
		{"fmt missing.wgsl", 2, "missing.wgsl"},
	})
	if diff := (call{"fmt -d src/a.wesl", 1, ""}).check(t); !strings.HasSuffix(diff, "+"+tidy) || readFile(t, "src/a.wesl") != messy {
		t.Errorf("got %q, want a diff, and the file as it was", diff)
	}
	call{"fmt -w src", 1, "broken.wgsl:1:7: error: "}.check(t)
	for name, want := range map[string]string{"src/a.wesl": tidy, "src/broken.wgsl": "const =1;", "src/c.wgsl": tidy} {
		if got := readFile(t, name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestFmtGoesOnAfterAMissingFile(t *testing.T) {
	workspace(t, map[string]string{"a.wgsl": "const a=1;"})
	call{"fmt -w missing.wgsl a.wgsl", 2, "missing.wgsl"}.check(t)
	if got, want := readFile(t, "a.wgsl"), "const a = 1;\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFoldersLeaveOutLitter(t *testing.T) {
	workspace(t, map[string]string{"src/a.wgsl": "const a = 1;\n", "src/.#a.wgsl": "me@host.1", "src/._a.wgsl": "\x00\x05\x16\x07"})
	checkAll(t, []call{
		{"check src", 0, ""},
		{"fmt -d src", 0, ""},
		{"check src/._a.wgsl", 1, "null"},
	})
}

func TestLinkIgnoresHowAFileWasSaved(t *testing.T) {
	const saved, want = "\ufeffconst a=1;\r\n", "const a = 1;\n"
	workspace(t, map[string]string{"a.wgsl": saved, "b.wesl": saved})
	for _, name := range []string{"a.wgsl", "b.wesl"} {
		if got := (call{"link " + name, 0, ""}).check(t); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
