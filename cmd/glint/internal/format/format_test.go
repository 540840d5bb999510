package format

import (
	"errors"
	"flag"
	"io/fs"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/snapshot"
	"github.com/glint/glint/shader"
)

func style(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/style.wesl")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// essence returns the tokens of a text but for commas and semicolons, and the
// words of its comments.
func essence(text string) (words []string) {
	text = strings.TrimPrefix(text, "\uFEFF")
	for _, l := range syntax.ParseText(text, new(diag.List)).Lexemes {
		if word := text[l.Span.Start:l.Span.End]; word != "," && word != ";" {
			words = append(words, strings.Join(strings.Fields(word), " "))
		}
	}
	return words
}

func listing(text string) string { return listingOf(shader.Compile("a.wgsl", text)) }

// listingOf returns the IR of a module, which shows no positions, or "" if it has errors.
func listingOf(m *shader.Module, err error) string {
	if err != nil {
		return ""
	}
	return (*ir.Handle)(m).Module().String()
}

func apply(text string, edits []Edit) string {
	lines := slices.Collect(strings.Lines(text))
	for _, e := range slices.Backward(edits) {
		lines = slices.Replace(lines, e.Start, e.End, e.Lines...)
	}
	return strings.Join(lines, "")
}

// check formats a text that parses, and tests all that formatting promises.
func check(t testing.TB, name, text string) string {
	t.Helper()
	once, err := Source(name, text)
	if err != nil {
		t.Fatal(err)
	}
	twice, err := Source(name, once)
	switch {
	case err != nil:
		t.Fatalf("the formatted text does not parse: %v\n%s", err, once)
	case twice != once:
		t.Fatalf("formatting again changes it:\n%s", Diff(name, once, twice))
	case !slices.Equal(essence(once), essence(text)):
		t.Fatalf("a token or comment has changed:\n%s", Diff(name, text, once))
	case listing(once) != listing(text):
		t.Fatalf("the IR has changed:\n%s", Diff(name, text, once))
	case apply(text, Edits(text, once)) != once:
		t.Fatalf("%s: the edits do not give the formatted text", name)
	}
	return once
}

func TestStyle(t *testing.T) {
	formatted := check(t, "style.wesl", style(t))
	snapshot.Check(t, "testdata/style.golden", formatted)
	if saved := check(t, "saved.wesl", "\uFEFF"+strings.ReplaceAll(style(t), "\n", "\r\n")); saved != formatted {
		t.Errorf("a BOM and CRLF change the result:\n%s", Diff("saved.wesl", formatted, saved))
	}
	for text, want := range map[string]string{"": "", " \n;\n": "", "// a": "// a\n", "const a=1--1;": "const a = 1 - -1;\n"} {
		if got := check(t, "a.wgsl", text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSyntaxError(t *testing.T) {
	_, err := Source("a.wgsl", "fn f() {\n  let = 1;\n}")
	if found, _ := errors.AsType[shader.Diagnostics](err); len(found) != 1 || found[0].File != "a.wgsl" || found[0].Line != 2 {
		t.Errorf("got %v, want an error on line 2", err)
	}
}

func TestDiff(t *testing.T) {
	const kept = "const a = 1;\nconst b = 1;\nconst c = 1;\nconst d = 1;\nconst e = 1;\nconst f = 1;\nconst g = 1;\n"
	const text = "\n" + kept + "const h=1;"
	const want = "diff a.orig a\n--- a.orig\n+++ a\n" +
		"@@ -1,4 +1,3 @@\n-\n const a = 1;\n const b = 1;\n const c = 1;\n" +
		"@@ -6,4 +5,4 @@\n const e = 1;\n const f = 1;\n const g = 1;\n-const h=1;\n\\ No newline at end of file\n+const h = 1;\n"
	if got := Diff("a", text, check(t, "a", text)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// TestAnySpacing puts line breaks and comments between any two tokens.
func TestAnySpacing(t *testing.T) {
	text := style(t)
	lexemes := syntax.ParseText(text, new(diag.List)).Lexemes
	gaps := []string{"\n", "\n\n\n", " // c\n", "\n// c\n", " /* c */ ", "\n /* c\n  d */", " /* c\n*/\n\n", "\r", "\u2028\t"}
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 100 {
		var spaced strings.Builder
		end := uint32(0)
		for _, l := range lexemes {
			spaced.WriteString(text[end:l.Span.Start])
			if random.IntN(2+round%20) == 0 {
				spaced.WriteString(gaps[random.IntN(len(gaps))])
			}
			spaced.WriteString(text[l.Span.Start:l.Span.End])
			end = l.Span.End
		}
		check(t, "spaced.wesl", spaced.String())
	}
}

func TestMemoryIsLinear(t *testing.T) {
	for _, piece := range []string{";/* c */\n", ";/* c */", "const a = 1; // c\n"} {
		allocated := func(n int) uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if _, err := Source("a.wgsl", strings.Repeat(piece, n)); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := allocated(500), allocated(5000); large > 25*small {
			t.Errorf("%q: ten times as many take %d bytes, against %d", piece, large, small)
		}
	}
}

var all = flag.Bool("all", false, "format the whole of each corpus, and not a sample")

// sample returns a fixed part of a corpus, or with -all the whole.
func sample[T any](cases []T) (some []T) {
	for i, c := range cases {
		if *all || i%16 == 0 {
			some = append(some, c)
		}
	}
	return some
}

func TestWGSLCorpora(t *testing.T) {
	for _, s := range sample(corpus.Real(t)) {
		check(t, s.Name, s.WGSL)
	}
	for _, p := range sample(corpus.Programs(t)) {
		if p.Expect != corpus.Error {
			check(t, p.ID, p.WGSL)
		}
	}
}

func TestWESLCorpora(t *testing.T) {
	var refused []string
	for _, name := range []string{"bevy", "voxel-engine"} {
		base := corpus.WESLCodeBase(t, name)
		formatted := map[string]fs.FS{}
		for pkg, fsys := range base.Packages {
			files := fstest.MapFS{}
			for path, file := range fsys.(fstest.MapFS) {
				if _, err := Source(path, string(file.Data)); err != nil {
					refused = append(refused, path)
					files[path] = file
					continue
				}
				files[path] = &fstest.MapFile{Data: []byte(check(t, path, string(file.Data)))}
			}
			formatted[pkg] = files
		}
		for _, link := range sample(base.Links) {
			pkg, root := link.File()
			linked := func(packages map[string]fs.FS) string {
				o := shader.LoadOptions{Conditions: link.Conditions(), Constants: base.Constants, Packages: packages, FlattenBlocks: true}
				return listingOf(shader.Load(packages[pkg], root, o))
			}
			if linked(formatted) != linked(base.Packages) {
				t.Errorf("%s: the IR has changed", link.ID)
			}
		}
	}
	// A few of Bevy's files are templates, or use extensions of wgpu's own.
	if len(refused) > 3 {
		t.Errorf("too many files do not parse: %q", refused)
	}
}

func FuzzSource(f *testing.F) {
	f.Add(style(f))
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Source("a.wesl", text); err == nil {
			check(t, "a.wesl", text)
		}
	})
}
