//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// A descriptor pool holds no more than this many descriptors, unless one set needs more.
const maxPoolDescriptors = 4096

// A groupLayout owns the descriptor sets of its bind groups. Each of its pools is made
// to measure and emptied at once, and sets are reused but never freed, so a pool can
// neither run out nor fragment.
type groupLayout struct {
	device   *device
	handle   vk.DescriptorSetLayout
	bindings []vk.DescriptorSetLayoutBinding
	pools    []vk.DescriptorPool
	sets     int // in all pools
	idle     []vk.DescriptorSet
}

var shaderStages = map[gpu.ShaderStage]uint32{
	gpu.StageVertex: vk.ShaderStageVertex, gpu.StageFragment: vk.ShaderStageFragment, gpu.StageCompute: vk.ShaderStageCompute,
}

func descriptorType(e gpu.BindGroupLayoutEntry) uint32 {
	switch {
	case e.Type == gpu.BindingUniformBuffer && e.HasDynamicOffset:
		return vk.DescriptorTypeUniformBufferDynamic
	case e.Type == gpu.BindingUniformBuffer:
		return vk.DescriptorTypeUniformBuffer
	case e.HasDynamicOffset:
		return vk.DescriptorTypeStorageBufferDynamic
	case e.Type.IsBuffer():
		return vk.DescriptorTypeStorageBuffer
	case e.Type.IsSampler():
		return vk.DescriptorTypeSampler
	case e.Type == gpu.BindingStorageTexture:
		return vk.DescriptorTypeStorageImage
	}
	return vk.DescriptorTypeSampledImage
}

func (d *device) CreateBindGroupLayout(entries []gpu.BindGroupLayoutEntry) (driver.BindGroupLayout, error) {
	bindings := make([]vk.DescriptorSetLayoutBinding, len(entries))
	for i, e := range entries {
		bindings[i] = vk.DescriptorSetLayoutBinding{
			Binding: e.Binding, DescriptorType: descriptorType(e), DescriptorCount: 1, StageFlags: translateBits(e.Visibility, shaderStages),
		}
	}
	handle, err := d.vk.CreateDescriptorSetLayout(&vk.DescriptorSetLayoutCreateInfo{
		SType: vk.STypeDescriptorSetLayoutCreateInfo, BindingCount: vk.Len(bindings), Bindings: vk.First(bindings),
	})
	if err != nil {
		return nil, failure("create a bind group layout", err)
	}
	return &groupLayout{device: d, handle: handle, bindings: bindings}, nil
}

func (l *groupLayout) Destroy() { l.device.retire(l) }

func (l *groupLayout) free() {
	for _, pool := range l.pools {
		l.device.vk.DestroyDescriptorPool(pool)
	}
	l.device.disposer.add(l)
}

func (l *groupLayout) dispose() { l.device.vk.DestroyDescriptorSetLayout(l.handle) }

// grow adds a pool, which doubles the number of sets until pools are as large as they get.
func (l *groupLayout) grow() error {
	n := min(max(l.sets, 2), max(maxPoolDescriptors/(len(l.bindings)+1), 1))
	sizes := make([]vk.DescriptorPoolSize, len(l.bindings))
	for i, b := range l.bindings {
		sizes[i] = vk.DescriptorPoolSize{Type: b.DescriptorType, DescriptorCount: uint32(n)}
	}
	if len(sizes) == 0 { // Older drivers refuse a pool of nothing.
		sizes = []vk.DescriptorPoolSize{{Type: vk.DescriptorTypeSampler, DescriptorCount: 1}}
	}
	device := l.device.vk
	pool, err := device.CreateDescriptorPool(&vk.DescriptorPoolCreateInfo{
		SType: vk.STypeDescriptorPoolCreateInfo, MaxSets: uint32(n), PoolSizeCount: vk.Len(sizes), PoolSizes: vk.First(sizes),
	})
	if err != nil {
		return failure("create a descriptor pool", err)
	}
	sets, err := device.AllocateDescriptorSets(pool, slices.Repeat([]vk.DescriptorSetLayout{l.handle}, n))
	if err != nil {
		device.DestroyDescriptorPool(pool)
		return failure("allocate descriptor sets", err)
	}
	l.pools = append(l.pools, pool)
	l.idle = append(l.idle, sets...)
	l.sets += n
	return nil
}

type bindGroup struct {
	layout *groupLayout
	handle vk.DescriptorSet
	uses   []use
}

func (d *device) CreateBindGroup(desc *driver.BindGroupDescriptor) (driver.BindGroup, error) {
	l := desc.Layout.(*groupLayout)
	if len(l.idle) == 0 {
		if err := l.grow(); err != nil {
			return nil, err
		}
	}
	g := &bindGroup{layout: l, handle: pop(&l.idle), uses: appendUses(make([]use, 0, len(desc.Uses)), desc.Uses)}

	writes := make([]vk.WriteDescriptorSet, len(desc.Entries))
	for i, e := range desc.Entries {
		w := &writes[i]
		*w = vk.WriteDescriptorSet{
			SType: vk.STypeWriteDescriptorSet, DstSet: g.handle, DstBinding: e.Binding,
			DescriptorCount: 1, DescriptorType: l.bindings[i].DescriptorType,
		}
		switch {
		case e.Buffer != nil:
			// A uniform binding may end in half a word, which a robust device would not read.
			w.BufferInfo = &vk.DescriptorBufferInfo{Buffer: e.Buffer.(*buffer).handle, Offset: e.Offset, Range: alignUp(e.Size, 4)}
		case e.View != nil:
			v := e.View.(*view)
			w.ImageInfo = &vk.DescriptorImageInfo{ImageView: v.handle, ImageLayout: v.texture.home}
		default:
			w.ImageInfo = &vk.DescriptorImageInfo{Sampler: e.Sampler.(*sampler).handle}
		}
	}
	d.vk.UpdateDescriptorSets(writes)
	return g, nil
}

func (g *bindGroup) Destroy() { g.layout.device.retire(g) }
func (g *bindGroup) free()    { g.layout.idle = append(g.layout.idle, g.handle) }

const allStages = vk.ShaderStageVertex | vk.ShaderStageFragment | vk.ShaderStageCompute

type pipelineLayout struct {
	device *device
	handle vk.PipelineLayout
	groups int
}

// CreatePipelineLayout gives every layout the same push constants, so that immediates
// outlast the guard's pipeline.
func (d *device) CreatePipelineLayout(groups []driver.BindGroupLayout, _ uint32) (driver.PipelineLayout, error) {
	sets := make([]vk.DescriptorSetLayout, len(groups))
	for i, g := range groups {
		sets[i] = g.(*groupLayout).handle
	}
	handle, err := d.vk.CreatePipelineLayout(&vk.PipelineLayoutCreateInfo{
		SType: vk.STypePipelineLayoutCreateInfo, SetLayoutCount: vk.Len(sets), SetLayouts: vk.First(sets),
		PushConstantRangeCount: 1,
		PushConstantRanges:     &vk.PushConstantRange{StageFlags: allStages, Size: d.adapter.immediateSize()},
	})
	if err != nil {
		return nil, failure("create a pipeline layout", err)
	}
	return &pipelineLayout{d, handle, len(groups)}, nil
}

func (l *pipelineLayout) Destroy() { l.device.retire(l) }
func (l *pipelineLayout) free()    { l.device.disposer.add(l) }
func (l *pipelineLayout) dispose() { l.device.vk.DestroyPipelineLayout(l.handle) }
