package corpus

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
)

// A WESLCase is a case of one of WESL's test suites. Each suite uses some of the fields.
type WESLCase struct {
	Name         string
	Files        map[string]string `json:"weslSrc"` // by path; the root is "./main.wgsl"
	ExpectedWGSL string

	Src   string // of an import statement, which must not parse if Fails is set
	Fails bool

	Code   string // of a file, which must be refused if Expect is "fail"
	Expect string
}

// WESLSuite reads a file of wesl/suite, such as "importCases".
func WESLSuite(t testing.TB, name string) []WESLCase {
	t.Helper()
	return families[[]WESLCase](t, "wesl/suite/"+name+".json")[0].Cases(t)[0]
}

// WESLNotes tells which cases of the suites are special, by their names.
type WESLNotes struct {
	InvalidWGSL map[string]string // the expected text is not valid, with Tint's reason
}

// WESLSuiteNotes reads the notes on the suites.
func WESLSuiteNotes(t testing.TB) WESLNotes {
	t.Helper()
	return families[WESLNotes](t, "wesl/suite/notes.json")[0].Cases(t)[0]
}

// A CodeBase is the WESL of a real application, and links of it.
type CodeBase struct {
	Packages  map[string]fs.FS
	Constants map[string]float64
	Links     []Link
}

// A Link is a root with conditions, and what the reference linker and Tint make of it.
type Link struct {
	ID           string
	Root         string // a module path, which starts with a package's name
	Features     []string
	Expect       string // "ok", or else how it is refused
	Error        string
	Relaxed      bool // it is valid only without the rule derivative_uniformity
	Declarations []string
	Entries      []struct {
		Name, Stage string
		Bindings    [][2]uint32 // sorted pairs of a group and a binding
	}
}

// File returns the package of the link's root, and its path there.
func (l Link) File() (pkg, path string) {
	pkg, module, _ := strings.Cut(l.Root, "::")
	return pkg, strings.ReplaceAll(module, "::", "/") + ".wesl"
}

// Conditions returns the features as a set.
func (l Link) Conditions() map[string]bool {
	on := map[string]bool{}
	for _, feature := range l.Features {
		on[feature] = true
	}
	return on
}

// WESLCodeBase reads "bevy" or "voxel-engine".
func WESLCodeBase(t testing.TB, name string) CodeBase {
	t.Helper()
	dir := "wesl/" + name + "/"
	base := CodeBase{Packages: map[string]fs.FS{}, Links: families[Link](t, dir+"links.jsonl.gz")[0].Cases(t)}
	for _, f := range families[struct{ Package, Path, WESL string }](t, dir+"files.jsonl.gz")[0].Cases(t) {
		if base.Packages[f.Package] == nil {
			base.Packages[f.Package] = fstest.MapFS{}
		}
		base.Packages[f.Package].(fstest.MapFS)[f.Path] = &fstest.MapFile{Data: []byte(f.WESL)}
	}
	if name == "bevy" {
		base.Constants = families[map[string]float64](t, dir+"constants.json")[0].Cases(t)[0]
	}
	return base
}
