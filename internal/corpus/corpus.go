// Package corpus reads the outside conformance data for tests and benchmarks.
//
// The data is not part of the repository. It lies in the folder that
// GLINT_CONFORMANCE names, or else in ../shared/conformance beside the
// checkout. Without it, every reader ends the test through [testenv.Missing].
package corpus

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glint/glint/internal/testenv"
)

// Dir returns the folder of the conformance data.
func Dir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("GLINT_CONFORMANCE")
	if dir == "" {
		dir = filepath.Join(moduleRoot(), "..", "shared", "conformance")
	}
	if _, err := os.Stat(dir); err != nil {
		testenv.Missing(t, "no conformance data at %s: set GLINT_CONFORMANCE to its folder", dir)
	}
	return dir
}

// moduleRoot finds go.mod above the working directory, which under go test is
// the folder of the package.
func moduleRoot() string {
	dir, _ := os.Getwd() // on failure the search starts at "."
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || dir == filepath.Dir(dir) {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}

// A Family is one file of cases. It is read only on demand, so that a test
// narrowed to one family does not pay for the others.
type Family[Case any] struct {
	Name string // such as "validation/decl"
	path string
}

// families lists the files that match the patterns, which are relative to Dir.
func families[Case any](t testing.TB, patterns ...string) []Family[Case] {
	t.Helper()
	dir := Dir(t)
	var list []Family[Case]
	for _, pattern := range patterns {
		paths, err := fs.Glob(os.DirFS(dir), pattern)
		if err != nil || len(paths) == 0 {
			t.Fatalf("%s holds no %s (%v)", dir, pattern, err)
		}
		for _, path := range paths {
			name, _, _ := strings.Cut(path, ".")
			list = append(list, Family[Case]{name, filepath.Join(dir, path)})
		}
	}
	return list
}

// Cases reads the family's file: JSON values one after another, gzipped or not.
func (f Family[Case]) Cases(t testing.TB) []Case {
	t.Helper()
	file, err := os.Open(f.path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var r io.Reader = file
	if filepath.Ext(f.path) == ".gz" {
		if r, err = gzip.NewReader(file); err != nil {
			t.Fatalf("%s: %v", f.path, err)
		}
	}
	var cases []Case
	for decoder := json.NewDecoder(r); ; {
		var c Case
		if err := decoder.Decode(&c); errors.Is(err, io.EOF) {
			return cases
		} else if err != nil {
			t.Fatalf("%s: case %d: %v", f.path, len(cases)+1, err)
		}
		cases = append(cases, c)
	}
}
