package spirv

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
)

// dimensions holds each kind of view's Dim, and the components of its size
// without the layers.
var dimensions = [...]struct{ dim, size uint32 }{
	gpu.View1D:        {dim1D, 1},
	gpu.View2D:        {dim2D, 2},
	gpu.View2DArray:   {dim2D, 2},
	gpu.ViewCube:      {dimCube, 2},
	gpu.ViewCubeArray: {dimCube, 2},
	gpu.View3D:        {dim3D, 3},
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// imageType declares a texture type. An external texture is a plain 2D one.
func (w *writer) imageType(t ir.Texture) id {
	const withSampler, withoutSampler = 1, 2
	use := uint32(withSampler)
	var format imageFormat
	if t.Class == ir.TextureStorage {
		use = withoutSampler
		format = imageFormats[t.Format]
		w.requireFormat(format, t.Access)
	}
	switch {
	case t.Dim == gpu.ViewCubeArray:
		w.require(capabilitySampledCubeArray)
	case t.Dim == gpu.View1D && use == withSampler:
		w.require(capabilitySampled1D)
	case t.Dim == gpu.View1D:
		w.require(capabilityImage1D)
	}
	return w.declare(opTypeImage, 0, w.typeID(t.Sampled.Type()), dimensions[t.Dim].dim,
		bit(t.Class == ir.TextureDepth), bit(t.Arrayed()), bit(t.Multisampled), use, format.number)
}

func (w *writer) requireFormat(format imageFormat, access ir.Access) {
	if format.extended {
		w.require(capabilityStorageImageExtendedFormats)
	}
	if format.number == 0 && access&ir.Read != 0 {
		w.require(capabilityStorageImageReadWithoutFormat)
	}
	if format.number == 0 && access&ir.Write != 0 {
		w.require(capabilityStorageImageWriteWithoutFormat)
	}
}

func (w *writer) texture(v ir.Value, in *ir.Inst) id {
	a := w.f.TextureArgs(v)
	image := w.values[a.Texture]
	kind := w.f.Type(a.Texture).Texture
	switch {
	case in.Op == ir.OpTextureStore:
		w.code.add(opImageWrite, w.sharedTexel(image, w.coordinates(&a), w.values[a.Texel])...)
		return 0
	case in.Op.IsSampling():
		return w.sample(in, &a)
	case in.Op != ir.OpTextureLoad:
		return w.query(in, &a)
	case kind.Class == ir.TextureStorage:
		return w.texel(opImageRead, in.Type, w.sharedTexel(image, w.coordinates(&a))...)
	case kind.Multisampled:
		return w.texel(opImageFetch, in.Type, image, w.coordinates(&a), imageSample, w.values[a.Sample])
	default:
		return w.texel(opImageFetch, in.Type, image, w.coordinates(&a), imageLod, w.level(&a))
	}
}

// texel emits an instruction that gives four channels, of which a depth is the first.
func (w *writer) texel(op opcode, t *ir.Type, operands ...uint32) id {
	channels := w.emit(op, ir.Vector(t.Scalar, 4), operands...)
	if t.Kind == ir.KindScalar {
		return w.emit(opCompositeExtract, t, channels, 0)
	}
	return channels
}

// coordinates returns the coordinates with any layer as their last component.
func (w *writer) coordinates(a *ir.TextureArgs) id {
	if a.Layer == ir.NoValue {
		return w.values[a.Coords]
	}
	t := w.f.Type(a.Coords)
	return w.emit(opCompositeConstruct, ir.Vector(t.Scalar, t.Count+1), w.values[a.Coords], w.converted(a.Layer, t.Scalar))
}

func (w *writer) level(a *ir.TextureArgs) id {
	if a.Level == ir.NoValue {
		return w.u32(0)
	}
	return w.values[a.Level]
}

// query writes a builtin that measures a texture. The passes have left none with a level.
func (w *writer) query(in *ir.Inst, a *ir.TextureArgs) id {
	w.require(capabilityImageQuery)
	image := w.values[a.Texture]
	kind := w.f.Type(a.Texture).Texture
	switch in.Op {
	case ir.OpTextureNumLevels:
		return w.emit(opImageQueryLevels, ir.U32, image)
	case ir.OpTextureNumSamples:
		return w.emit(opImageQuerySamples, ir.U32, image)
	}
	t := ir.Vector(ir.ScalarU32, dimensions[kind.Dim].size+bit(kind.Arrayed()))
	var size id
	if kind.Class == ir.TextureStorage || kind.Multisampled {
		size = w.emit(opImageQuerySize, t, image)
	} else {
		size = w.emit(opImageQuerySizeLod, t, image, w.u32(0))
	}
	switch {
	case in.Op == ir.OpTextureNumLayers:
		return w.emit(opCompositeExtract, ir.U32, size, 2)
	case kind.Arrayed():
		return w.emit(opVectorShuffle, in.Type, size, size, 0, 1)
	default:
		return size
	}
}

var samplings = [ir.NumOps]opcode{
	ir.OpTextureGather:             opImageGather,
	ir.OpTextureGatherCompare:      opImageDrefGather,
	ir.OpTextureSample:             opImageSampleImplicitLod,
	ir.OpTextureSampleBias:         opImageSampleImplicitLod,
	ir.OpTextureSampleCompare:      opImageSampleDrefImplicitLod,
	ir.OpTextureSampleCompareLevel: opImageSampleDrefExplicitLod,
	ir.OpTextureSampleGrad:         opImageSampleExplicitLod,
	ir.OpTextureSampleLevel:        opImageSampleExplicitLod,
}

func (w *writer) sample(in *ir.Inst, a *ir.TextureArgs) id {
	pair := w.declare(opTypeSampledImage, 0, w.typeID(w.f.Type(a.Texture)))
	operands := append(make([]uint32, 0, 8), w.emitTyped(opSampledImage, pair, w.values[a.Texture], w.values[a.Sampler]), w.coordinates(a))
	switch {
	case a.Depth != ir.NoValue:
		operands = append(operands, w.values[a.Depth])
	case a.Component != ir.NoValue:
		operands = append(operands, w.values[a.Component])
	case in.Op == ir.OpTextureGather:
		operands = append(operands, w.u32(0))
	}

	mask := len(operands) // where the mask of the optional operands goes
	switch in.Op {
	case ir.OpTextureSampleBias:
		operands = append(operands, imageBias, w.values[a.Bias])
	case ir.OpTextureSampleLevel:
		operands = append(operands, imageLod, w.converted(a.Level, ir.ScalarF32))
	case ir.OpTextureSampleCompareLevel:
		operands = append(operands, imageLod, w.zero(ir.F32))
	case ir.OpTextureSampleGrad:
		operands = append(operands, imageGrad, w.values[a.DDX], w.values[a.DDY])
	}
	if a.Offset != ir.NoValue {
		if len(operands) == mask {
			operands = append(operands, 0)
		}
		operands[mask] |= imageConstOffset
		operands = append(operands, w.values[a.Offset])
	}
	if a.Depth != ir.NoValue {
		return w.emit(samplings[in.Op], in.Type, operands...)
	}
	return w.texel(samplings[in.Op], in.Type, operands...)
}
