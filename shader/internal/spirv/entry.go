package spirv

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// The entry point's function reads its parameters from input variables, and
// each of its returns writes output variables.

func (w *writer) writeEntryPoint() {
	s := w.stage
	function := w.calleeIDs[s.Entry.Function]
	model := uint32(modelVertex)
	switch s.Entry.Stage {
	case gpu.StageCompute:
		model = modelGLCompute
		w.modes.add(opExecutionMode, function, modeLocalSize, s.Workgroup[0], s.Workgroup[1], s.Workgroup[2])
	case gpu.StageFragment:
		model = modelFragment
		w.modes.add(opExecutionMode, function, modeOriginUpperLeft)
	}
	for _, out := range w.outputs {
		if out.Builtin == ir.BuiltinFragDepth {
			w.modes.add(opExecutionMode, function, modeDepthReplacing)
			if out.DepthMode != ir.DepthAny {
				w.modes.add(opExecutionMode, function, depthModes[out.DepthMode])
			}
		}
	}
	w.limit("inputs and outputs", len(w.interfaces), maxOperands-2)
	w.preamble.addText(opEntryPoint, []uint32{model, function}, "main", w.interfaces...)
}

var depthModes = [...]uint32{ir.DepthLess: modeDepthLess, ir.DepthGreater: modeDepthGreater}

// builtinValues holds the BuiltIn and the capability of each built-in value but
// the two linear indexes, which a pass has replaced.
var builtinValues = [ir.NumBuiltins]struct{ builtIn, capability uint32 }{
	ir.BuiltinVertexIndex:          {builtInVertexIndex, capabilityShader},
	ir.BuiltinInstanceIndex:        {builtInInstanceIndex, capabilityShader},
	ir.BuiltinPosition:             {builtInPosition, capabilityShader},
	ir.BuiltinClipDistances:        {builtInClipDistance, capabilityClipDistance},
	ir.BuiltinFrontFacing:          {builtInFrontFacing, capabilityShader},
	ir.BuiltinFragDepth:            {builtInFragDepth, capabilityShader},
	ir.BuiltinSampleIndex:          {builtInSampleID, capabilitySampleRateShading},
	ir.BuiltinSampleMask:           {builtInSampleMask, capabilityShader},
	ir.BuiltinPrimitiveIndex:       {builtInPrimitiveID, capabilityGeometry},
	ir.BuiltinLocalInvocationID:    {builtInLocalInvocationID, capabilityShader},
	ir.BuiltinLocalInvocationIndex: {builtInLocalInvocationIndex, capabilityShader},
	ir.BuiltinGlobalInvocationID:   {builtInGlobalInvocationID, capabilityShader},
	ir.BuiltinWorkgroupID:          {builtInWorkgroupID, capabilityShader},
	ir.BuiltinNumWorkgroups:        {builtInNumWorkgroups, capabilityShader},
	ir.BuiltinSubgroupInvocationID: {builtInSubgroupLocalInvocationID, capabilityGroupNonUniform},
	ir.BuiltinSubgroupSize:         {builtInSubgroupSize, capabilityGroupNonUniform},
	ir.BuiltinSubgroupID:           {builtInSubgroupID, capabilityGroupNonUniform},
	ir.BuiltinNumSubgroups:         {builtInNumSubgroups, capabilityGroupNonUniform},
}

// carried returns the type in which a value crosses between stages. Few devices
// can carry an f16.
func carried(t *ir.Type) *ir.Type {
	if t.Scalar == ir.ScalarF16 {
		return t.WithScalar(ir.ScalarF32)
	}
	return t
}

// A port is an input or output variable.
type port struct{ variable, typ id }

func (w *writer) declarePort(class uint32, name string, t *ir.Type, io ir.IO) port {
	typ := w.bareType(carried(t))
	if io.Builtin == ir.BuiltinSampleMask {
		typ = w.declareNew(opTypeArray, 0, typ, w.u32(1))
	}
	variable := w.globalVariable(class, typ, 0)
	w.interfaces = append(w.interfaces, variable)
	w.name(variable, name)

	fragmentInput := class == classInput && w.stage.Entry.Stage == gpu.StageFragment
	vertexOutput := class == classOutput && w.stage.Entry.Stage == gpu.StageVertex
	switch {
	case io.Builtin == ir.BuiltinPosition && fragmentInput:
		w.decorate(variable, decorationBuiltIn, builtInFragCoord)
	case io.Builtin != ir.NoBuiltin:
		w.require(builtinValues[io.Builtin].capability)
		w.decorate(variable, decorationBuiltIn, builtinValues[io.Builtin].builtIn)
		if fragmentInput && t.Scalar.IsInteger() && io.Builtin != ir.BuiltinSampleMask {
			w.decorate(variable, decorationFlat)
		}
		if io.Invariant {
			w.decorate(variable, decorationInvariant)
		}
	default:
		w.decorate(variable, decorationLocation, io.Location)
		if fragmentInput || vertexOutput {
			w.decorateInterpolation(variable, io)
		} else if io.HasBlendSrc && class == classOutput {
			w.decorate(variable, decorationIndex, uint32(io.BlendSrc))
		}
	}
	return port{variable, typ}
}

func (w *writer) decorateInterpolation(variable id, io ir.IO) {
	switch io.Interpolation {
	case ir.Flat:
		w.decorate(variable, decorationFlat)
	case ir.Linear:
		w.decorate(variable, decorationNoPerspective)
	}
	switch io.Sampling {
	case ir.SamplingCentroid:
		w.decorate(variable, decorationCentroid)
	case ir.SamplingSample:
		w.require(capabilitySampleRateShading)
		w.decorate(variable, decorationSample)
	}
}

func (w *writer) readInputs() {
	for i := range w.f.Params {
		p := &w.f.Params[i]
		if p.Type.Kind != ir.KindStruct {
			w.values[i] = w.input(p.Name, p.Type, p.IO)
			continue
		}
		typ := w.typeID(p.Type)
		base := len(w.stack)
		for j := range p.Type.Members {
			m := &p.Type.Members[j]
			w.push(w.input(m.Name, m.Type, m.IO))
		}
		w.values[i] = w.emitTyped(opCompositeConstruct, typ, w.pop(base)...)
	}
}

// input declares and reads an input.
func (w *writer) input(name string, t *ir.Type, io ir.IO) id {
	p := w.declarePort(classInput, name, t, io)
	value := w.convert(w.emitTyped(opLoad, p.typ, p.variable), carried(t), t)
	if io.Builtin == ir.BuiltinSampleMask { // an array of one word, in Vulkan
		return w.emit(opCompositeExtract, t, value, 0)
	}
	return value
}

// An output is the variable for the entry point's result, or for one member of it.
type output struct {
	port
	ir.IO
}

func (w *writer) declareOutputs() {
	switch t := w.f.Result; {
	case t == nil:
		return // Every vertex shader has a result.
	case t.Kind == ir.KindStruct:
		for i := range t.Members {
			m := &t.Members[i]
			w.outputs = append(w.outputs, output{w.declarePort(classOutput, m.Name, m.Type, m.IO), m.IO})
		}
	default:
		w.outputs = append(w.outputs, output{w.declarePort(classOutput, "", t, w.f.ResultIO), w.f.ResultIO})
	}
	if w.stage.Entry.Stage == gpu.StageVertex {
		// WebGPU's points are one pixel wide, and Vulkan has no default.
		pointSize := w.globalVariable(classOutput, w.typeID(ir.F32), 0)
		w.interfaces = append(w.interfaces, pointSize)
		w.decorate(pointSize, decorationBuiltIn, builtInPointSize)
		w.code.add(opStore, pointSize, w.number(ir.F32, 1))
	}
}

func (w *writer) writeOutputs(result id) {
	for i, out := range w.outputs {
		value, t := result, w.f.Result
		if t.Kind == ir.KindStruct {
			t = t.Members[i].Type
			value = w.emit(opCompositeExtract, t, result, uint32(i))
		}
		switch out.Builtin {
		case ir.BuiltinSampleMask:
			value = w.emitTyped(opCompositeConstruct, out.typ, value)
		case ir.BuiltinClipDistances:
			base := len(w.stack)
			for j := range t.Count {
				w.push(w.emit(opCompositeExtract, ir.F32, value, j))
			}
			value = w.emitTyped(opCompositeConstruct, out.typ, w.pop(base)...)
		case ir.BuiltinFragDepth:
			// Vulkan needs this much; clamping to the viewport's range is pipeline state.
			value = w.emit(opExtInst, t, glsl, uint32(glslNClamp&^extended), value, w.zero(t), w.number(t, 1))
		default:
			value = w.convert(value, t, carried(t))
		}
		w.code.add(opStore, out.variable, value)
	}
}
