package misuse

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// scene is the label of a render pass.
const scene = `"scene"`

type (
	renderPass   = *runtime.RenderPass
	color        = runtime.ColorAttachment
	depthStencil = runtime.DepthStencilAttachment
)

func passOf(colors ...color) runtime.RenderPassDescriptor {
	return runtime.RenderPassDescriptor{Label: "scene", ColorAttachments: colors}
}

func (u user) colorPass() runtime.RenderPassDescriptor {
	return passOf(color{View: u.view(textureDesc{})})
}

func attachments(u user) {
	begin := func(desc runtime.RenderPassDescriptor) error { return u.Try(rig.InRender(desc, func(renderPass) {})) }
	plain, samples := u.view(textureDesc{}), u.view(textureDesc{SampleCount: 4})
	volume, floats := u.view(textureDesc{Dimension: gpu.Texture3D, Size: size(8, 8, 2)}), textureDesc{Format: gpu.FormatRGBA32Float}
	u.OK(begin(passOf(color{View: volume}, color{View: volume, DepthSlice: 1})))
	for rule, colors := range map[string][]color{
		"neither a color nor a depth":       {{}},
		"MaxColorAttachments":               make([]color, 9),
		"MaxColorAttachmentBytesPerSample":  {{View: u.view(floats)}, {View: u.view(floats)}, {View: plain}},
		"needs the usage RENDER_ATTACHMENT": {{View: u.view(textureDesc{Usage: gpu.TextureBinding})}},
		"is not a color format":             {{View: u.view(textureDesc{Format: gpu.FormatDepth16Unorm})}},
		"has 2 and 1":                       {{View: u.view(textureDesc{MipLevelCount: 2})}},
		"has 1 and 2":                       {{View: u.view(textureDesc{Size: size(8, 8, 2)})}},
		"sizes differ":                      {{View: plain}, {View: u.view(textureDesc{Size: size(8, 4, 1)})}},
		"sample counts differ":              {{View: plain}, {View: samples}},
		"overlaps another attachment":       {{View: plain}, {View: u.Whole(plain.Texture())}},
		"attachment 1: texture view":        {{View: volume, DepthSlice: 1}, {View: volume, DepthSlice: 1}},
		"no depth slice 2":                  {{View: volume, DepthSlice: 2}},
		"no depth slice 1":                  {{View: plain, DepthSlice: 1}},
		"LoadOp has the unknown":            {{View: plain, LoadOp: 2}},
		"clear value NaN":                   {{View: plain, ClearValue: gpu.Color{G: math.NaN()}}},
		"clear value -1":                    {{View: u.view(textureDesc{Format: gpu.FormatR8Uint}), ClearValue: gpu.Color{R: -1}}},
		"another device":                    {{View: u.foreign().view(textureDesc{})}},
		"texture view is nil":               {{ResolveTarget: plain}},
		"nothing to resolve":                {{View: plain, ResolveTarget: u.view(textureDesc{})}},
		"multisampled itself":               {{View: samples, ResolveTarget: u.view(textureDesc{SampleCount: 4})}},
		"is a 3d view":                      {{View: samples, ResolveTarget: volume}},
		"ResolveTarget: the sizes differ":   {{View: samples, ResolveTarget: u.view(textureDesc{Size: size(4, 4, 1)})}},
		"ResolveTarget: the formats":        {{View: samples, ResolveTarget: u.view(textureDesc{Format: gpu.FormatBGRA8Unorm})}},
		"needs LoadClear and StoreDiscard":  {{View: u.view(textureDesc{Usage: transient})}},
		"is transient, so it needs":         {{View: u.view(textureDesc{Usage: transient}), LoadOp: gpu.LoadKeep, StoreOp: gpu.StoreDiscard}},
		"cannot keep the result":            {{View: samples, ResolveTarget: u.view(textureDesc{Usage: transient})}},
		"lacks the resolve":                 {{View: u.view(textureDesc{Format: gpu.FormatR8Uint, SampleCount: 4}), ResolveTarget: u.view(textureDesc{Format: gpu.FormatR8Uint})}},
	} {
		u.refused(scene, rule, begin(passOf(colors...)))
	}
	depth, combined := u.view(textureDesc{Format: gpu.FormatDepth32Float}), u.texture(textureDesc{Format: gpu.FormatDepth24PlusStencil8})
	passing := u.view(textureDesc{Format: gpu.FormatDepth24PlusStencil8, Usage: transient})
	for rule, a := range map[string]depthStencil{
		"stencil: texture view":              {View: passing, DepthStoreOp: gpu.StoreDiscard},
		"cannot be read-only":                {View: passing, DepthReadOnly: true, StencilStoreOp: gpu.StoreDiscard},
		"is not a depth or stencil format":   {View: plain},
		"all aspects of its texture":         {View: u.View(combined, viewDesc{Aspect: gpu.AspectDepthOnly})},
		"DepthClearValue 2":                  {View: depth, DepthClearValue: 2},
		"depth: it is read-only or absent":   {View: depth, DepthReadOnly: true, DepthStoreOp: gpu.StoreDiscard},
		"stencil: it is read-only or absent": {View: depth, StencilLoadOp: gpu.LoadKeep},
	} {
		u.refused(scene, rule, begin(runtime.RenderPassDescriptor{Label: "scene", DepthStencilAttachment: a}))
	}
}

func renderState(u user) {
	pass := u.colorPass()
	refuse := func(rule string, record func(renderPass)) {
		u.T.Helper()
		u.refused(scene, rule, u.Try(rig.InRender(pass, record)))
	}
	set := func(d renderDesc) func(renderPass) {
		return func(p renderPass) { p.SetPipeline(u.Render(u.complete(d))) }
	}
	nan := float32(math.NaN())
	refuse("must be finite", func(p renderPass) { p.SetViewport(nan, 0, 1, 1, 0, 1) })
	refuse("the size -1x1", func(p renderPass) { p.SetViewport(0, 0, -1, 1, 0, 1) })
	refuse("the size 1x9000", func(p renderPass) { p.SetViewport(0, 0, 1, 9000, 0, 1) })
	refuse("reaches outside", func(p renderPass) { p.SetViewport(16383, 0, 1, 1, 0, 1) })
	refuse("in order, within 0 to 1", func(p renderPass) { p.SetViewport(0, 0, 1, 1, 1, 0) })
	refuse("do not fit in the attachments", func(p renderPass) { p.SetScissorRect(1, 0, 8, 8) })
	refuse("do not fit in the attachments", func(p renderPass) { p.SetScissorRect(0, math.MaxUint32, 1, 2) })
	refuse("must be finite", func(p renderPass) { p.SetBlendConstant(gpu.Color{A: math.Inf(1)}) })
	refuse("colors [bgra8unorm]", set(renderDesc{Targets: []gpu.ColorTargetState{{Format: gpu.FormatBGRA8Unorm}}}))
	refuse("sample count 4", set(renderDesc{Multisample: gpu.MultisampleState{Count: 4}}))
	const both = gpu.FormatDepth24PlusStencil8
	refuse("depth-stencil depth24plus-stencil8", set(renderDesc{DepthStencil: gpu.DepthStencilState{Format: both}}))

	sampling := func(v *runtime.TextureView) func(renderPass) {
		layout := u.GroupLayout(entry{Type: gpu.BindingTexture, SampleType: gpu.SampleUnfilterableFloat})
		return func(p renderPass) { p.SetBindGroup(0, u.Group(layout, v)) }
	}
	image := u.view(textureDesc{Format: gpu.FormatR32Float, Usage: gpu.TextureStorageBinding})
	storing := func(access gpu.StorageAccess) *runtime.BindGroup {
		return u.Group(u.GroupLayout(entry{Type: gpu.BindingStorageTexture, Format: gpu.FormatR32Float, Access: access}), image)
	}
	refuse("both as a write-only and as a read-write storage texture", func(p renderPass) {
		p.SetBindGroup(0, storing(gpu.AccessWriteOnly))
		p.SetBindGroup(0, storing(gpu.AccessReadWrite))
	})
	// No texture of this format is multisampled, so the pipeline is valid but fits no pass.
	refuse("colors [rgba32float]", set(renderDesc{Targets: []gpu.ColorTargetState{{Format: gpu.FormatRGBA32Float}}, Multisample: gpu.MultisampleState{Count: 4}}))

	combined := u.texture(textureDesc{Format: both})
	depth := u.View(combined, viewDesc{Aspect: gpu.AspectDepthOnly})
	refuse("both as an attachment and as a sampled texture", sampling(pass.ColorAttachments[0].View))
	pass.DepthStencilAttachment = depthStencil{View: u.Whole(combined), StencilReadOnly: true}
	refuse("both as an attachment and as a sampled texture", sampling(depth))
	refuse("may write stencil", set(renderDesc{DepthStencil: gpu.DepthStencilState{Format: both, StencilBack: gpu.StencilFaceState{PassOp: gpu.StencilZero}}}))
	pass.DepthStencilAttachment = depthStencil{View: u.Whole(combined), DepthReadOnly: true}
	u.Encode(rig.InRender(pass, sampling(depth)))
	refuse("may write depth", set(renderDesc{DepthStencil: gpu.DepthStencilState{Format: both, DepthWrite: true, DepthCompare: gpu.CompareLess}}))
}

func draws(u user) {
	const whole = runtime.WholeSize
	attribute := func(location uint32) []gpu.VertexAttribute {
		return []gpu.VertexAttribute{{Format: gpu.VertexFloat32, Offset: 4, ShaderLocation: location}}
	}
	desc := u.complete(renderDesc{Buffers: []gpu.VertexBufferLayout{
		{ArrayStride: 16, Attributes: attribute(0)}, {ArrayStride: 16, StepMode: gpu.StepInstance, Attributes: attribute(1)},
	}})
	pass, pipeline, b := u.colorPass(), u.Render(desc), u.buffer(40, anyBuffer) // three elements, the last cut short
	ready := func(record func(renderPass)) error {
		return u.Try(rig.InRender(pass, func(p renderPass) {
			p.SetPipeline(pipeline)
			p.SetVertexBuffer(0, b, 0, whole)
			p.SetVertexBuffer(1, b, 0, whole)
			record(p)
		}))
	}
	indexed := func(record func(renderPass)) error {
		return ready(func(p renderPass) { p.SetIndexBuffer(b, gpu.IndexUint32, 0, whole); record(p) })
	}
	u.OK(indexed(func(p renderPass) { p.Draw(3, 3, 0, 0); p.DrawIndexed(10, 1, 0, 0, 2) }))
	u.refused(scene, "no pipeline is set", u.Try(rig.InRender(pass, func(p renderPass) { p.Draw(3, 1, 0, 0) })))
	u.refused(it, "needs a vertex buffer in slot 1", ready(func(p renderPass) { p.SetVertexBuffer(1, nil, 0, 0); p.Draw(3, 1, 0, 0) }))
	u.refused(scene, "for a nil buffer", ready(func(p renderPass) { p.SetVertexBuffer(1, nil, 0, 16) }))
	u.refused(it, "reaches vertex 3", ready(func(p renderPass) { p.Draw(3, 1, 1, 0) }))
	u.refused(it, "reaches vertex 2", ready(func(p renderPass) { p.Draw(3, 1, 0, 0); p.SetVertexBuffer(0, b, 0, 36); p.Draw(3, 1, 0, 0) }))
	u.refused(it, "reaches vertex 4294967296", ready(func(p renderPass) { p.Draw(2, 1, math.MaxUint32, 0) }))
	u.refused(it, "reaches instance 3", ready(func(p renderPass) { p.Draw(3, 4, 0, 0) }))
	u.refused(it, "reaches instance 3", indexed(func(p renderPass) { p.DrawIndexed(3, 1, 0, 0, 3) }))
	u.refused(scene, "MaxVertexBuffers", ready(func(p renderPass) { p.SetVertexBuffer(8, b, 0, whole) }))
	u.refused(it, "needs the usage VERTEX", ready(func(p renderPass) { p.SetVertexBuffer(0, u.buffer(4, gpu.BufferIndex), 0, whole) }))
	u.refused(it, "offset 2 is not a multiple of 4", ready(func(p renderPass) { p.SetVertexBuffer(0, b, 2, whole) }))
	u.refused(it, "do not fit", ready(func(p renderPass) { p.SetVertexBuffer(0, b, 44, whole) }))
	u.refused(it, "needs the usage INDEX", ready(func(p renderPass) { p.SetIndexBuffer(u.buffer(4, gpu.BufferVertex), gpu.IndexUint16, 0, whole) }))
	u.refused(it, "offset 1 is not a multiple of 2", ready(func(p renderPass) { p.SetIndexBuffer(b, gpu.IndexUint16, 1, whole) }))
	u.refused(scene, "index format is undefined", ready(func(p renderPass) { p.SetIndexBuffer(b, 0, 0, whole) }))
	u.refused(scene, "no index buffer", ready(func(p renderPass) { p.DrawIndexed(3, 1, 0, 0, 0) }))
	u.refused(scene, "no index buffer", ready(func(p renderPass) { p.DrawIndexedIndirect(b, 0) }))
	u.refused(it, "3 indices from index 8", indexed(func(p renderPass) { p.DrawIndexed(3, 1, 8, 0, 0) }))
	u.refused(it, "needs the usage INDIRECT", ready(func(p renderPass) { p.DrawIndirect(u.buffer(16, gpu.BufferVertex), 0) }))
	u.refused(it, "16 bytes at offset 28", ready(func(p renderPass) { p.DrawIndirect(b, 28) }))
	u.refused(it, "20 bytes at offset 24", indexed(func(p renderPass) { p.DrawIndexedIndirect(b, 24) }))
	writable := u.Group(u.GroupLayout(entry{Type: gpu.BindingStorageBuffer}), b)
	u.refused(it, "both as a vertex buffer and as writable storage", ready(func(p renderPass) { p.SetBindGroup(3, writable) }))
	desc.Primitive = gpu.PrimitiveState{Topology: gpu.LineStrip, StripIndexFormat: gpu.IndexUint16}
	pipeline = u.Render(desc)
	u.refused(it, "the StripIndexFormat", indexed(func(p renderPass) { p.DrawIndexed(3, 1, 0, 0, 0) }))
}

func bundles(u user) {
	type bundler = *runtime.RenderBundleEncoder
	desc := runtime.RenderBundleEncoderDescriptor{Label: "it", ColorFormats: []gpu.TextureFormat{gpu.FormatRGBA8Unorm}}
	bundle := func(record func(bundler)) (*runtime.RenderBundle, error) {
		e := u.CreateRenderBundleEncoder(desc)
		record(e)
		return e.Finish()
	}
	b, pass, pipeline := u.buffer(16, anyBuffer), u.colorPass(), u.Render(u.complete(renderDesc{}))
	reading, err := bundle(func(e bundler) { e.SetVertexBuffer(0, b, 0, 16) })
	u.OK(err)
	try := func(record func(renderPass)) error { return u.Try(rig.InRender(pass, record)) }
	writable := u.Group(u.GroupLayout(entry{Type: gpu.BindingStorageBuffer}), b)
	u.refused(it, "no pipeline is set", second(bundle(func(e bundler) { e.Draw(3, 1, 0, 0) })))
	u.refused("render bundle", "already finished", second(bundle(func(e bundler) { u.OK(second(e.Finish())) })))
	u.refused(scene, "bundle is nil", try(func(p renderPass) { p.ExecuteBundles(nil) }))
	u.refused(scene, "no pipeline is set", try(func(p renderPass) { p.SetPipeline(pipeline); p.ExecuteBundles(); p.Draw(3, 1, 0, 0) }))
	u.refused(it, "both as writable storage and as a vertex buffer", try(func(p renderPass) { p.SetBindGroup(0, writable); p.ExecuteBundles(reading) }))

	desc.DepthStencilFormat = gpu.FormatDepth32Float
	deep, err := bundle(func(bundler) {})
	u.OK(err)
	u.refused(it, "is for the attachments", second(bundle(func(e bundler) { e.SetPipeline(pipeline) })))
	u.refused(it, "is for the attachments", try(func(p renderPass) { p.ExecuteBundles(deep) }))
	b.Destroy()
	u.refused(it, "destroyed", try(func(p renderPass) { p.ExecuteBundles(reading) }))
	pass.DepthStencilAttachment = depthStencil{View: u.view(textureDesc{Format: gpu.FormatDepth32Float}), DepthReadOnly: true}
	u.refused(it, "may write depth", try(func(p renderPass) { p.ExecuteBundles(deep) }))
	pass.DepthStencilAttachment.DepthReadOnly = false
	pass.DepthStencilAttachment.StencilReadOnly = true // of a format without stencil
	u.refused(it, "may write stencil", try(func(p renderPass) { p.ExecuteBundles(deep) }))
	desc = runtime.RenderBundleEncoderDescriptor{Label: "it"}
	u.refused(it, "neither a color nor a depth", second(bundle(func(bundler) {})))
}
