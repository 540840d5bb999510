package check

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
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
			// It is no stage attribute.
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

// workgroupSize checks the arguments of @workgroup_size. Each is a const-
// expression or an override-expression, all have one type, which is i32 or u32,
// and those that are constant are positive.
func (c *Checker) workgroupSize(attr *syntax.Attr) {
	const what = "an argument of @workgroup_size"
	args := c.tree.List(attr.Args)
	valid := true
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

// subgroupSize checks the argument of @subgroup_size, a power of two. If overrides
// decide it, that is checked when they have values.
func (c *Checker) subgroupSize(attr *syntax.Attr) syntax.ExprID {
	arg := c.tree.List(attr.Args)[0]
	c.need(ir.EnableSubgroupSizeControl, attr.Span, "@subgroup_size")
	e := c.integer(arg, Override, argumentOf[attr.Name])
	c.positive(arg, argumentOf[attr.Name])
	if e.Type != nil && e.Stage == Const {
		c.powerOfTwo(attr, c.Value(e).Int())
	}
	return arg
}
