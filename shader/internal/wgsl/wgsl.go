// Package wgsl writes a stage as WGSL for another compiler to read: one entry
// point, overrides applied, and only the code that it reaches.
//
// The text means what the stage means even where that compiler is less strict
// than glint. Operands are evaluated in order, a runtime expression never
// becomes a const-expression, and a store past the end of a storage buffer is
// dropped. It uses a language extension only where a binding's type needs one,
// and otherwise stays within what naga accepts. Bindings, structures, members
// and the entry point keep their names unless that would hide a predeclared name.
package wgsl

import (
	"slices"
	"strings"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
)

// Write returns the stage as WGSL. Directives come first, each on a line of its own.
func Write(stage *ir.Stage) string {
	// Past the pass's size limit the pointer parameters stay, which is still valid WGSL.
	if plain, err := pass.SpecializePointers(stage); err == nil {
		stage = plain
	}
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
	stage *ir.Stage
	findings
	again bool // a structure was replaced after its first use

	derivesInputs bool // see isDerived

	names
	globals, functions []string // names, by index
	structs            map[*ir.Type]string
	aligned            map[*ir.Type]bool     // the structures that were written with an @align
	typeNames          []string              // by ID
	tables             map[string]string     // names, by text
	scratch            [ir.NumScalars]string // names of workgroup variables; see uniformAtomic
	tableOf            map[tableKey]string

	mentioned []bool          // by global
	sampled   map[handle]bool // the textures that the text samples
	called    []bool          // by function
	enables   ir.Extensions
	requires  []string
	ops       ir.OpSet

	structText, tableText, scratchText strings.Builder
}

func newWriter(stage *ir.Stage, known findings) *writer {
	w := &writer{
		stage: stage, findings: known,
		names:     names{avoid: known.words, taken: map[string]bool{}, suffix: map[string]int{}},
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
	w.derivesInputs = slices.ContainsFunc(stage.Function().Inputs(), w.isDerived)
	w.nameModule()
	return w
}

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
	for _, section := range []string{w.directives(), w.structText.String(), w.tableText.String(), globals.String() + w.scratchText.String(), functions.String()} {
		if section = strings.TrimPrefix(section, "\n"); section != "" {
			text.WriteString("\n" + section)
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
	for _, name := range w.enables.Names() {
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
	return text.String()
}

func (w *writer) require(extension string) {
	if !slices.Contains(w.requires, extension) {
		w.requires = append(w.requires, extension)
	}
}
