package pass

import (
	"cmp"
	"slices"

	"github.com/glint/glint/internal/ir"
)

// This file holds what Downlevel does to an entry point's inputs and outputs.

// redeclareInputs rewrites the entry point with a parameter for each of ports.
// adjust may then change what the old body sees of them, which is by built-in
// value or location.
func (r *rewriter) redeclareInputs(ports []ir.Port, adjust func(inputs)) {
	entry, values := r.stage.Function(), inputs{}
	r.begin(entry)
	for _, p := range ports {
		if _, declared := values[slotOf(p.IO)]; !declared {
			values[slotOf(p.IO)] = r.param(ir.Param{Name: p.Name, Type: p.Type, IO: p.IO})
		}
	}
	adjust(values)
	for i, p := range entry.Params {
		r.values[i] = values[slotOf(p.IO)]
		if p.Type.Kind == ir.KindStruct {
			members := make([]ir.Value, len(p.Type.Members))
			for j, m := range p.Type.Members {
				members[j] = values[slotOf(m.IO)]
			}
			r.values[i] = r.emit(ir.OpConstruct, p.Type, 0, members...)
		}
	}
	r.stage.Functions[r.stage.Entry.Function] = r.finish()
}

type inputs map[slot]ir.Value

type slot struct {
	builtin  ir.Builtin
	location uint32
}

func slotOf(io ir.IO) slot { return slot{io.Builtin, io.Location} }

// swapRedAndBlue has a vertex shader take whole vectors at some locations, and reorder them.
func (r *rewriter) swapRedAndBlue(locations []uint32) {
	const bgra = 2 | 1<<2 | 0<<4 | 3<<6
	ports := r.stage.Function().Inputs()
	var swapped []ir.Port
	for i, p := range ports {
		if p.HasLocation && slices.Contains(locations, p.Location) {
			swapped, ports[i].Type = append(swapped, p), ir.Vector(p.Type.Scalar, 4)
		}
	}
	r.redeclareInputs(ports, func(values inputs) {
		for _, p := range swapped {
			op := ir.OpSwizzle
			if p.Type.Count == 1 {
				op = ir.OpMember
			}
			values[slotOf(p.IO)] = r.emit(op, p.Type, bgra&(1<<(2*p.Type.Count)-1), values[slotOf(p.IO)])
		}
	})
}

// adaptOutputs has a fragment shader give f32 in place of f16, and apply fixed.
func (r *rewriter) adaptOutputs(fixed FixedFunction) {
	entry := r.stage.Function()
	outputs := entry.Outputs()
	if !slices.ContainsFunc(outputs, func(p ir.Port) bool {
		return p.Type.Is(ir.HasF16) || p.HasBlendSrc && !fixed.DualSource || p.Builtin == ir.BuiltinFragDepth && fixed.DepthRange != nil
	}) {
		return
	}
	outputs = slices.DeleteFunc(outputs, func(p ir.Port) bool { return p.BlendSrc == 1 && !fixed.DualSource })
	members := make([]ir.Member, len(outputs))
	for i, p := range outputs {
		members[i] = ir.Member{Name: cmp.Or(p.Name, "value"), Type: p.Type, IO: p.IO}
		members[i].IO.HasBlendSrc = p.HasBlendSrc && fixed.DualSource
		if p.Type.Is(ir.HasF16) {
			members[i].Type = p.Type.WithScalar(ir.ScalarF32)
		}
	}
	result := r.stage.Types.Struct("Outputs", members)
	r.only(func(r *rewriter, in inst) ir.Value {
		parts := make([]ir.Value, len(outputs))
		for i, p := range outputs {
			v := in.args[0]
			if p.Member >= 0 {
				v = r.access(v, partAt(uint32(p.Member)))
			}
			if bounds := fixed.DepthRange; bounds != nil && p.Builtin == ir.BuiltinFragDepth {
				v = r.clamp(v, float64(bounds[0]), float64(bounds[1]))
			}
			parts[i] = r.convert(v, members[i].Type.Scalar)
		}
		return r.emit(ir.OpReturn, nil, 0, r.emit(ir.OpConstruct, result, 0, parts...))
	}, ir.OpReturn)
	r.redeclareInputs(entry.Inputs(), func(inputs) {})
	r.out.Result, r.out.ResultIO = result, ir.IO{}
}

// tidyComputeInputs merges the input that zeroWorkgroup may have repeated, and
// flattens the workgroup if need be.
func (r *rewriter) tidyComputeInputs() {
	ports, shape := r.stage.Function().Inputs(), r.stage.Workgroup
	if shape[1]*shape[2] == 1 || !slices.ContainsFunc(ports, func(p ir.Port) bool {
		return p.Builtin == ir.BuiltinSubgroupInvocationID || p.Builtin == ir.BuiltinSubgroupID
	}) {
		r.redeclareInputs(ports, func(inputs) {})
		return
	}
	port := func(b ir.Builtin, components uint32) ir.Port {
		return ir.Port{Name: b.String(), Type: ir.Vector(ir.ScalarU32, components), IO: ir.IO{Builtin: b}}
	}
	ports = append(ports, port(ir.BuiltinLocalInvocationIndex, 1), port(ir.BuiltinWorkgroupID, 3), port(ir.BuiltinNumWorkgroups, 3))
	r.redeclareInputs(ports, r.flattenWorkgroup)
}

// flattenWorkgroup lays the invocations in one row, and replaces the values that
// depend on the workgroup's shape.
func (r *rewriter) flattenWorkgroup(values inputs) {
	shape, vec3 := r.stage.Workgroup, ir.Vector(ir.ScalarU32, 3)
	r.stage.Workgroup = [3]uint32{invocations(r.stage), 1, 1}
	vector := func(x, y, z uint32) ir.Value { return r.emit(ir.OpConstruct, vec3, 0, r.u32(x), r.u32(y), r.u32(z)) }
	size, index := vector(shape[0], shape[1], shape[2]), r.widen(values[slot{builtin: ir.BuiltinLocalInvocationIndex}], vec3)
	local := r.op(ir.OpMod, r.op(ir.OpDiv, index, vector(1, shape[0], shape[0]*shape[1])), size)
	global := r.op(ir.OpAdd, r.op(ir.OpMul, values[slot{builtin: ir.BuiltinWorkgroupID}], size), local)
	grid := r.op(ir.OpMul, values[slot{builtin: ir.BuiltinNumWorkgroups}], size)
	linear := r.access(global, partAt(2))
	for _, axis := range []uint32{1, 0} {
		linear = r.op(ir.OpAdd, r.op(ir.OpMul, linear, r.access(grid, partAt(axis))), r.access(global, partAt(axis)))
	}
	values[slot{builtin: ir.BuiltinLocalInvocationID}], values[slot{builtin: ir.BuiltinGlobalInvocationID}] = local, global
	values[slot{builtin: ir.BuiltinGlobalInvocationIndex}] = linear
}
