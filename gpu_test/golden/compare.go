package golden

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glint/glint/internal/cover"
)

func init() {
	if testing.Testing() && flag.Lookup("update") == nil {
		flag.Bool("update", false, "rewrite the golden files under testdata")
	}
	if testing.Testing() {
		flag.Func("shadercover", "write a coverage profile of the WGSL that runs on the cpu driver to `file`", func(path string) error {
			path, err := filepath.Abs(path) // A test may change the working directory.
			if err != nil {
				return err
			}
			cover.Start(path)
			return cover.Current().Write() // so that an earlier run's counts do not stay
		})
	}
}

// An Option loosens a comparison, which is otherwise exact.
type Option func(*limits)

type limits struct {
	tolerance float64
	ulp       uint64
	outliers  float64
}

// Tolerance accepts a number, or a channel of a pixel on a scale of 0 to 255, that
// differs from the golden by at most d.
func Tolerance(d float64) Option { return func(l *limits) { l.tolerance = d } }

// ULP accepts a floating point number that is at most n steps of its type away from
// the golden. With [Tolerance], to meet either is enough.
func ULP(n uint64) Option { return func(l *limits) { l.ulp = n } }

// Outliers lets a share, from 0 to 1, of the pixels or numbers differ by any amount:
// those on the edges of triangles, say. A NaN is never one of them.
func Outliers(share float64) Option { return func(l *limits) { l.outliers = share } }

// A tally counts the elements of a comparison that differ, and lists the first few.
type tally struct {
	limits
	differing int
	listing   strings.Builder
}

const maxListed = 10

// newTally returns nil, and fails the test, if an option is out of its range.
func newTally(t testing.TB, options []Option) *tally {
	t.Helper()
	c := new(tally)
	for _, o := range options {
		o(&c.limits)
	}
	switch {
	case math.IsNaN(c.tolerance) || c.tolerance < 0:
		t.Errorf("golden.Tolerance(%v): want 0 or more", c.tolerance)
	case math.IsNaN(c.outliers) || c.outliers < 0 || c.outliers > 1:
		t.Errorf("golden.Outliers(%v): want a share from 0 to 1, such as 0.02 for 2%%", c.outliers)
	default:
		return c
	}
	return nil
}

func (c *tally) add(describe func() string) {
	c.differing++
	if c.differing <= maxListed {
		c.listing.WriteString("\n  " + describe())
	}
}

// failure returns the differences, or "" if there are few enough out of total.
func (c *tally) failure(total int, things string) string {
	allowed := int(c.outliers*float64(total) + 1e-6) // 0.29 * 100 falls just short of 29
	if c.differing <= allowed {
		return ""
	}
	text := fmt.Sprintf("%d of %d %s differ, and %d may:%s", c.differing, total, things, allowed, &c.listing)
	if c.differing > maxListed {
		text += "\n  ..."
	}
	return text
}

// goldenFile returns the path of a golden and its content, which it first takes from
// encode if this test is to update it. If it reports false it has failed the test.
func goldenFile(t testing.TB, name string, encode func() ([]byte, error)) (path string, content []byte, ok bool) {
	t.Helper()
	path = filepath.Join("testdata", filepath.FromSlash(name))
	if !filepath.IsLocal(filepath.FromSlash(name)) {
		t.Errorf("golden %q is not a path inside testdata", name)
		return path, nil, false
	}
	update := flag.Lookup("update")
	under := enclosing(t)
	if update != nil && update.Value.String() == "true" && !under.follows {
		content, err := encode()
		if err == nil {
			err = writeFile(path, content)
		}
		if err != nil {
			t.Errorf("updating %s: %v", path, err)
			return path, nil, false
		}
		t.Logf("wrote %s from %s", path, cmp.Or(under.adapter, "this test's own results"))
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		test, _, _ := strings.Cut(t.Name(), "/")
		t.Errorf("%s does not exist; make it with\n  go test -run '^%s$' -update\nand check it before you commit it", path, test)
	} else if err != nil {
		t.Error(err)
	}
	return path, content, err == nil
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o666)
}
