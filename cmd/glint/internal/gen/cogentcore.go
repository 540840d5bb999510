package gen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
)

// This file spells WebGPU's vocabulary as github.com/cogentcore/webgpu/wgpu does.

var cogentcoreFuncs = template.FuncMap{
	"layout":      func(p *program) (reflect.Layout, error) { return reflect.LayoutOf(p.Entries...) },
	"layoutEntry": layoutEntry,
	"slots":       slots,
	"resource":    resource,
	"stage":       func(e reflect.EntryPoint) string { return exported(e.Stage.String()) },
	"isFixed":     func(size [3]uint32) bool { return size[0] != 0 && size[1] != 0 && size[2] != 0 },
}

// checkCogentcore refuses what that package cannot bind.
func (p *plan) checkCogentcore() error {
	for _, m := range p.Modules {
		for _, program := range m.Programs {
			if _, err := reflect.LayoutOf(program.Entries...); err != nil {
				return fmt.Errorf("%s: %w", m.Title, err)
			}
			for _, b := range program.Bindings {
				format := b.Layout.Format.String()
				switch {
				case b.Immediate:
					return fmt.Errorf("%s: cogentcore/webgpu has no immediates, which '%s' needs; make it a uniform", m.Title, b.Name)
				case b.Layout.Type == gpu.BindingExternalTexture, strings.HasSuffix(format, "16unorm"), strings.HasSuffix(format, "16snorm"):
					return fmt.Errorf("%s: cogentcore/webgpu cannot bind '%s', which is a %s", m.Title, b.Name, b.Type)
				}
			}
		}
	}
	return nil
}

// slots sorts a program's bindings into groups. Where its two stages have
// different names for one slot, the first stands for both.
func slots(p *program) (groups [][]binding) {
	for _, b := range p.Bindings {
		for len(groups) <= int(b.Group) {
			groups = append(groups, nil)
		}
		if !slices.ContainsFunc(groups[b.Group], func(other binding) bool { return other.Layout.Binding == b.Layout.Binding }) {
			groups[b.Group] = append(groups[b.Group], b)
		}
	}
	return groups
}

// resource returns the name of both the type and the field of BindGroupEntry that hold a binding.
func resource(b binding) string {
	switch {
	case b.Layout.Type.IsBuffer():
		return "Buffer"
	case b.Layout.Type.IsSampler():
		return "Sampler"
	default:
		return "TextureView"
	}
}

// formatParts splits the name of a storage format into its channels and their type.
var formatParts = regexp.MustCompile(`^(.*\d)(\D+)$`)

func layoutEntry(e gpu.BindGroupLayoutEntry) string {
	var stages []string
	for _, s := range []gpu.ShaderStage{gpu.StageVertex, gpu.StageFragment, gpu.StageCompute} {
		if e.Visibility&s != 0 {
			stages = append(stages, "wgpu.ShaderStage"+exported(s.String()))
		}
	}
	text := fmt.Sprintf("Binding: %d,\nVisibility: %s,\n", e.Binding, strings.Join(stages, " | "))
	kind := exported(e.Type.String())
	dimension := "ViewDimension: wgpu.TextureViewDimension" + strings.ReplaceAll(strings.TrimPrefix(exported(e.ViewDimension.String()), "X"), "d", "D")
	switch {
	case e.Type.IsBuffer():
		return text + fmt.Sprintf("Buffer: wgpu.BufferBindingLayout{Type: wgpu.BufferBindingType%s, MinBindingSize: %d},", kind, e.MinBindingSize)
	case e.Type.IsSampler():
		return text + fmt.Sprintf("Sampler: wgpu.SamplerBindingLayout{Type: wgpu.SamplerBindingType%s},", kind)
	case e.Type == gpu.BindingStorageTexture:
		parts := formatParts.FindStringSubmatch(e.Format.String())
		return text + fmt.Sprintf("StorageTexture: wgpu.StorageTextureBindingLayout{Access: wgpu.StorageTextureAccess%s, Format: wgpu.TextureFormat%s, %s},",
			exported(e.Access.String()), strings.ToUpper(parts[1])+exported(parts[2]), dimension)
	}
	if e.Multisampled {
		dimension += ", Multisampled: true"
	}
	return text + fmt.Sprintf("Texture: wgpu.TextureBindingLayout{SampleType: wgpu.TextureSampleType%s, %s},", exported(e.SampleType.String()), dimension)
}
