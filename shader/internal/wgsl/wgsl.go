// Package wgsl writes a stage as WGSL for another compiler to read: one entry
// point, overrides applied, and only the code that it reaches.
//
// It first runs package pass, which supplies what such a compiler may lack or do
// otherwise than glint. What is left is spelling, by two rules: operands are
// evaluated in their order, and a runtime expression never becomes a
// const-expression. Bindings, structures, members and the entry point keep their
// names unless that would hide a predeclared name. dialect.go has the exceptions
// for a stage that is meant for naga alone.
package wgsl

import (
	"slices"
	"strings"
	"sync"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
)

var runners = sync.Pool{New: func() any { return new(pass.Runner) }}

// Write returns the stage as WGSL. Directives come first, each on a line of its own.
func Write(stage *ir.Stage) string {
	passes := runners.Get().(*pass.Runner)
	defer runners.Put(passes)
	stage = passes.ForWGSL(stage)
	// Which names to avoid, and which predeclared structures to replace, shows only
	// while writing. In the rare case that it matters, write again with that known.
	known := findings{words: map[string]bool{}, replaced: map[*ir.Type]bool{}}
	for {
		w := newWriter(stage, known)
		if text := w.module(); !w.again && !w.hidesWord() {
			return text
		}
	}
}

// findings only grow, from one attempt to the next.
type findings struct {
	words    map[string]bool   // the predeclared names that the text uses
	replaced map[*ir.Type]bool // the predeclared structures that it has to name
}

// A writer holds one attempt at writing a stage.
type writer struct {
	stage   *ir.Stage
	dialect dialect
	findings
	again bool // a structure was replaced after its first use

	names
	globals, functions []string // names, by index
	structs            map[*ir.Type]string
	aligned            map[*ir.Type]bool // the structures that were written with an @align
	typeNames          []string          // by ID
	tables             map[string]string // names, by text
	tableOf            map[tableKey]string

	// What the text so far uses.
	mentioned []bool          // by global
	sampled   map[handle]bool // the textures that the text samples
	called    []bool          // by function
	enables   ir.Extensions
	requires  []string
	ops       ir.OpSet

	structText, tableText strings.Builder

	spareExprs []expr // the memory of function.exprs, for one function after another
}

func newWriter(stage *ir.Stage, known findings) *writer {
	dialect := dialectOf(stage.Consumer)
	w := &writer{
		stage: stage, dialect: dialect, findings: known,
		names:     names{mark: dialect.mark, avoid: known.words, taken: map[string]bool{}, suffix: map[string]int{}},
		globals:   make([]string, len(stage.Globals)),
		functions: make([]string, len(stage.Functions)),
		structs:   map[*ir.Type]string{},
		aligned:   map[*ir.Type]bool{},
		typeNames: make([]string, stage.Types.Len()),
		tables:    map[string]string{},
		tableOf:   map[tableKey]string{},
		mentioned: make([]bool, len(stage.Globals)),
		sampled:   map[handle]bool{},
		called:    make([]bool, len(stage.Functions)),
	}
	w.nameModule()
	return w
}

// module writes the functions first, since they show what else the text needs.
func (w *writer) module() string {
	reach := &w.stage.Reach
	// Static use includes dead code, which is gone. Functions that only it calls are left out.
	w.called[w.stage.Entry.Function] = true
	for _, i := range slices.Backward(reach.Functions) {
		if w.called[i] {
			w.markCalls(w.stage.Functions[i])
		}
	}
	var functions, globals strings.Builder
	for _, i := range reach.Functions {
		if w.called[i] {
			functions.WriteString("\n" + w.function(i))
		}
	}
	for _, i := range reach.Globals {
		if w.mentioned[i] {
			globals.WriteString(w.global(i))
		}
	}
	var text strings.Builder
	for _, section := range []string{w.directives(), w.structText.String(), w.tableText.String(), globals.String(), functions.String()} {
		if section != "" { // Each is a blank line from the last.
			text.WriteString("\n" + strings.TrimPrefix(section, "\n"))
		}
	}
	return text.String()[1:]
}

func (w *writer) markCalls(f *ir.Function) {
	for i := range f.Insts {
		if in := &f.Insts[i]; in.Op == ir.OpCall {
			w.called[in.Aux] = true
		}
	}
}

var (
	subgroupOps   = ir.OpsWhere(ir.Op.IsSubgroup)
	derivativeOps = ir.OpsWhere(ir.Op.TakesDerivatives)
)

func (w *writer) directives() string {
	var text strings.Builder
	if w.ops.Meets(subgroupOps) {
		w.enables |= ir.EnableSubgroups
	}
	w.enables |= w.stage.Module.Enables & ir.EnableStrictFloat // which no one use shows
	for _, name := range (w.enables &^ w.dialect.implied).Names() {
		text.WriteString("enable " + name + ";\n")
	}
	for _, name := range w.requires {
		text.WriteString("requires " + name + ";\n")
	}
	// The spans of diagnostic filters are not kept, so a rule that the source relaxes
	// anywhere is off throughout. Other code has no directive, as older compilers need.
	relaxed := w.stage.Module.Relaxed
	if relaxed&ir.DerivativeUniformity != 0 && w.ops.Meets(derivativeOps) {
		text.WriteString("diagnostic(off, derivative_uniformity);\n")
	}
	if relaxed&ir.SubgroupUniformity != 0 && w.ops.Meets(subgroupOps) {
		text.WriteString("diagnostic(off, subgroup_uniformity);\n")
	}
	if relaxed&ir.TileUniformity != 0 && w.enables&ir.EnableSubgroupMatrix != 0 {
		text.WriteString("diagnostic(off, chromium.subgroup_matrix_uniformity);\n")
	}
	return text.String()
}

func (w *writer) require(extension string) {
	if !slices.Contains(w.requires, extension) {
		w.requires = append(w.requires, extension)
	}
}
