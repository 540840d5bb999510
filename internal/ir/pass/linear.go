package pass

import "github.com/glint/glint/internal/ir"

// Neither Vulkan nor naga has global_invocation_index or workgroup_index.
var linearPass = pass{name: "linear", prepare: takesLinearIndex, walk: deriveLinearIndexes}

func takesLinearIndex(r *rewriter) bool {
	return r.takesInput(ir.BuiltinGlobalInvocationIndex) || r.takesInput(ir.BuiltinWorkgroupIndex)
}

func deriveLinearIndexes(r *rewriter) {
	ofInvocation, ofWorkgroup := r.takesInput(ir.BuiltinGlobalInvocationIndex), r.takesInput(ir.BuiltinWorkgroupIndex)
	ports := r.inputsWithout(ir.BuiltinGlobalInvocationIndex, ir.BuiltinWorkgroupIndex)
	ports = append(ports, builtinPort(ir.BuiltinNumWorkgroups, vec3u))
	if ofInvocation {
		ports = append(ports, builtinPort(ir.BuiltinGlobalInvocationID, vec3u))
	}
	if ofWorkgroup {
		ports = append(ports, builtinPort(ir.BuiltinWorkgroupID, vec3u))
	}
	r.redeclareInputs(ports, func(in inputs) {
		workgroups := in.of(ir.BuiltinNumWorkgroups)
		if ofInvocation {
			size := r.op(ir.OpMul, workgroups, r.triple(r.stage.Workgroup))
			in.set(ir.BuiltinGlobalInvocationIndex, r.out.EmitLinearIndex(in.of(ir.BuiltinGlobalInvocationID), size, r.span))
		}
		if ofWorkgroup {
			in.set(ir.BuiltinWorkgroupIndex, r.out.EmitLinearIndex(in.of(ir.BuiltinWorkgroupID), workgroups, r.span))
		}
	})
}
