package main

import (
	"encoding/json"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
)

// The types here are the documented JSON form of a module. They are kept apart
// from package reflect's so that either can change without the other.

// reflectionVersion rises when a field is removed or changes its meaning.
const reflectionVersion = 1

type moduleJSON struct {
	Version     int            `json:"version"`
	EntryPoints []entryJSON    `json:"entryPoints"`
	Bindings    []bindingJSON  `json:"bindings"`
	Overrides   []overrideJSON `json:"overrides"`
	Structs     []structJSON   `json:"structs"`
	Aliases     []namedJSON    `json:"aliases"`
	Constants   []constantJSON `json:"constants"`
}

type entryJSON struct {
	Name            string         `json:"name"`
	Stage           string         `json:"stage"`
	Workgroup       []uint32       `json:"workgroup,omitempty"`
	WorkgroupMemory uint64         `json:"workgroupMemory,omitempty"`
	SubgroupSize    uint32         `json:"subgroupSize,omitempty"`
	Inputs          []variableJSON `json:"inputs"`
	Outputs         []variableJSON `json:"outputs"`
	Bindings        []string       `json:"bindings"`
	Overrides       []string       `json:"overrides"`
	Immediate       *namedJSON     `json:"immediate,omitempty"`
	Samplings       []samplingJSON `json:"samplings"`
	Discards        bool           `json:"discards,omitempty"`
}

type variableJSON struct {
	Name          string  `json:"name,omitempty"`
	Type          string  `json:"type"`
	Builtin       string  `json:"builtin,omitempty"`
	Location      *uint32 `json:"location,omitempty"`
	BlendSrc      uint32  `json:"blendSrc,omitempty"`
	Interpolation string  `json:"interpolation,omitempty"`
	Sampling      string  `json:"sampling,omitempty"`
}

type samplingJSON struct {
	Texture string `json:"texture"`
	Sampler string `json:"sampler"`
}

type bindingJSON struct {
	Name          string    `json:"name"`
	Group         uint32    `json:"group"`
	Binding       uint32    `json:"binding"`
	Kind          string    `json:"kind"`
	Type          *typeJSON `json:"type"`
	MinSize       uint64    `json:"minSize,omitempty"`
	ViewDimension string    `json:"viewDimension,omitempty"`
	SampleType    string    `json:"sampleType,omitempty"`
	Multisampled  bool      `json:"multisampled,omitempty"`
	Format        string    `json:"format,omitempty"`
	Access        string    `json:"access,omitempty"`
}

type overrideJSON struct {
	Name     string   `json:"name"`
	Type     string   `json:"type"`
	ID       *uint16  `json:"id,omitempty"`
	Required bool     `json:"required"`
	Default  *float64 `json:"default,omitempty"`
}

type structJSON struct {
	Name    string       `json:"name"`
	Size    uint64       `json:"size"`
	Align   uint64       `json:"align"`
	Members []memberJSON `json:"members"`
}

type memberJSON struct {
	Name   string    `json:"name"`
	Offset uint64    `json:"offset"`
	Size   uint64    `json:"size"`
	Type   *typeJSON `json:"type"`
}

// A typeJSON leaves the members of a structure to its entry in Structs.
type typeJSON struct {
	Name    string    `json:"name"`
	Kind    string    `json:"kind"`
	Size    uint64    `json:"size,omitempty"`
	Align   uint64    `json:"align,omitempty"`
	Count   uint32    `json:"count,omitempty"`
	Stride  uint64    `json:"stride,omitempty"`
	Element *typeJSON `json:"element,omitempty"`
}

type namedJSON struct {
	Name string    `json:"name"`
	Type *typeJSON `json:"type"`
}

type constantJSON struct {
	Name  string          `json:"name"`
	Type  string          `json:"type,omitempty"`
	Value json.RawMessage `json:"value"`
}

// each converts a list. The result is never nil, so it is never null in JSON.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func moduleToJSON(m *reflect.Module) moduleJSON {
	return moduleJSON{
		Version:     reflectionVersion,
		EntryPoints: each(m.EntryPoints, entryToJSON),
		Bindings:    each(m.Bindings, bindingToJSON),
		Overrides:   each(m.Overrides, overrideToJSON),
		Structs:     each(m.Structs, structToJSON),
		Aliases:     each(m.Aliases, func(a reflect.Alias) namedJSON { return namedJSON{a.Name, typeToJSON(a.Type)} }),
		Constants:   each(m.Constants, constantToJSON),
	}
}

func entryToJSON(e reflect.EntryPoint) entryJSON {
	j := entryJSON{
		Name: e.Name, Stage: e.Stage.String(), WorkgroupMemory: e.WorkgroupMemory, SubgroupSize: e.SubgroupSize, Discards: e.Discards,
		Inputs:    each(e.Inputs, variableToJSON),
		Outputs:   each(e.Outputs, variableToJSON),
		Bindings:  each(e.Bindings, func(b reflect.Binding) string { return b.Name }),
		Overrides: each(e.Overrides, func(o reflect.Override) string { return o.Name }),
		Samplings: each(e.Samplings, func(s reflect.Sampling) samplingJSON { return samplingJSON(s) }),
	}
	if e.Stage == gpu.StageCompute {
		j.Workgroup = e.Workgroup[:]
	}
	if e.Immediate != nil {
		j.Immediate = &namedJSON{e.Immediate.Name, typeToJSON(e.Immediate.Type)}
	}
	return j
}

func variableToJSON(v reflect.Variable) variableJSON {
	j := variableJSON{Name: v.Name, Type: v.Type.Name, Builtin: v.Builtin, BlendSrc: v.BlendSrc, Interpolation: v.Interpolation, Sampling: v.Sampling}
	if v.Builtin == "" {
		j.Location = &v.Location
	}
	return j
}

func bindingToJSON(b reflect.Binding) bindingJSON {
	l := b.Layout
	j := bindingJSON{Name: b.Name, Group: b.Group, Binding: b.Binding, Kind: l.Type.String(), Type: typeToJSON(b.Type), MinSize: b.MinSize}
	switch l.Type {
	case gpu.BindingFilteringSampler:
		j.Kind = "sampler"
	case gpu.BindingComparisonSampler:
		j.Kind = "comparison-sampler"
	case gpu.BindingTexture:
		j.ViewDimension = l.ViewDimension.String()
		j.SampleType = l.SampleType.String()
		j.Multisampled = l.Multisampled
		if l.SampleType == gpu.SampleDepth {
			j.Kind = "depth-texture"
		}
	case gpu.BindingStorageTexture:
		j.ViewDimension = l.ViewDimension.String()
		j.Format = l.Format.String()
		j.Access = l.Access.String()
	}
	return j
}

func overrideToJSON(o reflect.Override) overrideJSON {
	j := overrideJSON{Name: o.Name, Type: o.Type.Name, Required: o.Required}
	if o.HasID {
		j.ID = &o.ID
	}
	if o.HasDefault {
		j.Default = &o.Default
	}
	return j
}

func structToJSON(t *reflect.Type) structJSON {
	members := each(t.Members, func(m reflect.Member) memberJSON { return memberJSON{m.Name, m.Offset, m.Size, typeToJSON(m.Type)} })
	return structJSON{t.Name, t.Size, t.Align, members}
}

func typeToJSON(t *reflect.Type) *typeJSON {
	if t == nil {
		return nil
	}
	j := &typeJSON{Name: t.Name, Kind: t.Kind.String(), Size: t.Size, Align: t.Align, Stride: t.Stride, Element: typeToJSON(t.Elem)}
	if t.Stride != 0 {
		j.Count = t.Count
	}
	return j
}

func constantToJSON(c reflect.Constant) constantJSON {
	j := constantJSON{Name: c.Name, Value: json.RawMessage(c.Literal)}
	if c.Type != nil {
		j.Type = c.Type.Name
	}
	return j
}
