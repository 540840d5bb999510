package cover

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/glint/glint/internal/ir"
)

// Write replaces the profile's file with the counts so far. It does nothing if p is nil.
// A source that is not on disk is left out, because go tool cover would fail to open it.
func (p *Profile) Write() error {
	if p == nil {
		return nil
	}
	return p.write()
}

func (p *Profile) writeFile() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	// One file may have been compiled under several names.
	counts := map[block]uint64{}
	for key, f := range p.files {
		if !f.searched {
			f.searched = true
			f.origin = findOrigin(key)
		}
		if f.origin.path == "" {
			continue
		}
		for i, s := range f.statements {
			if !s.mayBeEmpty {
				counts[block{f.origin.path, f.origin.position(s.span.Start), f.origin.position(s.span.End)}] += f.counts[i].Load()
			}
		}
	}

	text := []byte("mode: count\n")
	for _, b := range slices.SortedFunc(maps.Keys(counts), compareBlocks) {
		text = fmt.Appendf(text, "%s:%d.%d,%d.%d 1 %d\n", b.path, b.start.line, b.start.column, b.end.line, b.end.column, counts[b])
	}
	if err := os.WriteFile(p.path, text, 0o666); err != nil {
		return fmt.Errorf("writing the coverage of shaders: %w", err)
	}
	return nil
}

// A block is a statement as a profile names it.
type block struct {
	path       string
	start, end position
}

// A position counts as Go does: only a line feed ends a line, and a column is a byte.
type position struct{ line, column int }

func compareBlocks(a, b block) int {
	return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.start.line, b.start.line), cmp.Compare(a.start.column, b.start.column))
}

// An origin is the place of a source's text in a file on disk.
type origin struct {
	path       string // absolute, since go tool cover takes any other for a Go package's
	offset     int
	lineStarts []int
}

func (o *origin) position(offset uint32) position {
	at := o.offset + int(offset)
	line, _ := slices.BinarySearch(o.lineStarts, at+1)
	return position{line, at - o.lineStarts[line-1] + 1}
}

// findOrigin looks for a source on disk. Its name is whatever the caller gave, often that
// in an embedded file system, so it is the text that decides.
func findOrigin(source fileKey) origin {
	for _, path := range candidates(source.name) {
		content, err := os.ReadFile(path)
		offset := bytes.Index(content, []byte(source.text))
		if err != nil || offset < 0 {
			continue
		}
		isWhole := string(bytes.TrimPrefix(content, []byte(ir.ByteOrderMark))) == source.text
		absolute, err := filepath.Abs(path)
		if err != nil || !isWhole && filepath.Ext(path) != ".go" {
			continue
		}
		o := origin{path: absolute, offset: offset, lineStarts: []int{0}}
		for line := range bytes.Lines(content) {
			o.lineStarts = append(o.lineStarts, o.lineStarts[len(o.lineStarts)-1]+len(line))
		}
		return o
	}
	return origin{}
}

// candidates returns the files that may hold a source, the likeliest first: the one of its
// name, its namesakes in the Go module, and the Go files of the package under test.
func candidates(name string) []string {
	paths := []string{name}
	// A folder that cannot be read holds no candidates.
	_ = filepath.WalkDir(moduleRoot(), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.Name() == filepath.Base(name):
			paths = append(paths, path)
		}
		return nil
	})
	// Of equal files, that under the working directory is the test's own.
	here, _ := os.Getwd()
	var near, far []string
	for _, path := range paths[1:] {
		if strings.HasPrefix(path, here+string(filepath.Separator)) {
			near = append(near, path)
		} else {
			far = append(far, path)
		}
	}
	goFiles, _ := filepath.Glob("*.go") // The pattern is valid.
	return slices.Concat(paths[:1], near, far, goFiles)
}

// moduleRoot returns the nearest folder that has a go.mod, or else the working directory.
func moduleRoot() string {
	here, _ := os.Getwd() // Without one, nothing is found.
	for dir := here; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return here
}
