// Package front runs the stages of the compiler's front end, which are its
// subpackages, and takes source text to IR:
//
//	syntax → bind or link → order → check → uniformity → lower
//
// [Compile] and [Load] serve package shader, and keep nothing but the module.
// [Analyze] serves tools, and keeps all that the stages have learnt.
package front

import (
	"io/fs"
	"sync"

	"github.com/glint/glint/internal/front/bind"
	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/internal/front/lower"
	"github.com/glint/glint/internal/front/order"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/front/uniformity"
	"github.com/glint/glint/internal/ir"
)

// A Result is the outcome of a compilation.
type Result struct {
	Source *ir.Source
	Module *ir.Module // nil if there is an error
	Found  diag.List  // in the order of discovery
}

// Compile compiles the files of src as one module of plain WGSL.
func Compile(src *ir.Source) Result {
	s := idle.Get().(*stages)
	s.found.Reset()
	r := Result{Source: src}
	if tree, ok := s.parser.Parse(src, &s.found); ok {
		s.binder.Module(tree, &s.found)
		r.Module = s.translate(tree)
	}
	r.Found = s.found
	s.release(src)
	return r
}

// Load links and compiles the WESL file root. The error is that of link.Linker.Link.
func Load(fsys fs.FS, root string, o link.Options) (Result, error) {
	s := idle.Get().(*stages)
	s.found.Reset()
	tree, ok, err := s.linker.Link(&s.parser, &s.binder, fsys, root, o, &s.found)
	if err != nil {
		return Result{}, err
	}
	r := Result{Source: tree.Source}
	if ok {
		r.Module = s.translate(tree)
	}
	r.Found = s.found
	s.release(r.Source)
	return r, nil
}

// stages holds the scratch memory of every stage, for one compilation at a time.
type stages struct {
	parser     syntax.Parser
	binder     bind.Binder
	linker     link.Linker
	order      order.Order
	checker    check.Checker
	uniformity uniformity.Analyzer
	lowerer    lower.Lowerer
	found      diag.List
	largest    int // the size of the largest source so far, which its memory is fit for
}

var idle = sync.Pool{New: func() any { return new(stages) }}

// translate takes a tree whose names are bound to IR. It returns nil if there is an error.
func (s *stages) translate(tree *syntax.Tree) *ir.Module {
	s.order.Sort(tree, &s.found)
	info := s.checker.Check(tree, &s.order, &s.found)
	if s.found.Errors() > 0 {
		return nil
	}
	s.uniformity.Analyze(tree, &s.order, info, &s.found)
	if s.found.Errors() > 0 {
		return nil
	}
	m := s.lowerer.Lower(tree, &s.order, info, &s.found)
	if s.found.Errors() > 0 {
		return nil
	}
	return m
}

// release offers the memory to the next compilation, after that of src. The
// collector empties an idle pool, but a steady run of small shaders would keep the
// memory of one huge one for good, and with it pieces that point into its source.
func (s *stages) release(src *ir.Source) {
	const modest = 1 << 20
	size := len(src.Text)
	s.largest = max(s.largest, size)
	if s.largest <= max(modest, 8*size) {
		idle.Put(s)
	}
}
