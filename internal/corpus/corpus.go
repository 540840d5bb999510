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
	"fmt"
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
	read func(io.Reader) ([]Case, error)
}

// families lists the files that match the patterns, which are relative to Dir.
// Each holds one JSON value for each case.
func families[Case any](t testing.TB, patterns ...string) []Family[Case] {
	t.Helper()
	return familiesOf(t, readJSON[Case], patterns...)
}

// familiesOf is families for files of any format.
func familiesOf[Case any](t testing.TB, read func(io.Reader) ([]Case, error), patterns ...string) []Family[Case] {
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
			list = append(list, Family[Case]{name, filepath.Join(dir, path), read})
		}
	}
	return list
}

// Cases reads the family's file, gzipped or not.
func (f Family[Case]) Cases(t testing.TB) []Case {
	t.Helper()
	file, err := os.Open(f.path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var r io.Reader = file
	if filepath.Ext(f.path) == ".gz" {
		r, err = gzip.NewReader(file)
		if err != nil {
			t.Fatalf("%s: %v", f.path, err)
		}
	}
	cases, err := f.read(r)
	if err != nil {
		t.Fatalf("%s: %v", f.path, err)
	}
	return cases
}

// readJSON reads JSON values that follow one another.
func readJSON[T any](r io.Reader) ([]T, error) {
	var values []T
	decoder := json.NewDecoder(r)
	for {
		var v T
		err := decoder.Decode(&v)
		if errors.Is(err, io.EOF) {
			return values, nil
		}
		if err != nil {
			return nil, fmt.Errorf("value %d: %w", len(values)+1, err)
		}
		values = append(values, v)
	}
}
