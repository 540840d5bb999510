// Package cover counts how often each statement of WGSL runs, and writes the counts
// as a profile that go tool cover reads.
//
// Statements are found in a file's text, not in its IR, which lacks dead code, what
// conditions turn off, and the imported functions that nothing calls. The IR says only
// where to count: before the first instruction that lies in a statement. So the compiler
// does nothing for coverage, and all variants of a file share its counters.
package cover

import (
	"sort"
	"sync"
	"sync/atomic"

	"github.com/glint/glint/internal/ir"
)

// A Profile holds the counts of one process. It is safe for concurrent use.
type Profile struct {
	path string

	// Start sets these, and no other code names the functions. So the linker leaves
	// those out of a program that measures no coverage.
	add   func(*ir.Module) Counters
	write func() error

	mu    sync.Mutex
	files map[fileKey]*file
}

type fileKey struct{ name, text string }

// A file is the statements of one source file, in order.
type file struct {
	statements []statement
	counts     []atomic.Uint64 // parallel to statements

	searched bool
	origin   origin // where the text is on disk; zero if nowhere
}

var current atomic.Pointer[Profile]

// Start makes the cpu devices that are opened from now on count into a new profile, and
// write it to path when they close. It returns the function that undoes this.
func Start(path string) (stop func()) {
	p := &Profile{path: path, files: map[fileKey]*file{}}
	p.add, p.write = p.addFiles, p.writeFile
	old := current.Swap(p)
	return func() { current.Store(old) }
}

// Current returns the profile that a device opened now should count into, or nil.
func Current() *Profile { return current.Load() }

// Counters says where in a module to count.
type Counters map[place]*atomic.Uint64

type place struct {
	function *ir.Function
	value    ir.Value
}

// Before returns the counter of the statement that starts with an instruction, or nil.
func (c Counters) Before(f *ir.Function, v ir.Value) *atomic.Uint64 { return c[place{f, v}] }

// Add puts the files of a module in the profile, and returns its counters. They are nil if p is.
func (p *Profile) Add(m *ir.Module) Counters {
	if p == nil {
		return nil
	}
	return p.add(m)
}

func (p *Profile) addFiles(m *ir.Module) Counters {
	p.mu.Lock()
	defer p.mu.Unlock()
	files := make([]*file, len(m.Source.Files))
	for i, f := range m.Source.Files {
		key := fileKey{f.Name, m.Source.Slice(f.Span)}
		if p.files[key] == nil {
			statements := findStatements(key.text)
			p.files[key] = &file{statements: statements, counts: make([]atomic.Uint64, len(statements))}
		}
		files[i] = p.files[key]
	}

	counters := Counters{}
	for _, fn := range m.Functions {
		index := m.Source.FileIndex(fn.Span.Start)
		files[index].place(counters, fn, m.Source.Files[index].Span.Start)
	}
	return counters
}

// place adds the counters of a function, whose file starts at base in its module's source.
func (f *file) place(counters Counters, fn *ir.Function, base uint32) {
	placed := map[int]bool{}
	for v := range ir.Value(len(fn.Insts)) {
		offset := fn.Insts[v].Span.Start - base
		i := sort.Search(len(f.statements), func(i int) bool { return f.statements[i].span.End > offset })
		if i == len(f.statements) || placed[i] {
			continue
		}
		// A function that glint has added may borrow the spans of the user's.
		if s := &f.statements[i]; s.from <= offset && s.function == fn.Span.Start-base {
			placed[i] = true
			s.mayBeEmpty = false
			counters[place{fn, v}] = &f.counts[i]
		}
	}
}
