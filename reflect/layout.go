package reflect

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// maxGroups bounds the list that LayoutOf makes. No device has so many.
const maxGroups = 256

// A Layout is what a pipeline needs bound.
type Layout struct {
	// Groups holds the entries of each bind group, sorted by binding. A group that
	// is unused, below one that is used, is empty.
	Groups        [][]gpu.BindGroupLayoutEntry
	ImmediateSize uint32 // in bytes
}

// LayoutOf returns WebGPU's default layout for a pipeline made of the entry
// points. It fails if two of them use one binding in ways that no entry serves.
func LayoutOf(stages ...EntryPoint) (Layout, error) {
	var layout Layout
	var all []Binding
	for _, e := range stages {
		all = append(all, e.Bindings...)
		if e.Immediate != nil {
			layout.ImmediateSize = max(layout.ImmediateSize, uint32(min(ir.RoundUp(e.Immediate.Type.Size, 4), 1<<31)))
		}
	}
	sortBindings(all)
	for i, b := range all {
		if b.Group >= maxGroups {
			return Layout{}, fmt.Errorf("'%s' is in @group(%d), but a pipeline has at most %d groups", b.Name, b.Group, maxGroups)
		}
		for len(layout.Groups) <= int(b.Group) {
			layout.Groups = append(layout.Groups, nil)
		}
		group := layout.Groups[b.Group]
		if len(group) == 0 || group[len(group)-1].Binding != b.Binding {
			layout.Groups[b.Group] = append(group, b.Layout)
		} else if other := all[i-1]; !merge(&group[len(group)-1], b.Layout) {
			return Layout{}, fmt.Errorf("'%s' (%s) and '%s' (%s) share @group(%d) @binding(%d), but need different kinds of resource",
				other.Name, other.Type, b.Name, b.Type, b.Group, b.Binding)
		}
	}
	return layout, nil
}

// merge widens entry to serve other too, and reports whether it could.
func merge(entry *gpu.BindGroupLayoutEntry, other gpu.BindGroupLayoutEntry) bool {
	entry.Visibility |= other.Visibility
	entry.MinBindingSize = max(entry.MinBindingSize, other.MinBindingSize)
	// What has been widened no longer counts as a difference.
	other.Visibility = entry.Visibility
	other.MinBindingSize = entry.MinBindingSize
	if entry.SampleType != other.SampleType && isFloat(entry.SampleType) && isFloat(other.SampleType) {
		entry.SampleType, other.SampleType = gpu.SampleFloat, gpu.SampleFloat
	}
	return *entry == other
}

func isFloat(t gpu.SampleType) bool { return t == gpu.SampleFloat || t == gpu.SampleUnfilterableFloat }

// usage is how entry points use a resource.
type usage struct {
	stages  gpu.ShaderStage
	sampled bool // it is a texture that meets a sampler
}

func (d *describer) binding(g *ir.Global, use usage) Binding {
	b := Binding{Name: g.Name, Group: g.Group, Binding: g.Binding, Type: d.typ(g.Type)}
	switch {
	case g.Type == ir.Sampler:
		b.Layout.Type = gpu.BindingFilteringSampler
	case g.Type == ir.SamplerComparison:
		b.Layout.Type = gpu.BindingComparisonSampler
	case g.Type.Kind == ir.KindTexture:
		b.Layout = textureLayout(g.Type.Texture, use.sampled)
	case g.Space == ir.SpaceUniform:
		b.Layout.Type = gpu.BindingUniformBuffer
	case g.Access == ir.Read:
		b.Layout.Type = gpu.BindingReadOnlyStorageBuffer
	default:
		b.Layout.Type = gpu.BindingStorageBuffer
	}
	b.MinSize = max(g.Type.Size, g.ViewSize)
	b.Layout.Binding = g.Binding
	b.Layout.Visibility = use.stages
	b.Layout.MinBindingSize = b.MinSize
	return b
}

var storageAccesses = [...]gpu.StorageAccess{ir.Read: gpu.AccessReadOnly, ir.Write: gpu.AccessWriteOnly, ir.ReadWrite: gpu.AccessReadWrite}

func textureLayout(t ir.Texture, sampled bool) gpu.BindGroupLayoutEntry {
	entry := gpu.BindGroupLayoutEntry{Type: gpu.BindingTexture, ViewDimension: t.Dim, Multisampled: t.Multisampled}
	switch {
	case t.Class == ir.TextureExternal:
		return gpu.BindGroupLayoutEntry{Type: gpu.BindingExternalTexture}
	case t.Class == ir.TextureStorage:
		entry.Type = gpu.BindingStorageTexture
		entry.Format = t.Format
		entry.Access = storageAccesses[t.Access]
	case t.Class == ir.TextureDepth:
		entry.SampleType = gpu.SampleDepth
	case t.Sampled == ir.ScalarI32:
		entry.SampleType = gpu.SampleSint
	case t.Sampled == ir.ScalarU32:
		entry.SampleType = gpu.SampleUint
	case !sampled:
		entry.SampleType = gpu.SampleUnfilterableFloat
	}
	return entry
}
