package runtime

import (
	"fmt"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
)

// This file looks at the inputs and outputs of shaders.

// builtin returns the variable that is the named built-in value, or nil.
func builtin(variables []reflect.Variable, name string) *reflect.Variable {
	if i := slices.IndexFunc(variables, func(v reflect.Variable) bool { return v.Builtin == name }); i >= 0 {
		return &variables[i]
	}
	return nil
}

// located returns the variables that are not built-in values.
func located(variables []reflect.Variable) []reflect.Variable {
	return slices.DeleteFunc(slices.Clone(variables), func(v reflect.Variable) bool { return v.Builtin != "" })
}

func describeVariable(v *reflect.Variable) string {
	if v.Name == "" {
		return fmt.Sprintf("@location(%d) %s", v.Location, v.Type)
	}
	return fmt.Sprintf("'@location(%d) %s: %s'", v.Location, v.Name, v.Type)
}

// suits reports whether a shader's variable has the scalars that components of a kind are read as.
func suits(v *reflect.Variable, kind gpu.ComponentKind) bool {
	switch v.Type.Scalar() {
	case reflect.I32:
		return kind == gpu.KindSint
	case reflect.U32:
		return kind == gpu.KindUint
	default:
		return kind != gpu.KindSint && kind != gpu.KindUint
	}
}

func (b *renderBuilder) fragmentWrites(name string) bool {
	return b.fragment != nil && builtin(b.fragment.Outputs, name) != nil
}

// interStageBuiltins count against MaxInterStageShaderVariables in a fragment shader.
var interStageBuiltins = []string{"front_facing", "sample_index", "sample_mask", "primitive_index", "subgroup_invocation_id", "subgroup_size"}

// interStage applies WebGPU's "validating inter-stage interfaces".
func (b *renderBuilder) interStage() error {
	const limit = "MaxInterStageShaderVariables"
	most := b.dev.limits.MaxInterStageShaderVariables
	outputs := located(b.vertex.Outputs)

	// Clip distances take a location for each four. The size of a point takes a variable, but no location.
	var clipSlots, pointSlots uint64
	if v := builtin(b.vertex.Outputs, "clip_distances"); v != nil {
		clipSlots = uint64(roundUp(v.Type.Count, 4) / 4)
	}
	if b.desc.Primitive.Topology == gpu.PointList {
		pointSlots = 1
	}
	for i := range outputs {
		if v := &outputs[i]; uint64(v.Location)+clipSlots >= uint64(most) {
			return fmt.Errorf("the vertex output %s is out of range, as %s is %d: %w", describeVariable(v), limit, most, ErrUnsupported)
		}
	}
	if err := checkLimit("the number of vertex outputs", uint64(len(outputs))+clipSlots+pointSlots, limit, most); err != nil {
		return err
	}
	if b.fragment == nil {
		return nil
	}

	var inputs uint64
	for i := range b.fragment.Inputs {
		in := &b.fragment.Inputs[i]
		if in.Builtin == "" {
			if err := b.checkFragmentInput(in, outputs); err != nil {
				return err
			}
		}
		if in.Builtin == "" || slices.Contains(interStageBuiltins, in.Builtin) {
			inputs++
		}
	}
	return checkLimit("the number of fragment inputs", inputs, limit, most)
}

// checkFragmentInput looks for the vertex output that matches an input in location, type and interpolation.
func (b *renderBuilder) checkFragmentInput(in *reflect.Variable, outputs []reflect.Variable) error {
	at := slices.IndexFunc(outputs, func(v reflect.Variable) bool { return v.Location == in.Location })
	if at < 0 {
		return fmt.Errorf("'%s' reads %s, which '%s' does not write", b.fragment.Name, describeVariable(in), b.vertex.Name)
	}
	switch out := &outputs[at]; {
	case out.Type.Name != in.Type.Name:
		return fmt.Errorf("'%s' reads %s, but '%s' writes %s", b.fragment.Name, describeVariable(in), b.vertex.Name, describeVariable(out))
	case out.Interpolation != in.Interpolation || out.Sampling != in.Sampling:
		return fmt.Errorf("'%s' reads %s with @interpolate(%s, %s), but '%s' writes it with @interpolate(%s, %s)",
			b.fragment.Name, describeVariable(in), in.Interpolation, in.Sampling, b.vertex.Name, out.Interpolation, out.Sampling)
	}
	return nil
}
