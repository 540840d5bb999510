// Package reflect describes the interface of a compiled shader: its entry
// points, bindings, overrides and the memory layouts of its types, and the bind
// group layouts that follow from them.
//
// Everything comes from the compiler's own representation of the module. Each
// call returns fresh values, which the caller may keep or change.
package reflect

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/few"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader"
)

// A Module describes a whole shader module. Bindings are sorted by group and
// binding; the other lists are in source order.
type Module struct {
	EntryPoints []EntryPoint
	Bindings    []Binding // every declared resource, used or not
	Overrides   []Override
	Structs     []*Type
	Aliases     []Alias
	Constants   []Constant // those of scalar type
}

// A Binding is a buffer, texture or sampler variable.
type Binding struct {
	Name           string
	Group, Binding uint32
	MinSize        uint64 // the least size of a buffer bound here, in bytes
	Type           *Type
	// Layout is the entry that WebGPU's default layout gives the variable. In
	// Module.Bindings, it serves every entry point that uses the variable.
	Layout gpu.BindGroupLayoutEntry
}

// An Override is a constant that is given its value when a pipeline is made.
type Override struct {
	Name  string
	Type  *Type
	ID    uint16 // from @id if HasID, and else allocated
	HasID bool
	// Required reports that the declaration has no initializer.
	Required bool
	// Default is the value of the initializer, with true as 1. HasDefault is false
	// if there is none, if it depends on other overrides, or if it is an integer of
	// more than 53 bits, which Default would round.
	Default    float64
	HasDefault bool
}

// An Alias is another name for a type.
type Alias struct {
	Name string
	Type *Type
}

// A Constant is a module-scope const declaration.
type Constant struct {
	Name string
	Type *Type // nil for an abstract number
	// Literal is the exact value in a form that WGSL and Go both read, such as
	// "64", "-1.5" or "true".
	Literal string
}

// Of describes a module. Overrides have no values yet, so a workgroup dimension,
// count or size that depends on one is 0. A nil module has nothing in it.
func Of(m *shader.Module) *Module {
	if m == nil || (*ir.Handle)(m).Module() == nil {
		return new(Module)
	}
	module := (*ir.Handle)(m).Module()
	d := describer{module: module}
	r := new(Module)

	uses := make([]usage, len(module.Globals))
	condensed := condense(module)
	for _, e := range inSourceOrder(module.EntryPoints, func(e *ir.EntryPoint) ir.Span { return module.Functions[e.Function].Span }) {
		reach := condensed.Reach(e)
		r.EntryPoints = append(r.EntryPoints, d.entryPoint(e, &reach))
		for _, g := range reach.Globals {
			uses[g].stages |= e.Stage
		}
		for _, s := range reach.Samples {
			uses[s.Texture.Index].sampled = true
		}
	}
	for i := range module.Globals {
		if g := &module.Globals[i]; g.IsResource() {
			r.Bindings = append(r.Bindings, d.binding(g, uses[i]))
		}
	}
	sortBindings(r.Bindings)
	for _, o := range inSourceOrder(module.Overrides, func(o *ir.Override) ir.Span { return o.Span }) {
		r.Overrides = append(r.Overrides, d.override(o))
	}
	for _, s := range inSourceOrder(module.Structs, spanOfNamed) {
		r.Structs = append(r.Structs, d.typ(s.Type))
	}
	for _, a := range inSourceOrder(module.Aliases, spanOfNamed) {
		r.Aliases = append(r.Aliases, Alias{a.Name, d.typ(a.Type)})
	}
	for _, c := range inSourceOrder(module.Constants, func(c *ir.Constant) ir.Span { return c.Span }) {
		if c.Value.Type.Kind == ir.KindScalar {
			r.Constants = append(r.Constants, d.constant(c))
		}
	}
	return r
}

// OfStage describes the entry point of a stage, with its overrides applied.
// A nil stage gives the zero EntryPoint.
func OfStage(s *shader.Stage) EntryPoint {
	if s == nil || (*ir.StageHandle)(s).Stage() == nil {
		return EntryPoint{}
	}
	stage := (*ir.StageHandle)(s).Stage()
	d := describer{module: stage.Module, stage: stage}
	return d.entryPoint(stage.Entry, &stage.Reach)
}

// A describer makes the description of one module or stage.
type describer struct {
	module *ir.Module
	stage  *ir.Stage // nil while overrides have no values
	types  map[*ir.Type]*Type
}

func spanOfNamed(n *ir.Named) ir.Span { return n.Span }

func inSourceOrder[T any](decls []T, span func(*T) ir.Span) []*T {
	sorted := make([]*T, len(decls))
	for i := range decls {
		sorted[i] = &decls[i]
	}
	slices.SortFunc(sorted, func(a, b *T) int { return cmp.Compare(span(a).Start, span(b).Start) })
	return sorted
}

func sortBindings(bindings []Binding) {
	few.Sort(bindings, func(a, b Binding) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Binding, b.Binding))
	})
}

func (d *describer) override(o *ir.Override) Override {
	r := Override{Name: o.Name, Type: d.typ(o.Type), ID: o.ID, HasID: o.HasID, Required: o.Init == ir.NoValue}
	if !r.Required {
		if c := d.module.Init.Const(o.Init); c.Valid() && (c.Type.Scalar.IsFloat() || math.Abs(c.Number()) < 1<<53) {
			r.Default = c.Number()
			r.HasDefault = true
		}
	}
	return r
}

func (d *describer) constant(c *ir.Constant) Constant {
	r := Constant{Name: c.Name, Literal: strconv.FormatBool(c.Value.Bool())}
	if c.Value.Type != ir.Bool {
		r.Literal = c.Value.Digits()
	}
	if !c.Value.Type.Is(ir.Abstract) {
		r.Type = d.typ(c.Value.Type)
	}
	return r
}
