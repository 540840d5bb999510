//go:build js && !glint_cpu

package browser

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

func (d *device) CreateBindGroupLayout(entries []gpu.BindGroupLayoutEntry) (driver.BindGroupLayout, error) {
	converted := make(list, len(entries))
	for i, e := range entries {
		entry := dict{"binding": e.Binding, "visibility": uint32(e.Visibility)}
		switch {
		case e.Type.IsBuffer():
			entry["buffer"] = dict{"type": e.Type.String(), "hasDynamicOffset": e.HasDynamicOffset, "minBindingSize": e.MinBindingSize}
		case e.Type.IsSampler():
			entry["sampler"] = dict{"type": e.Type.String()}
		case e.Type == gpu.BindingStorageTexture:
			entry["storageTexture"] = dict{"access": e.Access.String(), "format": e.Format.String(), "viewDimension": e.ViewDimension.String()}
		default:
			entry["texture"] = dict{"sampleType": e.SampleType.String(), "viewDimension": e.ViewDimension.String(), "multisampled": e.Multisampled}
		}
		converted[i] = entry
	}
	return d.plain("createBindGroupLayout", dict{"entries": converted})
}

func (d *device) CreatePipelineLayout(groups []driver.BindGroupLayout, immediateSize uint32) (driver.PipelineLayout, error) {
	layouts := make(list, len(groups))
	for i, g := range groups {
		layouts[i] = handleOf(g)
	}
	return d.plain("createPipelineLayout", dict{"bindGroupLayouts": layouts, "immediateSize": immediateSize})
}

func (d *device) CreateBindGroup(desc *driver.BindGroupDescriptor) (driver.BindGroup, error) {
	entries := make(list, len(desc.Entries))
	for i, e := range desc.Entries {
		entry := dict{"binding": e.Binding}
		switch {
		case e.Buffer != nil:
			entry["resource"] = dict{"buffer": handleOf(e.Buffer), "offset": e.Offset, "size": e.Size}
		case e.View != nil:
			entry["resource"] = handleOf(e.View)
		default:
			entry["resource"] = handleOf(e.Sampler)
		}
		entries[i] = entry
	}
	return d.plain("createBindGroup", dict{"layout": handleOf(desc.Layout), "entries": entries})
}
