package replay

import (
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// requestDevice gives a trace those of its features that the adapter has: most ask
// for many, and use few.
func (m *machine) requestDevice() error {
	names := arg[struct{ RequiredFeatures []string }](m, 0).RequiredFeatures
	var wanted gpu.Features
	for feature := gpu.Features(1); feature != 0; feature <<= 1 {
		if slices.Contains(names, feature.String()) {
			wanted |= feature
		}
	}
	features := wanted & m.player.adapter.Features
	m.missing |= wanted &^ features
	d, err := m.player.take(features)
	if err != nil {
		return err
	}
	o := &object{handle: d, features: features}
	o.device = o
	m.objects[m.call.ID] = o
	return nil
}

// device carries out a method of a device or of its queue.
func (m *machine) device(d *runtime.Device) error {
	switch m.call.Op {
	case "createBuffer":
		return m.createBuffer(d)
	case "createTexture":
		t, err := d.CreateTexture(m.textureDescriptor())
		return keep(m, t, err)
	case "createSampler":
		s, err := d.CreateSampler(m.samplerDescriptor())
		return keep(m, s, err)
	case "createBindGroupLayout":
		l, err := d.CreateBindGroupLayout(m.bindGroupLayoutDescriptor())
		return keep(m, l, err)
	case "createPipelineLayout":
		l, err := d.CreatePipelineLayout(m.pipelineLayoutDescriptor())
		return keep(m, l, err)
	case "createBindGroup":
		g, err := d.CreateBindGroup(m.bindGroupDescriptor())
		return keep(m, g, err)
	case "createShaderModule":
		module, err := shader.Compile("shader.wgsl", arg[struct{ Code string }](m, 0).Code)
		return keep(m, module, err)
	case "createComputePipeline":
		p, err := d.CreateComputePipeline(m.computePipelineDescriptor())
		return keep(m, p, err)
	case "createRenderPipeline":
		p, err := d.CreateRenderPipeline(m.renderPipelineDescriptor())
		return keep(m, p, err)
	case "createQuerySet":
		q, err := d.CreateQuerySet(m.querySetDescriptor())
		return keep(m, q, err)
	case "createCommandEncoder":
		return keep(m, d.CreateCommandEncoder(""), nil)
	case "createRenderBundleEncoder":
		return m.createRenderBundleEncoder(d)
	case "submit":
		return d.Submit(getAll[runtime.CommandBuffer](m, arg[[]int](m, 0))...)
	case "onSubmittedWorkDone":
		return d.Wait(m.ctx)
	case "writeBuffer":
		return m.bufferArg(0).Write(m.u64(1), arg[[]byte](m, 2))
	case "writeTexture":
		return m.writeTexture()
	case "destroy":
		return m.destroyDevice(d)
	}
	return m.unknownMethod()
}

func (m *machine) destroyDevice(d *runtime.Device) error {
	m.self.closed = true
	for _, o := range m.objects {
		if o.device == m.self {
			_ = o.unmap() // What is written back no longer matters.
		}
	}
	return d.Close()
}

func (m *machine) querySetDescriptor() runtime.QuerySetDescriptor {
	d := arg[struct {
		Type  enum[gpu.QueryType]
		Count uint32
	}](m, 0)
	return runtime.QuerySetDescriptor{Type: d.Type.value, Count: d.Count}
}
