package ir

// A Builtin is a built-in input or output value.
type Builtin uint8

// The built-in values.
const (
	NoBuiltin Builtin = iota
	BuiltinVertexIndex
	BuiltinInstanceIndex
	BuiltinPosition
	BuiltinClipDistances
	BuiltinFrontFacing
	BuiltinFragDepth
	BuiltinSampleIndex
	BuiltinSampleMask
	BuiltinPrimitiveIndex
	BuiltinLocalInvocationID
	BuiltinLocalInvocationIndex
	BuiltinGlobalInvocationID
	BuiltinGlobalInvocationIndex
	BuiltinWorkgroupID
	BuiltinWorkgroupIndex
	BuiltinNumWorkgroups
	BuiltinSubgroupInvocationID
	BuiltinSubgroupSize
	BuiltinSubgroupID
	BuiltinNumSubgroups
	NumBuiltins // one more than the last
)

var builtinTable = [NumBuiltins]struct {
	name      string
	extension Extensions
}{
	BuiltinVertexIndex:           {"vertex_index", 0},
	BuiltinInstanceIndex:         {"instance_index", 0},
	BuiltinPosition:              {"position", 0},
	BuiltinClipDistances:         {"clip_distances", EnableClipDistances},
	BuiltinFrontFacing:           {"front_facing", 0},
	BuiltinFragDepth:             {"frag_depth", 0},
	BuiltinSampleIndex:           {"sample_index", 0},
	BuiltinSampleMask:            {"sample_mask", 0},
	BuiltinPrimitiveIndex:        {"primitive_index", EnablePrimitiveIndex},
	BuiltinLocalInvocationID:     {"local_invocation_id", 0},
	BuiltinLocalInvocationIndex:  {"local_invocation_index", 0},
	BuiltinGlobalInvocationID:    {"global_invocation_id", 0},
	BuiltinGlobalInvocationIndex: {"global_invocation_index", 0},
	BuiltinWorkgroupID:           {"workgroup_id", 0},
	BuiltinWorkgroupIndex:        {"workgroup_index", 0},
	BuiltinNumWorkgroups:         {"num_workgroups", 0},
	BuiltinSubgroupInvocationID:  {"subgroup_invocation_id", EnableSubgroups},
	BuiltinSubgroupSize:          {"subgroup_size", EnableSubgroups},
	BuiltinSubgroupID:            {"subgroup_id", EnableSubgroups},
	BuiltinNumSubgroups:          {"num_subgroups", EnableSubgroups},
}

func (b Builtin) String() string { return builtinTable[b].name }

// Extension returns the enable-extension that b needs, if any.
func (b Builtin) Extension() Extensions { return builtinTable[b].extension }

// An Interpolation is the type in an @interpolate attribute.
type Interpolation uint8

// The interpolation types.
const (
	Perspective Interpolation = iota
	Linear
	Flat
)

func (i Interpolation) String() string { return [...]string{"perspective", "linear", "flat"}[i] }

// A Sampling is the sampling in an @interpolate attribute.
type Sampling uint8

// The interpolation samplings. A Flat value has SamplingFirst or SamplingEither.
const (
	SamplingCenter Sampling = iota
	SamplingCentroid
	SamplingSample
	SamplingFirst
	SamplingEither
)

func (s Sampling) String() string {
	return [...]string{"center", "centroid", "sample", "first", "either"}[s]
}

// A DepthMode is the promise that comes with a frag_depth output.
type DepthMode uint8

// The depth modes.
const (
	DepthAny DepthMode = iota
	DepthLess
	DepthGreater
)

func (d DepthMode) String() string { return [...]string{"any", "less", "greater"}[d] }

// IO holds the shader input and output attributes of a parameter, result or
// member, with defaults filled in.
type IO struct {
	Location      uint32
	HasLocation   bool
	HasBlendSrc   bool
	BlendSrc      uint8
	Builtin       Builtin
	Interpolation Interpolation
	Sampling      Sampling
	Invariant     bool
	DepthMode     DepthMode
}

// A Port is one input or output of an entry point, with structures flattened.
type Port struct {
	Name string // "" for a result that is not a structure
	Type *Type
	IO
	Param  int // the parameter that an input is in
	Member int // its index in the structure, or -1
}

// Inputs returns the inputs of an entry point's function, in source order.
func (f *Function) Inputs() []Port {
	var ports []Port
	for i, p := range f.Params {
		ports = appendPorts(ports, Port{Name: p.Name, Type: p.Type, IO: p.IO, Param: i, Member: -1})
	}
	return ports
}

// Outputs returns the outputs of an entry point's function, in source order.
func (f *Function) Outputs() []Port {
	if f.Result == nil {
		return nil
	}
	return appendPorts(nil, Port{Type: f.Result, IO: f.ResultIO, Member: -1})
}

//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func appendPorts(ports []Port, whole Port) []Port {
	if whole.Type.Kind != KindStruct {
		return append(ports, whole)
	}
	for i, m := range whole.Type.Members {
		ports = append(ports, Port{Name: m.Name, Type: m.Type, IO: m.IO, Param: whole.Param, Member: i})
	}
	return ports
}
