package misuse

import (
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

func buffers(u user) {
	create := func(size uint64, usage gpu.BufferUsage, contents ...byte) error {
		return second(u.CreateBuffer(runtime.BufferDescriptor{Label: "it", Size: size, Usage: usage, Contents: contents}))
	}
	u.refused(it, "no usage", create(4, 0))
	u.refused(it, "unknown bits", create(4, 1<<20))
	u.refused(it, "MAP_READ goes only with COPY_DST", create(4, gpu.BufferMapRead|gpu.BufferStorage))
	u.refused(it, "MAP_WRITE goes only with COPY_SRC", create(4, gpu.BufferMapWrite|gpu.BufferCopyDst))
	u.refused(it, "MaxBufferSize", create(256<<20+1, gpu.BufferStorage))
	u.refused(it, "MaxBufferSize", create(math.MaxUint64, gpu.BufferStorage))
	u.refused(it, "contents do not fit", create(1, gpu.BufferStorage, 1, 2))

	ctx, b, word := u.T.Context(), u.buffer(16, anyBuffer), make([]byte, 4)
	u.refused(it, "needs the usage COPY_DST", u.buffer(4, gpu.BufferStorage).Write(0, word))
	u.refused(it, "offset 2 is not a multiple of 4", b.Write(2, word))
	u.refused(it, "size 3 is not a multiple of 4", b.Write(0, word[:3]))
	u.refused(it, "do not fit", b.Write(16, word))
	u.refused(it, "do not fit", b.Write(math.MaxUint64-3, word))
	u.refused(it, "destroyed", destroyed(u.buffer(4, anyBuffer)).Write(0, word))
	u.refused(it, "needs the usage COPY_SRC", u.buffer(4, gpu.BufferStorage).Read(ctx, 0, word))
	u.refused(it, "do not fit", b.Read(ctx, 13, word))
	u.refused("Write", "nil", (*runtime.Buffer)(nil).Write(0, word))

	readable, ignore := u.buffer(16, gpu.BufferMapRead|gpu.BufferCopyDst), func([]byte) {}
	u.refused(it, "needs the usage MAP_READ", b.MapRead(ctx, 0, 4, ignore))
	u.refused(it, "needs the usage MAP_WRITE", readable.MapWrite(ctx, 0, 4, ignore))
	u.refused(it, "offset 4 is not a multiple of 8", readable.MapRead(ctx, 4, 4, ignore))
	u.refused(it, "size 2 is not a multiple of 4", readable.MapRead(ctx, 0, 2, ignore))
	u.refused(it, "do not fit", readable.MapRead(ctx, 24, runtime.WholeSize, ignore))
	u.refused(it, "callback is nil", readable.MapRead(ctx, 0, 4, nil))
	u.OK(readable.MapRead(ctx, 0, 4, func([]byte) {
		u.refused(it, "is mapped", readable.MapRead(ctx, 8, 4, ignore))
		u.refused(it, "is mapped", readable.Write(8, word))
		u.refused(it, "is mapped", readable.Read(ctx, 8, word))
		u.refused(it, "is mapped", u.Try(func(e *runtime.CommandEncoder) { e.ClearBuffer(readable, 8, 4) }))
	}))
}

func textures(u user) {
	const volume, line, storage = gpu.Texture3D, gpu.Texture1D, gpu.TextureStorageBinding
	u.refused(it, "no usage", second(u.CreateTexture(textureDesc{Label: "it", Size: size(1, 1, 1), Format: gpu.FormatR8Unorm})))
	u.refused(it, "format is undefined", second(u.CreateTexture(textureDesc{Label: "it", Size: size(1, 1, 1), Usage: anyTexture})))
	for _, c := range []struct {
		rule string
		desc textureDesc
	}{
		{"unknown bits", textureDesc{Usage: 1 << 9}},
		{"format is invalid(200)", textureDesc{Format: 200}},
		{"Dimension has the unknown value", textureDesc{Dimension: 7}},
		{"width is 0", textureDesc{Size: size(0, 4, 1)}},
		{"MaxTextureDimension1D", textureDesc{Dimension: line, Size: size(8193, 1, 1), Usage: gpu.TextureBinding}},
		{"MaxTextureDimension2D", textureDesc{Size: size(1, 8193, 1)}},
		{"MaxTextureDimension3D", textureDesc{Dimension: volume, Size: size(1, 1, 2049)}},
		{"MaxTextureArrayLayers", textureDesc{Size: size(1, 1, 257)}},
		{"height and depth of 1", textureDesc{Dimension: line}},
		{"1d texture cannot have the usage RENDER_ATTACHMENT", textureDesc{Dimension: line, Size: size(8, 1, 1)}},
		{"at most 1", textureDesc{Dimension: line, Size: size(8, 1, 1), MipLevelCount: 2}},
		{"at most 4", textureDesc{Size: size(15, 2, 64), MipLevelCount: 5}},
		{"only for 2d textures", textureDesc{Dimension: volume, Format: gpu.FormatDepth32Float}},
		{"must be 1 or 4", textureDesc{SampleCount: 2}},
		{"multisampled texture is 2d", textureDesc{SampleCount: 4, Dimension: volume}},
		{"one mip level", textureDesc{SampleCount: 4, MipLevelCount: 2}},
		{"one layer", textureDesc{SampleCount: 4, Size: size(8, 8, 2)}},
		{"cannot have the usage STORAGE_BINDING", textureDesc{SampleCount: 4, Usage: anyTexture | storage}},
		{"needs the usage RENDER_ATTACHMENT", textureDesc{SampleCount: 4, Usage: gpu.TextureBinding}},
		{"lacks the multisampling capability", textureDesc{SampleCount: 4, Format: gpu.FormatRGBA32Float}},
		{"lacks the renderable capability", textureDesc{Format: gpu.FormatRGB9E5Ufloat}},
		{"usage STORAGE_BINDING: format rgba8unorm-srgb lacks", textureDesc{Format: gpu.FormatRGBA8UnormSRGB, Usage: storage}},
		{"feature bgra8unorm-storage", textureDesc{Format: gpu.FormatBGRA8Unorm, Usage: storage}},
		{"feature rg11b10ufloat-renderable", textureDesc{Format: gpu.FormatRG11B10Ufloat}},
		{"feature texture-formats-tier1", textureDesc{Format: gpu.FormatR16Unorm}},
		{"feature texture-compression-bc", textureDesc{Format: gpu.FormatBC7RGBAUnorm}},
		{"feature depth32float-stencil8", textureDesc{Format: gpu.FormatDepth32FloatStencil8}},
		{"has the usage RENDER_ATTACHMENT|TRANSIENT_ATTACHMENT, not", textureDesc{Usage: gpu.TextureTransientAttachment}},
		{"has the usage RENDER_ATTACHMENT|TRANSIENT_ATTACHMENT, not", textureDesc{Usage: transient | gpu.TextureBinding}},
		{"transient texture is 2d", textureDesc{Usage: transient, Dimension: volume}},
		{"one layer, not 2 and 1", textureDesc{Usage: transient, MipLevelCount: 2}},
		{"one layer, not 1 and 2", textureDesc{Usage: transient, Size: size(8, 8, 2)}},
		{"has no ViewFormats", textureDesc{Usage: transient, ViewFormats: []gpu.TextureFormat{gpu.FormatRGBA8Unorm}}},
		{"in more than sRGB", textureDesc{ViewFormats: []gpu.TextureFormat{gpu.FormatBGRA8Unorm}}},
	} {
		u.refused(it, c.rule, second(u.CreateTexture(usual(c.desc))))
	}
	if u.other.Features().Has(gpu.FeatureTextureCompressionBC) {
		compressed := usual(textureDesc{Format: gpu.FormatBC1RGBAUnorm, Usage: gpu.TextureCopyDst})
		u.refused(it, "whole 4x4 blocks", u.other.Texture(compressed).Write(runtime.TextureRegion{Size: size(2, 4, 1)}, make([]byte, 8)))
		flat := u.other.With(gpu.FeatureTextureCompressionBC)
		u.refused(it, "feature texture-compression-bc-sliced-3d", second(flat.CreateTexture(usual(textureDesc{Format: compressed.Format, Usage: compressed.Usage, Dimension: volume}))))
		compressed.Size.Height = 6
		u.refused(it, "height 6 is not a multiple of 4", second(u.other.CreateTexture(compressed)))
	}

	ctx, all, texels := u.T.Context(), runtime.TextureRegion{}, make([]byte, 8*8*4)
	u.refused(it, "the slice has 255 bytes", u.texture(textureDesc{}).Write(all, texels[1:]))
	u.refused(it, "no mip level 1", u.texture(textureDesc{}).Write(runtime.TextureRegion{MipLevel: 1}, texels))
	u.refused(it, "needs the usage COPY_DST", u.texture(textureDesc{Usage: gpu.TextureCopySrc}).Write(all, texels))
	u.refused(it, "needs the usage COPY_SRC", u.texture(textureDesc{Usage: gpu.TextureCopyDst}).Read(ctx, all, texels))
	u.refused(it, "destroyed", destroyed(u.texture(textureDesc{})).Read(ctx, all, texels))
}

func views(u user) {
	layers := textureDesc{Size: size(8, 8, 8), MipLevelCount: 2}
	srgb := textureDesc{Usage: gpu.TextureStorageBinding, ViewFormats: []gpu.TextureFormat{gpu.FormatRGBA8UnormSRGB}}
	for _, c := range []struct {
		rule    string
		texture textureDesc
		view    viewDesc
	}{
		{"no aspect depth-only", layers, viewDesc{Aspect: gpu.AspectDepthOnly}},
		{"no aspect stencil-only", textureDesc{Format: gpu.FormatDepth16Unorm}, viewDesc{Aspect: gpu.AspectStencilOnly}},
		{"nor one of the ViewFormats", layers, viewDesc{Format: gpu.FormatRGBA8UnormSRGB}},
		{"is neither stencil8", textureDesc{Format: gpu.FormatDepth24PlusStencil8}, viewDesc{Aspect: gpu.AspectStencilOnly, Format: gpu.FormatDepth24PlusStencil8}},
		{"needs the usage STORAGE_BINDING", layers, viewDesc{Usage: gpu.TextureStorageBinding}},
		{"rgba8unorm-srgb lacks", srgb, viewDesc{Format: gpu.FormatRGBA8UnormSRGB, Usage: gpu.TextureStorageBinding}},
		{"mip levels from level 2", layers, viewDesc{BaseMipLevel: 2}},
		{"mip levels from level 1", layers, viewDesc{BaseMipLevel: 1, MipLevelCount: math.MaxUint32}},
		{"layers from layer 8", layers, viewDesc{BaseArrayLayer: 8}},
		{"layers from layer 3", layers, viewDesc{BaseArrayLayer: 3, Dimension: gpu.ViewCube}},
		{"Dimension has the unknown value", layers, viewDesc{Dimension: 9}},
		{"needs a 3d texture", layers, viewDesc{Dimension: gpu.View3D}},
		{"needs a 1d texture", layers, viewDesc{Dimension: gpu.View1D}},
		{"needs a 2d texture", textureDesc{Dimension: gpu.Texture3D}, viewDesc{Dimension: gpu.View2D}},
		{"2d view is 1, not 2", layers, viewDesc{Dimension: gpu.View2D, ArrayLayerCount: 2}},
		{"cube view is 6, not 5", layers, viewDesc{Dimension: gpu.ViewCube, ArrayLayerCount: 5}},
		{"multiple of 6", layers, viewDesc{Dimension: gpu.ViewCubeArray}},
		{"square faces", textureDesc{Size: size(8, 4, 6)}, viewDesc{Dimension: gpu.ViewCube}},
		{"feature texture-component-swizzle", layers, viewDesc{Swizzle: "bgra"}},
		{"not four of the letters", layers, viewDesc{Swizzle: "rgb"}},
		{"not four of the letters", layers, viewDesc{Swizzle: "rGBa"}},
		{"a view of the transient", textureDesc{Usage: transient}, viewDesc{Usage: gpu.TextureRenderAttachment}},
		{"needs the usage RENDER_ATTACHMENT|TRANSIENT_ATTACHMENT", layers, viewDesc{Usage: transient}},
		{"is 2d, not 2d-array", textureDesc{SampleCount: 4}, viewDesc{Dimension: gpu.View2DArray}},
	} {
		u.refused(it, c.rule, second(u.texture(c.texture).CreateView(c.view)))
	}
	u.refused(it, "destroyed", second(destroyed(u.texture(layers)).CreateView(viewDesc{})))
	u.View(u.texture(layers), viewDesc{Swizzle: "rgba"}) // which needs no feature

	if u.other.Features().Has(gpu.FeatureTextureComponentSwizzle) {
		o := u.foreign()
		swizzled := o.View(o.texture(textureDesc{Usage: anyTexture | gpu.TextureStorageBinding}), viewDesc{Swizzle: "bgra"})
		u.refused(it, "an attachment has no swizzle", o.Try(rig.InRender(passOf(color{View: swizzled}), func(renderPass) {})))
		image := o.GroupLayout(entry{Type: gpu.BindingStorageTexture, Format: gpu.FormatRGBA8Unorm})
		u.refused(it, "a storage texture has no swizzle", second(o.CreateBindGroup(runtime.BindGroupDescriptor{Layout: image, Entries: rig.Entries(swizzled)})))
	}
}

func samplers(u user) {
	for rule, state := range map[string]gpu.SamplerState{
		"is negative":                  {LODMinClamp: -1},
		"is below LODMinClamp":         {LODMinClamp: 3, LODMaxClamp: 2},
		"must be finite":               {LODMaxClamp: float32(math.NaN())},
		"filters must be linear":       {MaxAnisotropy: 4, MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear},
		"address mode has the unknown": {AddressModeV: 3},
		"filter has the unknown":       {MinFilter: 2},
		"Compare has the unknown":      {Compare: 9},
	} {
		u.refused(it, rule, second(u.CreateSampler(runtime.SamplerDescriptor{Label: "it", SamplerState: state})))
	}
}

func queries(u user) {
	create := func(kind gpu.QueryType, count uint32) error {
		return second(u.CreateQuerySet(runtime.QuerySetDescriptor{Label: "it", Type: kind, Count: count}))
	}
	u.refused(it, "the most is 4096", create(gpu.QueryOcclusion, 4097))
	u.refused(it, "feature timestamp-query", create(gpu.QueryTimestamp, 1))
	u.refused(it, "Type has the unknown value", create(2, 1))

	const set = `"queries"`
	q, b := u.Queries(gpu.QueryOcclusion, 4), u.buffer(264, anyBuffer)
	resolve := func(q *runtime.QuerySet, first, count uint32, b *runtime.Buffer, offset uint64) error {
		return u.Try(func(e *runtime.CommandEncoder) { e.ResolveQuerySet(q, first, count, b, offset) })
	}
	u.refused(set, "3 queries from index 2 do not fit", resolve(q, 2, 3, b, 0))
	u.refused(set, "from index 4 do not fit", resolve(q, 4, 0, b, 0))
	u.refused(set, "destroyed", resolve(destroyed(u.Queries(gpu.QueryOcclusion, 1)), 0, 1, b, 0))
	u.refused(it, "needs the usage QUERY_RESOLVE", resolve(q, 0, 1, u.buffer(8, gpu.BufferCopyDst), 0))
	u.refused(it, "16 bytes at offset 256 do not fit", resolve(q, 0, 2, b, 256))
	u.refused(frame, "not a multiple of 256", resolve(q, 0, 1, b, 8))

	timed := func(r rig.Rig, q *runtime.QuerySet, begin, end uint32) error {
		return r.Try(func(e *runtime.CommandEncoder) {
			e.BeginComputePass(runtime.ComputePassDescriptor{TimestampWrites: runtime.TimestampWrites{QuerySet: q, Begin: begin, End: end}}).End()
		})
	}
	u.refused(set, "not timestamp ones", timed(u.Rig, q, 0, 1))
	if u.other.Features().Has(gpu.FeatureTimestampQuery) {
		times := u.other.Queries(gpu.QueryTimestamp, 2)
		u.refused(set, "different Begin and End", timed(u.other, times, 1, 1))
		u.refused(set, "different Begin and End", timed(u.other, times, runtime.NoQuery, runtime.NoQuery))
		u.refused(set, "none at index 2", timed(u.other, times, 0, 2))
	}

	pass := u.colorPass()
	query := func(record func(*runtime.RenderPass)) error { return u.Try(rig.InRender(pass, record)) }
	u.refused(scene, "no OcclusionQuerySet", query(func(p *runtime.RenderPass) { p.BeginOcclusionQuery(0) }))
	pass.OcclusionQuerySet = q
	u.refused(set, "none at index 4", query(func(p *runtime.RenderPass) { p.BeginOcclusionQuery(4) }))
	u.refused(scene, "End: an occlusion query has not ended", query(func(p *runtime.RenderPass) { p.BeginOcclusionQuery(0) }))
	u.refused(scene, "Query: an occlusion query has not ended", query(func(p *runtime.RenderPass) { p.BeginOcclusionQuery(0); p.BeginOcclusionQuery(1) }))
	u.refused(scene, "no occlusion query has begun", query(func(p *runtime.RenderPass) { p.EndOcclusionQuery() }))
	u.refused(set, "already written query 1", query(func(p *runtime.RenderPass) { p.BeginOcclusionQuery(1); p.EndOcclusionQuery(); p.BeginOcclusionQuery(1) }))
}

func surfaces(u user) {
	u.refused("surface", "unknown value", second(u.CreateSurface(runtime.NativeWindow{})))
	u.refused("surface", "handle of the window is zero", second(u.CreateSurface(runtime.NativeWindow{System: runtime.X11})))
}
