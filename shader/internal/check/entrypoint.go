package check

import (
	"fmt"
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader/internal/syntax"
)

var stageAttrs = [...]gpu.ShaderStage{
	syntax.SymVertex: gpu.StageVertex, syntax.SymFragment: gpu.StageFragment, syntax.SymCompute: gpu.StageCompute,
	syntax.SymSubgroupSize: 0,
}

// entryPoint checks the attributes that make a function an entry point, and
// returns its stage, or 0 if it is none.
func (c *Checker) entryPoint(attrs *attrs, f *ir.Function, index uint32) gpu.ShaderStage {
	var stage gpu.ShaderStage
	for _, attr := range attrs.list {
		switch s := stageAttrs[attr.Name]; {
		case s == 0:
		case stage != 0:
			c.errs.Errorf(attr.Span, "'%s' is a %s entry point already: a function has only one stage", f.Name, stage)
		default:
			stage = s
		}
	}
	var entry Entry
	workgroup, subgroup := attrs.get(syntax.SymWorkgroupSize), attrs.get(syntax.SymSubgroupSize)
	switch {
	case attrs.get(syntax.SymCompute) == nil:
		for _, attr := range []*syntax.Attr{workgroup, subgroup} {
			if attr != nil {
				c.errs.Errorf(attr.Span, "@%s can only be applied to a @compute function", attr.Name.FixedName())
			}
		}
	case workgroup == nil:
		c.errs.Errorf(f.Span, "compute entry point '%s' needs @workgroup_size", f.Name).Helpf("add it after @compute, as in @workgroup_size(64)")
	default:
		c.workgroupSize(workgroup)
		copy(entry.Workgroup[:], c.tree.List(workgroup.Args))
		if subgroup != nil {
			entry.SubgroupSize = c.subgroupSize(subgroup)
		}
	}
	if stage != 0 {
		c.Entries = append(c.Entries, entry)
		c.Module.EntryPoints = append(c.Module.EntryPoints, ir.EntryPoint{
			Function: index, Stage: stage, Workgroup: [3]ir.Value{ir.NoValue, ir.NoValue, ir.NoValue}, SubgroupSize: ir.NoValue,
		})
	}
	return stage
}

func (c *Checker) workgroupSize(attr *syntax.Attr) {
	const what = "an argument of @workgroup_size"
	args, valid := c.tree.List(attr.Args), true
	for _, arg := range args {
		c.value(arg)
		valid = c.requireInteger(arg, what) && c.requireStage(arg, Override, what) && valid
	}
	if !valid {
		return
	}
	t, misfit := c.commonType(args)
	if misfit != 0 {
		c.mismatch(misfit, t, "like the others, this argument of @workgroup_size")
		return
	}
	invocations := 1.0
	for _, arg := range args {
		c.materialize(arg, c.types.Concrete(t))
		c.positive(arg, what)
		if e := &c.Exprs[arg]; e.Type != nil && e.Stage == Const {
			invocations *= c.Value(e).Number()
		}
	}
	if invocations > math.MaxUint32 {
		c.errs.Errorf(attr.Span, "a workgroup cannot have more than %d invocations", uint32(math.MaxUint32))
	}
}

func (c *Checker) subgroupSize(attr *syntax.Attr) syntax.ExprID {
	arg := c.tree.List(attr.Args)[0]
	if c.enabled(ir.EnableSubgroupSizeControl, attr.Span, "@subgroup_size") {
		e := c.integer(arg, Override, argumentOf[attr.Name])
		c.positive(arg, argumentOf[attr.Name])
		if e.Type != nil && e.Stage == Const {
			c.powerOfTwo(attr, c.Value(e).Int())
		}
	}
	return arg
}

// immediateSlot stands for the one place that a pipeline has for immediate data,
// among the keys of resources.
const immediateSlot = -1

// slot returns the place in a pipeline layout that a variable takes, if any.
func slot(g *ir.Global) (key int64, ok bool) {
	if g.Space == ir.SpaceImmediate {
		return immediateSlot, true
	}
	return int64(g.Group)<<32 | int64(g.Binding), g.IsResource()
}

// checkResourceCollisions checks that no entry point uses two variables that take
// the same place in its layout. Only a module that declares such a pair pays for
// following calls.
func (c *Checker) checkResourceCollisions() {
	for i := range c.Module.Globals {
		if key, ok := slot(&c.Module.Globals[i]); ok {
			c.numbers = append(c.numbers, numbered{number: key})
		}
	}
	suspect := false
	c.repeats(func(_, _ numbered) { suspect = true })
	if !suspect {
		return
	}
	visitor := make([]uint32, len(c.tree.Decls)) // 1 + the last entry point to reach each
	var work []syntax.DeclID
	for i, entry := range c.Module.EntryPoints {
		for work = append(work, c.summaries[entry.Function].decl); len(work) > 0; {
			id := work[len(work)-1]
			work = work[:len(work)-1]
			if d := &c.Decls[id]; d.Space != 0 {
				if key, ok := slot(&c.Module.Globals[d.Index]); ok {
					c.numbers = append(c.numbers, numbered{key, c.tree.Decls[id].NameSpan})
				}
			}
			for _, use := range c.order.Uses(id) {
				if d := &c.Decls[use.Decl]; visitor[use.Decl] != uint32(i+1) && (d.callable || d.Space != 0) {
					visitor[use.Decl] = uint32(i + 1)
					work = append(work, use.Decl)
				}
			}
		}
		c.repeats(func(first, again numbered) { c.reportCollision(c.Module.Functions[entry.Function], first, again) })
	}
}

func (c *Checker) reportCollision(entry *ir.Function, first, again numbered) {
	a, b := c.tree.Source.Slice(first.span), c.tree.Source.Slice(again.span)
	problem := "an entry point can use only one 'immediate' variable"
	if key := again.number; key != immediateSlot {
		problem = fmt.Sprintf("they share @group(%d) @binding(%d)", uint32(key>>32), uint32(key))
	}
	c.errs.Errorf(again.span, "'%s' uses both '%s' and '%s', but %s", entry.Name, a, b, problem).
		Notef(first.span, "'%s' is declared here", a).
		Notef(entry.Span, "entry point '%s' is declared here", entry.Name)
}
