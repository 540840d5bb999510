package hidden

import (
	"slices"

	"github.com/glint/glint/internal/ir"
)

// A deriver makes the module of one stage. That is the stage's own until the
// first variable is declared, and from then on a copy with one entry point.
type deriver struct {
	stage  *ir.Stage
	module *ir.Module
}

func (d *deriver) entry() *ir.EntryPoint { return &d.module.EntryPoints[0] }

// types returns the table in which to make new types.
func (d *deriver) types() *ir.Types {
	if d.module == d.stage.Module {
		m := *d.module
		m.Types = *d.module.Types.Fork()
		m.Globals = slices.Clone(m.Globals)
		m.Functions = slices.Clone(m.Functions)
		m.EntryPoints = []ir.EntryPoint{*d.stage.Entry}
		d.module = &m
	}
	return &d.module.Types
}

// declare adds a read-only variable, whose type came from types, and returns its
// index. The name starts with two underscores, so no source can have declared it.
func (d *deriver) declare(name string, b Binding, space ir.Space, t *ir.Type) uint32 {
	m := d.module
	index := uint32(len(m.Globals))
	m.Globals = append(m.Globals, ir.Global{
		Name: name, Type: t, Space: space, Access: ir.Read, Init: ir.NoValue,
		Group: b.Group, Binding: b.Binding, Hidden: b.Role,
	})
	entry := *m.Functions[d.entry().Function]
	entry.Uses = append(slices.Clip(entry.Uses), ir.Use{Kind: ir.UseGlobal, Index: index})
	m.Functions[d.entry().Function] = &entry
	return index
}

// A builder emits instructions into a function of the derived module.
type builder struct {
	*deriver
	out  *ir.Function
	span ir.Span // of all that is emitted now
}

//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (b *builder) emit(op ir.Op, t *ir.Type, aux uint32, args ...ir.Value) ir.Value {
	return b.out.Emit(op, t, aux, b.span, args...)
}

func (b *builder) u32(n uint32) ir.Value { return b.emit(ir.OpConst, ir.U32, n) }

// param adds a parameter. It must come before any other instruction.
func (b *builder) param(p ir.Param) ir.Value {
	b.out.Params = append(b.out.Params, p)
	return b.out.Emit(ir.OpParam, p.Type, uint32(len(b.out.Params)-1), p.Span)
}

func (b *builder) global(index uint32) ir.Value {
	g := &b.module.Globals[index]
	return b.emit(ir.OpGlobal, b.types().Pointer(g.Space, g.Type, g.Access), index)
}

// pointerLike returns the type of a pointer to a t in the same variable as p.
func (b *builder) pointerLike(p ir.Value, t *ir.Type) *ir.Type {
	pointer := b.out.Type(p)
	return b.types().Pointer(pointer.Space, t, pointer.Access)
}

// A copier builds a function from another, one instruction at a time.
type copier struct {
	builder
	in    *ir.Function
	moved []ir.Value // where each value of in is in out
}

// copy replaces a function of the module by one that has only its parameters so far.
func (d *deriver) copy(index uint32) copier {
	in := d.module.Functions[index]
	out := *in
	out.Params = nil
	out.Body = ir.Body{Consts: slices.Clip(in.Consts), Names: slices.Clip(in.Names), Cases: in.Cases}
	d.module.Functions[index] = &out

	c := copier{builder: builder{deriver: d, out: &out}, in: in, moved: make([]ir.Value, len(in.Insts))}
	for i, p := range in.Params {
		c.moved[i] = c.param(p)
	}
	return c
}

// finish copies all that follows the parameters. rewrite takes an instruction of
// the original and its operands in the copy, and returns its value there.
func (c *copier) finish(rewrite func(v ir.Value, args []ir.Value) ir.Value) {
	var args []ir.Value
	for v := ir.Value(len(c.in.Params)); int(v) < len(c.in.Insts); v++ {
		args = args[:0]
		for _, arg := range c.in.Args(v) {
			args = append(args, c.moved[arg])
		}
		c.span = c.in.Insts[v].Span
		c.moved[v] = rewrite(v, args)
	}
}

// keep emits the instruction v of the original with new operands.
func (c *copier) keep(v ir.Value, args []ir.Value) ir.Value {
	in := &c.in.Insts[v]
	return c.emit(in.Op, in.Type, in.Aux, args...)
}
