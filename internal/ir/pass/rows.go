package pass

import "github.com/glint/glint/internal/ir"

// naga tells an invocation its place in a subgroup only if the workgroup is one
// row. Where the workgroup's size may change, it is made so. Where it may not,
// the invocations count themselves off.

var (
	flattenPass = pass{name: "flatten", prepare: needsOneRow, walk: flattenWorkgroup}
	lanePass    = pass{name: "lane", prepare: needsLaneCounted, walk: countLanes}
)

func hasRows(s *ir.Stage) bool { return s.Workgroup[1] > 1 || s.Workgroup[2] > 1 }

func needsLaneCounted(r *rewriter) bool {
	return hasRows(r.stage) && r.takesInput(ir.BuiltinSubgroupInvocationID)
}

func countLanes(r *rewriter) {
	r.redeclareInputs(r.inputsWithout(ir.BuiltinSubgroupInvocationID), func(in inputs) {
		// At the start of the entry point, every invocation is still active.
		in.set(ir.BuiltinSubgroupInvocationID, r.activeBelow())
	})
}

// activeBelow returns how many active invocations of the subgroup have a lower id.
func (r *rewriter) activeBelow() ir.Value { return r.op(ir.OpSubgroupExclusiveAdd, r.u32(1)) }

func needsOneRow(r *rewriter) bool {
	return hasRows(r.stage) && (r.takesInput(ir.BuiltinSubgroupInvocationID) || r.takesInput(ir.BuiltinSubgroupID))
}

// flattenWorkgroup lays the invocations in one row, and derives the values that
// depend on the workgroup's shape.
func flattenWorkgroup(r *rewriter) {
	shape := r.stage.Workgroup
	r.stage.Workgroup = [3]uint32{invocations(r.stage), 1, 1}
	ports := r.inputsWithout(ir.BuiltinLocalInvocationID, ir.BuiltinGlobalInvocationID)
	ports = append(ports, builtinPort(ir.BuiltinLocalInvocationIndex, ir.U32), builtinPort(ir.BuiltinWorkgroupID, vec3u))
	r.redeclareInputs(ports, func(in inputs) {
		size := r.triple(shape)
		strides := r.triple([3]uint32{1, shape[0], shape[0] * shape[1]})
		index := r.widen(in.of(ir.BuiltinLocalInvocationIndex), vec3u)
		local := r.op(ir.OpMod, r.op(ir.OpDiv, index, strides), size)
		in.set(ir.BuiltinLocalInvocationID, local)
		in.set(ir.BuiltinGlobalInvocationID, r.op(ir.OpAdd, r.op(ir.OpMul, in.of(ir.BuiltinWorkgroupID), size), local))
	})
}
