package exec

import (
	"cmp"
	"maps"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// gridInputs are the uniform registers that a dispatch sets.
type gridInputs struct {
	first  [3]lane.Operand // the id of the batch's first workgroup
	groups [3]lane.Operand // the size of the grid
}

// entryPoint returns the code that runs the stage, from its inputs to its outputs.
func (c *compiler) entryPoint() []inst {
	return c.function(func() {
		c.prepareChecks()
		c.declareGlobals()
		c.outlineFunctions()

		f := c.stage.Function()
		members := make([][]value, len(f.Params))
		for _, in := range f.Inputs() {
			members[in.Param] = append(members[in.Param], value{regs: c.input(in)})
		}
		args := make([]value, len(f.Params))
		for i, param := range f.Params {
			args[i] = c.construct(param.Type, members[i])
		}
		result := c.inline(f, args)
		if c.err != nil {
			return
		}
		for _, out := range f.Outputs() {
			v := result
			if out.Member >= 0 {
				v = c.part(result, f.Result, uint32(out.Member))
			}
			c.span = f.Span
			c.checkBlames(v.regs, "an output of '"+f.Name+"'")
			for i, r := range v.regs {
				c.assign(c.port(true, out.IO, i), r)
			}
		}
	})
}

// port returns the register for one component of an input or output.
func (c *compiler) port(output bool, io ir.IO, component int) reg {
	r := c.fixed(true)
	key := port{output: output, builtin: io.Builtin, blendSrc: io.BlendSrc, component: uint8(component), location: io.Location}
	c.program.ports[key] = c.operand(r)
	return r
}

// dropUnreadInputs spares callers the work of filling inputs that the entry point's
// pruned code does not read.
func (c *compiler) dropUnreadInputs(code []inst) {
	if len(c.program.ports) == 0 {
		return
	}
	read := map[lane.Operand]bool{}
	for i := range code {
		for _, r := range code[i].inputs() {
			if r != none && c.regs[r].class == fixed {
				read[c.operand(r)] = true
			}
		}
	}
	maps.DeleteFunc(c.program.ports, func(p port, at lane.Operand) bool { return !p.output && !read[at] })
}

// input returns the scalars of one input of the entry point.
func (c *compiler) input(in ir.Port) []reg {
	switch {
	case in.Builtin == ir.BuiltinSubgroupSize:
		return []reg{c.word(c.subgroupSize())}
	case in.Builtin == ir.BuiltinSubgroupInvocationID:
		return []reg{c.subgroupLane()}
	case c.stage.Entry.Stage == gpu.StageCompute:
		return c.computeInput(in.Builtin)
	}
	regs := make([]reg, in.Type.Count)
	for i := range regs {
		regs[i] = c.port(false, in.IO, i)
		if in.Type == ir.Bool {
			regs[i] = c.op(lane.NeI, regs[i], c.word(0))
		}
	}
	return c.round(in.Type, regs)
}

// computeInput returns a built-in value of a compute shader. Lane i is invocation
// i % total of the workgroup that is i / total past the batch's first, in x.
func (c *compiler) computeInput(b ir.Builtin) []reg {
	size := c.stage.Workgroup
	total := uint32(invocations(c.stage))
	vector := func(f func(axis int) reg) []reg { return []reg{f(0), f(1), f(2)} }
	local := func(axis int) reg {
		stride := [3]uint32{1, size[0], size[0] * size[1]}[axis]
		return c.table(func(i uint32) uint32 { return i / stride % size[axis] })
	}
	group := func(axis int) reg {
		if axis > 0 || c.program.batch == 1 {
			return c.firstGroup[axis]
		}
		return c.op(lane.AddI, c.firstGroup[0], c.table(func(i uint32) uint32 { return i / total }))
	}
	global := func(axis int) reg {
		origin := c.op(lane.MulI, c.firstGroup[axis], c.word(size[axis]))
		if axis > 0 {
			return c.op(lane.AddI, origin, local(axis))
		}
		return c.op(lane.AddI, origin, c.table(func(i uint32) uint32 { return i/total*size[0] + i%size[0] }))
	}
	// linear numbers the cells of the grid, x fastest, where a workgroup has the given size.
	linear := func(id func(axis int) reg, size [3]uint32) []reg {
		index := id(2)
		for axis := 1; axis >= 0; axis-- {
			extent := c.op(lane.MulI, c.groups[axis], c.word(size[axis]))
			index = c.op(lane.AddI, c.op(lane.MulI, index, extent), id(axis))
		}
		return []reg{index}
	}
	switch b {
	case ir.BuiltinLocalInvocationID:
		return vector(local)
	case ir.BuiltinLocalInvocationIndex:
		return []reg{c.localIndex()}
	case ir.BuiltinGlobalInvocationID:
		return vector(global)
	case ir.BuiltinGlobalInvocationIndex:
		return linear(global, size)
	case ir.BuiltinWorkgroupID:
		return vector(group)
	case ir.BuiltinWorkgroupIndex:
		return linear(group, [3]uint32{1, 1, 1})
	case ir.BuiltinNumWorkgroups:
		return c.groups[:]
	case ir.BuiltinSubgroupID:
		return []reg{c.op(lane.DivU, c.localIndex(), c.word(c.subgroupSize()))}
	case ir.BuiltinNumSubgroups:
		return []reg{c.word((total + c.subgroupSize() - 1) / c.subgroupSize())}
	default:
		c.fail("the CPU driver lacks the built-in value %v", b)
		return []reg{none}
	}
}

// localIndex returns local_invocation_index.
func (c *compiler) localIndex() reg {
	if c.index == none {
		total := uint32(invocations(c.stage))
		c.index = c.table(func(i uint32) uint32 { return i % total })
	}
	return c.index
}

func (c *compiler) subgroupSize() uint32 {
	return cmp.Or(c.stage.SubgroupSize, c.program.debug.SubgroupSize, defaultSubgroupSize)
}

// subgroupLane returns subgroup_invocation_id.
func (c *compiler) subgroupLane() reg {
	return c.op(lane.And, c.localIndex(), c.word(c.subgroupSize()-1))
}
