//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

type bindGroupLayout struct {
	*object[native.BindGroupLayout]
	entries []native.BindGroupLayoutEntry
}

func (d *device) CreateBindGroupLayout(entries []gpu.BindGroupLayoutEntry) (driver.BindGroupLayout, error) {
	converted := make([]native.BindGroupLayoutEntry, len(entries))
	for i, e := range entries {
		converted[i] = layoutEntry(e)
	}
	o, err := create(d, func() native.BindGroupLayout {
		return d.handle.CreateBindGroupLayout(&native.BindGroupLayoutDescriptor{Entries: native.LayOut(converted)})
	})
	if err != nil {
		return nil, err
	}
	return &bindGroupLayout{o, converted}, nil
}

func layoutEntry(e gpu.BindGroupLayoutEntry) native.BindGroupLayoutEntry {
	entry := native.BindGroupLayoutEntry{Binding: e.Binding, Visibility: native.ShaderStage(e.Visibility)}
	dimension := native.TextureViewDimension(e.ViewDimension)
	switch {
	case e.Type.IsBuffer():
		// The runtime has checked MinBindingSize against the shader as it was written.
		entry.Buffer = native.BufferBindingLayout{Type: bufferBindings[e.Type], HasDynamicOffset: native.BoolOf(e.HasDynamicOffset)}
	case e.Type.IsSampler():
		entry.Sampler.Type = samplerBindings[e.Type]
	case e.Type == gpu.BindingStorageTexture:
		entry.StorageTexture = native.StorageTextureBindingLayout{
			Access: from(native.StorageTextureAccessWriteOnly, e.Access), Format: formatOf(e.Format), ViewDimension: dimension,
		}
	default:
		entry.Texture = native.TextureBindingLayout{
			SampleType: from(native.TextureSampleTypeFloat, e.SampleType), ViewDimension: dimension, Multisampled: native.BoolOf(e.Multisampled),
		}
	}
	return entry
}

// A pipelineLayout is made once for each kind of pass, because wgpu-native 27 has
// a pass set immediates for exactly the stages that the layout names.
type pipelineLayout struct {
	compute, render *object[native.PipelineLayout]
}

func (l *pipelineLayout) Destroy() {
	l.compute.Destroy()
	l.render.Destroy()
}

func (d *device) CreatePipelineLayout(groups []driver.BindGroupLayout, immediateSize uint32) (driver.PipelineLayout, error) {
	layouts := make([]native.BindGroupLayout, len(groups))
	for i, g := range groups {
		layouts[i] = handleOf[native.BindGroupLayout](g)
	}
	layoutFor := func(stages native.ShaderStage) (*object[native.PipelineLayout], error) {
		return create(d, func() native.PipelineLayout { return d.handle.CreatePipelineLayout(layouts, immediateSize, stages) })
	}
	compute, err := layoutFor(native.ShaderStageCompute)
	if err != nil {
		return nil, err
	}
	render, err := layoutFor(native.RenderStages)
	if err != nil {
		compute.Destroy()
		return nil, err
	}
	return &pipelineLayout{compute, render}, nil
}

type bindGroup struct {
	*object[native.BindGroup]
	mappable []*buffer // those of its buffers whose last use matters
}

func (d *device) CreateBindGroup(desc *driver.BindGroupDescriptor) (driver.BindGroup, error) {
	entries := make([]native.BindGroupEntry, len(desc.Entries))
	layout := desc.Layout.(*bindGroupLayout)
	var mappable []*buffer
	for i, e := range desc.Entries {
		if b, ok := e.Buffer.(*buffer); ok && b.mappable {
			mappable = append(mappable, b)
		}
		if layout.entries[i].Buffer.Type == native.BufferBindingTypeUniform {
			e.Size = uniformSize(e.Size)
		}
		entries[i] = native.BindGroupEntry{
			Binding: e.Binding, Buffer: handleOf[native.Buffer](e.Buffer), Offset: e.Offset, Size: e.Size,
			Sampler: handleOf[native.Sampler](e.Sampler), TextureView: handleOf[native.TextureView](e.View),
		}
	}
	o, err := create(d, func() native.BindGroup {
		return d.handle.CreateBindGroup(&native.BindGroupDescriptor{
			Layout: layout.handle, Entries: native.ArrayOf(entries),
		})
	})
	if err != nil {
		return nil, err
	}
	return &bindGroup{o, mappable}, nil
}
