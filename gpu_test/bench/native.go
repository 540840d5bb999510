//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/glint/glint/internal/wgpunative"
)

// native is a device of wgpu-native, used through its C API and nothing of glint's.
type native struct {
	device wgpunative.Device
	queue  wgpunative.Queue
	err    error
}

// openNative prefers the adapter with the given name.
func openNative(name string) (*native, error) {
	if err := wgpunative.Load(); err != nil {
		return nil, err
	}
	adapters := wgpunative.CreateInstance(wgpunative.InstanceBackendVulkan).EnumerateAdapters()
	if len(adapters) == 0 {
		return nil, errors.New("wgpu-native finds no Vulkan adapter")
	}
	a := adapters[0]
	named := slices.IndexFunc(adapters, func(a wgpunative.Adapter) bool {
		var info wgpunative.AdapterInfo
		defer info.FreeMembers()
		return a.GetInfo(&info) && info.Device.String() == name
	})
	if named >= 0 {
		a = adapters[named]
	}
	features := slices.DeleteFunc([]wgpunative.FeatureName{wgpunative.FeatureNamed("shader-f16"), wgpunative.FeatureNamed("subgroup")},
		func(f wgpunative.FeatureName) bool { return !a.HasFeature(f) })
	n := new(native)
	var err error
	n.device, _, err = a.RequestDevice(wgpunative.DeviceDescriptor{RequiredFeatures: wgpunative.ArrayOf(features)}, n)
	if err != nil {
		return nil, err
	}
	n.queue = n.device.GetQueue()
	return n, nil
}

func (n *native) UncapturedError(_ wgpunative.ErrorType, message string) { n.DeviceLost(message) }

func (n *native) DeviceLost(message string) {
	n.err = cmp.Or(n.err, errors.New("wgpu-native: "+message))
}

// A nativeJob is a job on wgpu-native.
type nativeJob struct {
	*native
	buffers  []wgpunative.Buffer
	readback wgpunative.Buffer
	steps    []nativeStep

	render wgpunative.RenderPipeline
	pass   *wgpunative.RenderPassDescriptor
}

type nativeStep struct {
	pipeline wgpunative.ComputePipeline
	group    wgpunative.BindGroup
	x, y     uint32
}

func (n *native) load(j *job) (*nativeJob, error) {
	module := n.device.CreateWGSLModule(j.name, j.source)
	defer module.Release()
	w := &nativeJob{native: n}
	for i, contents := range j.buffers {
		w.buffers = append(w.buffers, n.device.CreateBuffer(&wgpunative.BufferDescriptor{
			Size:  uint64(len(contents)),
			Usage: wgpunative.BufferUsageStorage | wgpunative.BufferUsageUniform | wgpunative.BufferUsageCopySrc | wgpunative.BufferUsageCopyDst,
		}))
		if err := w.write(i, contents); err != nil {
			return nil, err
		}
	}
	w.readback = n.device.CreateBuffer(&wgpunative.BufferDescriptor{
		Size: uint64(len(j.buffers[0])), Usage: wgpunative.BufferUsageMapRead | wgpunative.BufferUsageCopyDst,
	})
	if j.draws {
		w.prepareDraws(module)
	}
	pipelines, groups := map[string]wgpunative.ComputePipeline{}, map[string]wgpunative.BindGroup{}
	for _, s := range j.steps {
		if !j.draws && pipelines[s.entry] == 0 {
			pipelines[s.entry] = n.device.CreateComputePipeline(&wgpunative.ComputePipelineDescriptor{
				Compute: wgpunative.ComputeState{Module: module, EntryPoint: wgpunative.StringOf(s.entry)},
			})
		}
		if n.err != nil {
			return nil, n.err
		}
		key := s.key()
		if groups[key] == 0 {
			groups[key] = w.bind(pipelines[s.entry], s, j)
		}
		w.steps = append(w.steps, nativeStep{pipelines[s.entry], groups[key], uint32(s.x), uint32(s.y)})
	}
	return w, n.err
}

func (w *nativeJob) prepareDraws(module wgpunative.ShaderModule) {
	const all = 0xf
	format := wgpunative.TextureFormatNamed("rgba8unorm")
	target := w.device.CreateTexture(&wgpunative.TextureDescriptor{
		Usage: wgpunative.TextureUsageRenderAttachment, Dimension: wgpunative.TextureDimension2D, Format: format,
		Size: wgpunative.Extent3D{Width: 1, Height: 1, DepthOrArrayLayers: 1}, MipLevelCount: 1, SampleCount: 1,
	})
	w.pass = &wgpunative.RenderPassDescriptor{ColorAttachments: wgpunative.ArrayOf([]wgpunative.RenderPassColorAttachment{{
		View: target.CreateView(nil), DepthSlice: wgpunative.Undefined, LoadOp: wgpunative.LoadOpClear, StoreOp: wgpunative.StoreOpStore,
	}})}
	w.render = w.device.CreateRenderPipeline(&wgpunative.RenderPipelineDescriptor{
		Vertex: wgpunative.VertexState{Module: module, EntryPoint: wgpunative.StringOf("cover")},
		Primitive: wgpunative.PrimitiveState{
			Topology: wgpunative.PrimitiveTopologyTriangleList, FrontFace: wgpunative.FrontFaceCCW, CullMode: wgpunative.CullModeNone,
		},
		Multisample: wgpunative.MultisampleState{Count: 1, Mask: all},
		Fragment: &wgpunative.FragmentState{
			Module: module, EntryPoint: wgpunative.StringOf("count"),
			Targets: wgpunative.ArrayOf([]wgpunative.ColorTargetState{{Format: format, WriteMask: all}}),
		},
	})
}

func (w *nativeJob) bind(p wgpunative.ComputePipeline, s step, j *job) wgpunative.BindGroup {
	var desc wgpunative.BindGroupDescriptor
	if j.draws {
		desc.Layout = w.render.GetBindGroupLayout(0)
	} else {
		desc.Layout = p.GetBindGroupLayout(0)
	}
	defer desc.Layout.Release()
	var entries []wgpunative.BindGroupEntry
	for binding, i := range s.buffers {
		entries = append(entries, wgpunative.BindGroupEntry{Binding: binding, Buffer: w.buffers[i], Size: uint64(len(j.buffers[i]))})
	}
	desc.Entries = wgpunative.ArrayOf(entries)
	return w.device.CreateBindGroup(&desc)
}

func (w *nativeJob) record() wgpunative.CommandEncoder {
	encoder := w.device.CreateCommandEncoder()
	if w.render != 0 {
		pass := encoder.BeginRenderPass(w.pass)
		pass.SetPipeline(w.render)
		for _, s := range w.steps {
			pass.SetBindGroup(0, s.group, nil)
			pass.Draw(3, 1, 0, 0)
		}
		pass.End()
		pass.Release()
		return encoder
	}
	pass := encoder.BeginComputePass(nil)
	for i, s := range w.steps {
		if i == 0 || s.pipeline != w.steps[i-1].pipeline {
			pass.SetPipeline(s.pipeline)
		}
		pass.SetBindGroup(0, s.group, nil)
		pass.DispatchWorkgroups(s.x, s.y, 1)
	}
	pass.End()
	pass.Release()
	return encoder
}

func (w *nativeJob) finish(encoder wgpunative.CommandEncoder) error {
	commands := encoder.Finish()
	if w.err == nil { // wgpu-native aborts on invalid commands.
		w.queue.SubmitForIndex([]wgpunative.CommandBuffer{commands})
	}
	commands.Release()
	encoder.Release()
	return w.err
}

func (w *nativeJob) submit() error { return w.finish(w.record()) }

func (w *nativeJob) wait() error {
	w.device.Poll(true)
	return w.err
}

func (w *nativeJob) write(i int, data []byte) error {
	w.queue.WriteBuffer(w.buffers[i], 0, data)
	return w.err
}

func (w *nativeJob) read(into []byte) error {
	return w.readAfter(w.device.CreateCommandEncoder(), into)
}

// run writes the first buffer, runs the steps and reads it back, in one submission.
func (w *nativeJob) run(data []byte) error {
	return cmp.Or(w.write(0, data), w.readAfter(w.record(), data))
}

func (w *nativeJob) readAfter(encoder wgpunative.CommandEncoder, into []byte) error {
	size := uint64(len(into))
	encoder.CopyBufferToBuffer(w.buffers[0], 0, w.readback, 0, size)
	if err := w.finish(encoder); err != nil {
		return err
	}
	mapped := errors.New("wgpu-native has not mapped the buffer")
	w.readback.MapAsync(wgpunative.MapModeRead, 0, size, func(err error) { mapped = err })
	if err := w.wait(); err != nil || mapped != nil {
		return cmp.Or(err, mapped)
	}
	copy(into, w.readback.GetMappedRange(0, size))
	w.readback.Unmap()
	return nil
}

// release frees the memory. The small objects last as long as the process.
func (w *nativeJob) release() {
	for _, b := range append(w.buffers, w.readback) {
		b.Destroy()
	}
}
