package conformance

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

func mapFS(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[path.Clean(name)] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestWESLImportSyntax(t *testing.T) {
	for _, c := range corpus.WESLSuite(t, "importSyntaxCases") {
		_, err := shader.Load(mapFS(map[string]string{"main.wgsl": c.Src}), "main.wgsl", shader.LoadOptions{})
		if c.Fails != (err != nil) {
			t.Errorf("%s: got error %v, want one: %v", c.Src, err, c.Fails)
		}
	}
	for _, c := range corpus.WESLSuite(t, "imports") {
		_, err := shader.Load(mapFS(map[string]string{"main.wgsl": c.Code}), "main.wgsl", shader.LoadOptions{})
		if (c.Expect == "fail") != (err != nil) {
			t.Errorf("%s: got error %v, want it to %s", c.Name, err, c.Expect)
		}
	}
}

// TestWESLSuite compares the text of each link with the expected one. A case whose
// expected text is not valid must be refused.
func TestWESLSuite(t *testing.T) {
	invalid := corpus.WESLSuiteNotes(t).InvalidWGSL
	flattens := map[string]bool{"importCases": false, "conditionalTranslationCases": false, "condcomp-flatten": true, "dead-code": true}
	for _, suite := range slices.Sorted(maps.Keys(flattens)) {
		var passed score
		judge := newJudge(t, "wesl")
		for _, c := range corpus.WESLSuite(t, suite) {
			a, err := front.Analyze(mapFS(c.Files), "main.wgsl", link.Options{FlattenBlocks: flattens[suite]})
			switch reason, refused := invalid[c.Name]; {
			case err != nil:
				t.Fatal(err)
			case refused && a.Module != nil:
				err = fmt.Errorf("accepted, but Tint says: %s", reason)
			case !refused && a.Module == nil:
				err = fmt.Errorf("rejected: %s", a.Diagnostics[0].Message)
			case !refused:
				if diff := cmp.Diff(declarations(c.ExpectedWGSL), declarations(a.WGSL())); diff != "" {
					err = fmt.Errorf("(-want +got):\n%s", diff)
				}
			}
			judge.record(suite+"/"+c.Name, c.Files["./main.wgsl"], err)
			passed.add(err == nil)
		}
		t.Log(suite, passed)
	}
}

// declarations returns those of a text, and its directives, sorted and without
// spacing, comments or optional punctuation.
func declarations(text string) []string {
	var all, words []string
	depth := 0
	for _, lexeme := range syntax.ParseText(text, new(diag.List)).Lexemes {
		word := text[lexeme.Span.Start:lexeme.Span.End]
		if lexeme.Kind == syntax.LineComment || lexeme.Kind == syntax.BlockComment {
			continue
		}
		if n := len(words); n > 0 && words[n-1] == "," && (word == "}" || word == ")") {
			words = words[:n-1]
		}
		words = append(words, word)
		depth += strings.Count(word, "{") - strings.Count(word, "}")
		if depth == 0 && (word == ";" || word == "}") {
			all, words = append(all, strings.Join(words, " ")), nil
		}
	}
	slices.Sort(all)
	return all
}

// TestWESLKeepsVerdicts holds that plain WGSL means the same to Load as to Compile.
func TestWESLKeepsVerdicts(t *testing.T) {
	for _, family := range corpus.Verdicts(t) {
		cases := choose(family.Cases(t), 200, verdictID)
		errs := each(len(cases), func(i int) error {
			_, want := shader.Compile("main.wgsl", cases[i].WGSL)
			_, got := shader.Load(mapFS(map[string]string{"main.wgsl": cases[i].WGSL}), "main.wgsl", shader.LoadOptions{})
			if (got == nil) != (want == nil) {
				return fmt.Errorf("from Load: %w; but from Compile: %w", got, want)
			}
			return nil
		})
		judge := newJudge(t, "wesl")
		for i, c := range cases {
			judge.record(c.ID, c.WGSL, errs[i])
		}
	}
}

// TestWESLLinks loads the shaders of real applications under many conditions.
func TestWESLLinks(t *testing.T) {
	for _, name := range []string{"bevy", "voxel-engine"} {
		t.Run(name, func(t *testing.T) {
			base := corpus.WESLCodeBase(t, name)
			links := choose(base.Links, 150, func(l corpus.Link) string { return l.ID })
			written := make([][][]byte, len(links))
			errs := each(len(links), func(i int) (err error) {
				written[i], err = checkLink(&base, links[i])
				return err
			})
			var owners []int
			for i := range written {
				owners = append(owners, slices.Repeat([]int{i}, len(written[i]))...)
			}
			for m, err := range testenv.ValidateSPIRV(t, slices.Concat(written...), targets[0].flags...) {
				errs[owners[m]] = errors.Join(errs[owners[m]], err)
			}
			var valid, invalid score
			judge := newJudge(t, "wesl")
			for i, l := range links {
				judge.record(l.ID, strings.Join(l.Features, " "), errs[i])
				if l.Expect == "ok" {
					valid.add(errs[i] == nil)
				} else {
					invalid.add(errs[i] == nil)
				}
			}
			t.Logf("valid %v, with %d entry points; refused %v", valid, len(owners), invalid)
		})
	}
}

// checkLink returns the SPIR-V of each entry point of a link that should be valid.
func checkLink(base *corpus.CodeBase, l corpus.Link) ([][]byte, error) {
	pkg, root := l.File()
	o := shader.LoadOptions{Conditions: l.Conditions(), Constants: base.Constants, Packages: base.Packages, FlattenBlocks: true}
	if l.Relaxed {
		o.Packages = maps.Clone(o.Packages)
		o.Packages[pkg] = relaxed(o.Packages[pkg], root)
	}
	module, err := shader.Load(o.Packages[pkg], root, o)
	_, diagnosed := errors.AsType[shader.Diagnostics](err)
	switch {
	case l.Expect != "ok" && diagnosed:
		return nil, nil
	case l.Expect != "ok" && err == nil:
		return nil, fmt.Errorf("accepted, but the reference says: %s", l.Error)
	case err != nil:
		return nil, err
	}

	a, err := front.Analyze(o.Packages[pkg], root, link.Options(o))
	if err != nil {
		return nil, err
	}
	defer a.Release()
	plain, err := shader.Compile("linked.wgsl", a.WGSL())
	if err != nil {
		return nil, fmt.Errorf("the linked text is not valid: %w", err)
	}
	var want []string
	for _, e := range l.Entries {
		want = append(want, fmt.Sprint(e.Name, " ", e.Stage, " ", e.Bindings))
	}
	slices.Sort(want)
	var written [][]byte
	for _, m := range []*shader.Module{plain, module} {
		var got []string
		written = nil
		for _, e := range reflect.Of(m).EntryPoints {
			var bindings [][2]uint32
			for _, b := range e.Bindings {
				bindings = append(bindings, [2]uint32{b.Group, b.Binding})
			}
			got = append(got, fmt.Sprint(e.Name, " ", e.Stage, " ", bindings))
			stage, err := specializeSomehow(m, e)
			if err != nil {
				return nil, err
			}
			spirv, err := stage.SPIRV(targets[0].options)
			if err != nil {
				return nil, err
			}
			written = append(written, spirv)
		}
		slices.Sort(got)
		if diff := cmp.Diff(want, got); diff != "" {
			return nil, fmt.Errorf("entry points (-want +got):\n%s", diff)
		}
	}
	return written, nil
}

// relaxed returns a copy of a package whose file root turns derivative_uniformity off.
func relaxed(pkg fs.FS, root string) fs.FS {
	files := maps.Clone(pkg.(fstest.MapFS))
	text := string(files[root].Data)
	tree := syntax.ParseText(text, new(diag.List))
	at := tree.Files[0].ImportsEnd
	files[root] = &fstest.MapFile{Data: []byte(text[:at] + "diagnostic(off, derivative_uniformity);" + text[at:])}
	return files
}
