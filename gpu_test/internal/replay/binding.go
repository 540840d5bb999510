package replay

import (
	"encoding/json"
	"errors"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// A layoutEntry has one of its five kinds of resource set.
type layoutEntry struct {
	Binding    uint32
	Visibility gpu.ShaderStage

	Buffer *struct {
		Type             enum[gpu.BindingType]
		HasDynamicOffset bool
		MinBindingSize   uint64
	}
	Sampler *struct{ Type enum[gpu.BindingType] }
	Texture *struct {
		SampleType    enum[gpu.SampleType]
		ViewDimension enum[gpu.ViewDimension]
		Multisampled  bool
	}
	StorageTexture *struct {
		Access        enum[gpu.StorageAccess]
		Format        format
		ViewDimension enum[gpu.ViewDimension]
	}
	ExternalTexture *struct{}
}

func (e layoutEntry) convert() gpu.BindGroupLayoutEntry {
	to := gpu.BindGroupLayoutEntry{Binding: e.Binding, Visibility: e.Visibility}
	switch {
	case e.Buffer != nil:
		to.Type = e.Buffer.Type.or(gpu.BindingUniformBuffer)
		to.HasDynamicOffset = e.Buffer.HasDynamicOffset
		to.MinBindingSize = e.Buffer.MinBindingSize
	case e.Sampler != nil:
		to.Type = e.Sampler.Type.or(gpu.BindingFilteringSampler)
	case e.Texture != nil:
		to.Type = gpu.BindingTexture
		to.SampleType = e.Texture.SampleType.value
		to.ViewDimension = e.Texture.ViewDimension.value
		to.Multisampled = e.Texture.Multisampled
	case e.StorageTexture != nil:
		to.Type = gpu.BindingStorageTexture
		to.Access = e.StorageTexture.Access.value
		to.Format = e.StorageTexture.Format.value
		to.ViewDimension = e.StorageTexture.ViewDimension.value
	case e.ExternalTexture != nil:
		to.Type = gpu.BindingExternalTexture
	}
	return to
}

func (m *machine) bindGroupLayoutDescriptor() runtime.BindGroupLayoutDescriptor {
	var desc runtime.BindGroupLayoutDescriptor
	for _, e := range arg[struct{ Entries []layoutEntry }](m, 0).Entries {
		desc.Entries = append(desc.Entries, e.convert())
	}
	return desc
}

func (m *machine) pipelineLayoutDescriptor() runtime.PipelineLayoutDescriptor {
	d := arg[struct {
		BindGroupLayouts []int
		ImmediateSize    uint32
	}](m, 0)
	return runtime.PipelineLayoutDescriptor{BindGroupLayouts: getAll[runtime.BindGroupLayout](m, d.BindGroupLayouts), ImmediateSize: d.ImmediateSize}
}

func (m *machine) getBindGroupLayout(p pipeline) error {
	layout := p.BindGroupLayout(m.u32(0))
	if layout == nil {
		return keep(m, layout, errors.New("the pipeline has no such group"))
	}
	return keep(m, layout, nil)
}

// A resource is an object, or a range of a buffer.
type resource struct {
	ID           int `json:"buffer"`
	Offset, Size uint64
}

func (r *resource) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, &r.ID)
	}
	type fields resource // without this method
	return json.Unmarshal(text, (*fields)(r))
}

func (m *machine) bindGroupDescriptor() runtime.BindGroupDescriptor {
	d := arg[struct {
		Layout  int
		Entries []struct {
			Binding  uint32
			Resource resource
		}
	}](m, 0)
	desc := runtime.BindGroupDescriptor{Layout: get[runtime.BindGroupLayout](m, d.Layout)}
	for _, e := range d.Entries {
		to := runtime.BindGroupEntry{Binding: e.Binding, Offset: e.Resource.Offset, Size: e.Resource.Size}
		switch id := e.Resource.ID; {
		case is[runtime.Buffer](m, id):
			to.Buffer = get[runtime.Buffer](m, id)
		case is[runtime.Sampler](m, id):
			to.Sampler = get[runtime.Sampler](m, id)
		default:
			to.TextureView = m.view(id)
		}
		desc.Entries = append(desc.Entries, to)
	}
	return desc
}
