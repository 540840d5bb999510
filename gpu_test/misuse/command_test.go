package misuse

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// The labels that package rig gives.
const frame, step = `"frame"`, `"step"`

type (
	encoder     = *runtime.CommandEncoder
	computePass = *runtime.ComputePass
)

func encoders(u user) {
	b := u.buffer(16, anyBuffer)
	begin := func(e encoder) computePass { return e.BeginComputePass(runtime.ComputePassDescriptor{Label: "step"}) }
	u.refused(step, "Finish: compute pass", u.Try(func(e encoder) { begin(e) }))
	u.refused(step, "has not ended", u.Try(func(e encoder) { p := begin(e); e.ClearBuffer(b, 0, 4); p.End() }))
	u.refused(step, "has not ended", u.Try(func(e encoder) { p := begin(e); begin(e).End(); p.End() }))
	u.refused(step, "already ended", u.Try(func(e encoder) { p := begin(e); p.End(); p.End() }))
	u.refused(step, "already ended", u.Try(func(e encoder) { p := begin(e); p.End(); q := begin(e); p.SetBindGroup(0, nil); q.End() }))
	u.refused(frame, "already finished", u.Try(func(e encoder) { u.OK(second(e.Finish())) }))
	u.refused(frame, "offset 1", u.Try(func(e encoder) { e.ClearBuffer(b, 1, 4); e.ClearBuffer(nil, 0, 4) }))

	finished := func(r rig.Rig, record func(encoder)) *runtime.CommandBuffer {
		e := r.CreateCommandEncoder("it")
		record(e)
		commands, err := e.Finish()
		r.OK(err)
		return commands
	}
	empty := finished(u.Rig, func(encoder) {})
	u.refused("Submit", "command buffer is nil", u.Submit(empty, nil))
	u.refused(it, "given twice", u.Submit(empty, empty))
	u.refused(it, "another device", u.other.Submit(empty))
	u.refused(it, "another device", u.SubmitAndRead(u.T.Context(), empty, runtime.BufferRead{Buffer: u.foreign().buffer(4, anyBuffer)}))
	u.OK(u.Submit(empty))
	u.refused(it, "already been submitted", u.Submit(empty))

	kernel := u.Compute(twoBuffers, nil)
	group := u.Group(kernel.BindGroupLayout(0), b, u.buffer(16, anyBuffer))
	late := finished(u.Rig, rig.InCompute(func(p computePass) { p.SetBindGroup(0, group) }))
	b.Destroy()
	u.refused(`bind group "group": buffer "it"`, "is destroyed", u.Submit(late))
}

func bufferCopies(u user) {
	a, b := u.buffer(16, anyBuffer), u.buffer(16, anyBuffer)
	copying := func(src *runtime.Buffer, from uint64, dst *runtime.Buffer, to, size uint64) error {
		return u.Try(func(e encoder) { e.CopyBufferToBuffer(src, from, dst, to, size) })
	}
	u.refused(frame, "buffer is nil", copying(nil, 0, b, 0, 4))
	u.refused(it, "needs the usage COPY_SRC", copying(u.buffer(16, gpu.BufferCopyDst), 0, b, 0, 4))
	u.refused(it, "needs the usage COPY_DST", copying(a, 0, u.buffer(16, gpu.BufferCopySrc), 0, 4))
	u.refused(it, "offset 2 is not", copying(a, 2, b, 0, 4))
	u.refused(it, "offset 6 is not", copying(a, 0, b, 6, 4))
	u.refused(it, "size 5 is not", copying(a, 0, b, 0, 5))
	u.refused(it, "at offset 12 do not fit", copying(a, 12, b, 0, 8))
	u.refused(it, "at offset 4 do not fit", copying(a, 0, b, 4, runtime.WholeSize))
	u.refused(it, "do not fit", copying(a, 8, b, 8, math.MaxUint64-3))
	u.refused(it, "both the source and the destination", copying(a, 0, a, 8, 4))
	u.refused(it, "another device", copying(u.foreign().buffer(16, anyBuffer), 0, b, 0, 4))
	u.refused(it, "needs the usage COPY_DST", u.Try(func(e encoder) { e.ClearBuffer(u.buffer(4, gpu.BufferStorage), 0, 4) }))
	u.refused(it, "do not fit", u.Try(func(e encoder) { e.ClearBuffer(a, 20, runtime.WholeSize) }))
}

func textureCopies(u user) {
	type linear = runtime.TexelCopyBuffer
	type at = runtime.TexelCopyTexture
	b, whole := u.buffer(4096, anyBuffer), size(8, 8, 1)
	rows := linear{Buffer: b, BytesPerRow: 256}
	in := func(d textureDesc) at { return at{Texture: u.texture(d)} }
	up := func(from linear, to at, size extent) error {
		return u.Try(func(e encoder) { e.CopyBufferToTexture(from, to, size) })
	}
	down := func(from at, size extent) error {
		return u.Try(func(e encoder) { e.CopyTextureToBuffer(from, rows, size) })
	}
	layers, combined := in(textureDesc{Size: size(128, 8, 3)}), in(textureDesc{Format: gpu.FormatDepth24PlusStencil8})
	depthOnly, stencilOnly := at{Texture: combined.Texture, Aspect: gpu.AspectDepthOnly}, at{Texture: combined.Texture, Aspect: gpu.AspectStencilOnly}
	u.refused(frame, "texture is nil", up(rows, at{}, whole))
	u.refused(it, "needs BytesPerRow", up(linear{Buffer: b}, layers, whole))
	u.refused(it, "needs RowsPerImage", up(rows, layers, size(8, 8, 2)))
	u.refused(it, "BytesPerRow 32 is not a multiple of 256", up(linear{Buffer: b, BytesPerRow: 32}, layers, whole))
	u.refused(it, "less than the 260 bytes of a row", up(rows, layers, size(65, 1, 1)))
	u.refused(it, "less than the 8 rows", up(linear{Buffer: b, BytesPerRow: 256, RowsPerImage: 7}, layers, whole))
	u.refused(it, "offset 2 is not a multiple of 4", up(linear{Buffer: b, Offset: 2}, layers, size(1, 1, 1)))
	u.refused(it, "offset 1 is not a multiple of 4", up(linear{Buffer: b, Offset: 1, BytesPerRow: 256}, stencilOnly, whole))
	u.refused(it, "1824 bytes at offset 2276 do not fit", up(linear{Buffer: b, Offset: 2276, BytesPerRow: 256}, layers, whole))
	u.refused(it, "do not fit", up(linear{Buffer: b, BytesPerRow: 1<<32 - 256, RowsPerImage: math.MaxUint32}, layers, size(1, 1, 3)))
	u.refused(it, "needs the usage COPY_SRC", up(linear{Buffer: u.buffer(4, gpu.BufferCopyDst)}, layers, size(1, 1, 1)))
	u.refused(it, "needs the usage COPY_DST", up(rows, in(textureDesc{Usage: gpu.TextureCopySrc}), whole))
	u.refused(it, "can only be copied from a texture", up(rows, in(textureDesc{Format: gpu.FormatDepth32Float}), whole))
	u.refused(it, "needs the usage COPY_SRC", down(in(textureDesc{Usage: gpu.TextureCopyDst}), whole))
	u.refused(it, "no mip level 40", down(at{Texture: layers.Texture, MipLevel: 40}, whole))
	u.refused(it, "do not fit in mip level 0", down(at{Texture: layers.Texture, Origin: gpu.Origin3D{Y: 1}}, whole))
	u.refused(it, "do not fit in mip level 0", down(at{Texture: layers.Texture, Origin: gpu.Origin3D{Z: math.MaxUint32}}, whole))
	u.refused(it, "no aspect depth-only", down(at{Texture: layers.Texture, Aspect: gpu.AspectDepthOnly}, whole))
	u.refused(it, "is multisampled", down(in(textureDesc{SampleCount: 4}), whole))
	u.refused(it, "must pick one aspect", down(combined, whole))
	u.refused(it, "no layout in memory", down(depthOnly, whole))
	u.refused(it, "whole width and height", down(stencilOnly, size(4, 8, 1)))

	across := func(from, to at) error { return u.Try(func(e encoder) { e.CopyTextureToTexture(from, to, whole) }) }
	volume := in(textureDesc{Dimension: gpu.Texture3D, Size: size(8, 8, 2)})
	u.refused(it, "formats differ", across(layers, in(textureDesc{Format: gpu.FormatR32Float})))
	u.refused(it, "sample counts differ", across(layers, in(textureDesc{SampleCount: 4})))
	u.refused(it, "all aspects", across(depthOnly, in(textureDesc{Format: gpu.FormatDepth24PlusStencil8})))
	u.refused(it, "share a subresource", across(layers, at{Texture: layers.Texture, Origin: gpu.Origin3D{X: 64}}))
	u.refused(it, "share a subresource", across(volume, at{Texture: volume.Texture, Origin: gpu.Origin3D{Z: 1}}))
	u.refused(it, "destroyed", across(layers, at{Texture: destroyed(u.texture(textureDesc{}))}))
}

const twoBuffers = `@group(0) @binding(0) var<storage> x: vec4u; @group(0) @binding(1) var<storage, read_write> y: u32;
@compute @workgroup_size(1) fn main() { y = x.x; }`

func dispatches(u user) {
	try := func(record func(computePass)) error { return u.Try(rig.InCompute(record)) }
	run := func(pipeline *runtime.ComputePipeline, groups ...*runtime.BindGroup) error {
		return try(func(p computePass) {
			p.SetPipeline(pipeline)
			for i, g := range groups {
				p.SetBindGroup(uint32(i), g)
			}
			p.DispatchWorkgroups(1, 1, 1)
		})
	}
	a, b, kernel := u.buffer(1024, anyBuffer), u.buffer(1024, anyBuffer), u.Compute(twoBuffers, nil)
	group := u.Group(kernel.BindGroupLayout(0), a, b)
	ready := func(record func(computePass)) error {
		return try(func(p computePass) { p.SetPipeline(kernel); p.SetBindGroup(0, group); record(p) })
	}
	u.refused(step, "pipeline is nil", run(nil))
	u.refused(step, "no pipeline is set", try(func(p computePass) { p.DispatchWorkgroups(0, 0, 0) }))
	u.refused(`"kernel"`, "another device", run(u.other.Compute(twoBuffers, nil)))
	u.refused("'x'", "no bind group is set at index 0", run(kernel))
	u.refused("'x'", "no bind group is set", ready(func(p computePass) {
		p.DispatchWorkgroups(1, 1, 1)
		p.SetBindGroup(0, nil)
		p.DispatchWorkgroups(1, 1, 1)
	}))
	u.refused("'x'", "it lacks", run(kernel, u.Group(u.GroupLayout())))
	u.refused(step, "MaxBindGroups", try(func(p computePass) { p.SetBindGroup(4, group) }))
	u.refused(step, "MaxComputeWorkgroupsPerDimension", ready(func(p computePass) { p.DispatchWorkgroups(1, 65536, 1) }))
	for index, z := range map[string]uint32{"workgroup_index": 4, "global_invocation_index": 1} {
		counting := u.Compute("@compute @workgroup_size(4) fn main(@builtin("+index+") i: u32) {}", nil)
		u.refused(index, "cannot count", try(func(p computePass) { p.SetPipeline(counting); p.DispatchWorkgroups(1<<15, 1<<15, z) }))
	}
	u.refused("'y'", "both as read-only storage and as writable storage", run(kernel, u.Group(kernel.BindGroupLayout(0), a, a)))
	u.refused("'y'", "both as writable storage and as indirect arguments", ready(func(p computePass) { p.DispatchWorkgroupsIndirect(b, 0) }))
	u.refused(it, "needs the usage INDIRECT", ready(func(p computePass) { p.DispatchWorkgroupsIndirect(u.buffer(12, gpu.BufferStorage), 0) }))
	u.refused(it, "offset 2 is not", ready(func(p computePass) { p.DispatchWorkgroupsIndirect(a, 2) }))
	u.refused(it, "12 bytes at offset 1016", ready(func(p computePass) { p.DispatchWorkgroupsIndirect(a, 1016) }))

	type part = runtime.BindGroupEntry
	unsized := u.GroupLayout(entry{Visibility: compute, Type: gpu.BindingReadOnlyStorageBuffer}, entry{Binding: 1, Visibility: compute, Type: gpu.BindingStorageBuffer})
	u.refused("'x'", "at least 0 bytes visible to compute, not", run(kernel, u.Group(unsized, a, b)))
	u.refused("'x'", "needs at least 16 bytes", run(u.Compute(twoBuffers, u.Layout(unsized)), u.Group(unsized, part{Buffer: a, Size: 12}, b)))

	writers := u.Compute(`@group(0) @binding(0) var<storage, read_write> x: u32; @group(1) @binding(0) var<storage, read_write> y: u32;
		@compute @workgroup_size(1) fn main() { y = x; }`, nil)
	writable := func(offset, size uint64) *runtime.BindGroup {
		return u.Group(writers.BindGroupLayout(0), part{Buffer: a, Offset: offset, Size: size})
	}
	u.OK(run(writers, writable(0, 256), writable(256, 4)))
	u.refused("'y'", "writable, and overlap", run(writers, writable(0, 260), writable(256, 4)))

	images := u.Compute(`@group(0) @binding(0) var x: texture_2d<f32>; @group(0) @binding(1) var y: texture_storage_2d<rgba8unorm, write>;
		@compute @workgroup_size(1) fn main() { textureStore(y, vec2(0), textureLoad(x, vec2(0), 0)); }`, nil)
	t := u.texture(textureDesc{MipLevelCount: 2, Usage: gpu.TextureBinding | gpu.TextureStorageBinding})
	small := u.View(t, viewDesc{BaseMipLevel: 1})
	u.OK(run(images, u.Group(images.BindGroupLayout(0), u.View(t, viewDesc{MipLevelCount: 1}), small)))
	u.refused("'y'", "both as a sampled texture and as writable storage", run(images, u.Group(images.BindGroupLayout(0), u.Whole(t), small)))

	moving := u.GroupLayout(repeated(2, entry{Visibility: compute, Type: gpu.BindingStorageBuffer, HasDynamicOffset: true})...)
	dynamic, idle := u.Group(moving, part{Buffer: a, Size: 4}, part{Buffer: a, Offset: 256, Size: 4}), u.Compute("@compute @workgroup_size(1) fn main() {}", u.Layout(moving))
	offsets := func(g *runtime.BindGroup, offsets ...uint32) error {
		return try(func(p computePass) {
			p.SetPipeline(idle)
			p.SetBindGroup(0, g, offsets...)
			p.DispatchWorkgroups(1, 1, 1)
		})
	}
	u.refused(`"group"`, "takes 2 dynamic offsets, not 1", offsets(dynamic, 0))
	u.refused(`"group"`, "MinStorageBufferOffsetAlignment", offsets(dynamic, 0, 4))
	u.refused(`"group"`, "past the end", offsets(dynamic, 0, 768))
	u.refused(it, "writable, and overlap", offsets(dynamic, 512, 256))
	u.refused(step, "for a nil bind group", offsets(nil, 0))

	u.refused(step, "offset 2 is not", try(func(p computePass) { p.SetImmediates(2, nil) }))
	u.refused(step, "size 3 is not", try(func(p computePass) { p.SetImmediates(0, make([]byte, 3)) }))
	u.refused(step, "MaxImmediateSize", try(func(p computePass) { p.SetImmediates(64, make([]byte, 4)) }))
	if u.Limits().MaxImmediateSize > 0 {
		immediate := u.Compute("var<immediate> x: vec2u; @compute @workgroup_size(1) fn main() { _ = x; }", nil)
		u.refused("'x'", "not set at offset 4", try(func(p computePass) {
			p.SetPipeline(immediate)
			p.SetImmediates(0, make([]byte, 4))
			p.DispatchWorkgroups(1, 1, 1)
		}))
	}
}

func debugGroups(u user) {
	const open, unopened = "the debug group has not been popped", "no debug group of its own"
	u.refused(`"it"`, open, u.Try(func(e encoder) { e.PushDebugGroup("it") }))
	u.refused(frame, unopened, u.Try(func(e encoder) { e.PushDebugGroup("it"); e.PopDebugGroup(); e.PopDebugGroup() }))
	u.refused(step, open, u.Try(rig.InCompute(func(p computePass) { p.PushDebugGroup("it") })))
	u.refused(scene, open, u.Try(rig.InRender(u.colorPass(), func(p renderPass) { p.PushDebugGroup("it") })))
	u.refused(step, unopened, u.Try(func(e encoder) {
		e.PushDebugGroup("it")
		rig.InCompute(func(p computePass) { p.PopDebugGroup() })(e)
	}))
	u.refused(step, "has not ended", u.Try(func(e encoder) { rig.InCompute(func(computePass) { e.InsertDebugMarker("it") })(e) }))
	u.refused(`"shadows/it"`, "no pipeline is set", u.Try(func(e encoder) {
		e.PushDebugGroup("shadows")
		rig.InCompute(func(p computePass) { p.PushDebugGroup("it"); p.DispatchWorkgroups(1, 1, 1) })(e)
	}))
	bundle := u.CreateRenderBundleEncoder(runtime.RenderBundleEncoderDescriptor{DepthStencilFormat: gpu.FormatDepth16Unorm})
	bundle.PushDebugGroup("it")
	u.refused(it, open, second(bundle.Finish()))
}
