package texture

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A Range selects what a view shows. No count in it is zero.
type Range struct {
	Format            gpu.TextureFormat // the texture's, or its sRGB twin
	Dimension         gpu.ViewDimension
	Aspect            gpu.TextureAspect
	BaseLevel, Levels uint32
	BaseLayer, Layers uint32
	Swizzle           [4]Source
}

// A View is some levels and layers of a texture. Shaders read its color or
// depth, or its stencil if that is all that it has.
type View struct {
	format    gpu.TextureFormat // of the aspects in view
	dimension gpu.ViewDimension
	samples   int
	codec     *texel.Codec
	levels    []Image
	stencil   []Image
	swizzle   [4]Source

	// What a kernel reads. There are no records if none can.
	encoding Encoding
	texels   []byte // of the whole texture
	records  []byte
}

// View returns a view, which shares the texture's memory.
func (t *Texture) View(r Range) *View {
	v := &View{format: r.Format, dimension: r.Dimension, samples: int(t.shape.Samples), swizzle: r.Swizzle}
	if info := t.shape.Format.Info(); info.Depth || info.Stencil {
		v.format = t.shape.Format.Aspect(r.Aspect)
	}
	selected := func(p plane) []Image {
		levels := make([]Image, r.Levels)
		for i := range levels {
			levels[i] = t.planes[p][int(r.BaseLevel)+i]
			if r.Dimension != gpu.View3D {
				levels[i] = levels[i].slices(int(r.BaseLayer), int(r.Layers))
			}
		}
		return levels
	}
	if v.format.Info().Stencil {
		v.stencil = selected(stencilPlane)
	}
	if stored := planeFormat(v.format, mainPlane); stored != gpu.FormatUndefined {
		v.levels = selected(mainPlane)
		v.codec = texel.For(stored)
		v.prepareKernels(t.memory[mainPlane], stored)
	} else {
		v.levels = v.stencil
		v.codec = texel.For(gpu.FormatStencil8)
	}
	return v
}

// prepareKernels describes the view's levels, which lie in memory, if a kernel can read them.
func (v *View) prepareKernels(memory []byte, stored gpu.TextureFormat) {
	encoding, ok := EncodingOf(stored)
	if !ok || v.samples > 1 || uint64(len(memory)) > lane.Invalid {
		return
	}
	v.encoding = encoding
	v.texels = memory
	for i := range v.levels {
		m := &v.levels[i]
		v.records = appendLevel(v.records, m, cap(memory)-cap(m.Data)) // Both run to the same end.
	}
}

// An Attachment is one layer or depth slice of a view, for a pass to draw in.
type Attachment struct {
	Image
	Format  gpu.TextureFormat
	Codec   *texel.Codec // of one sample
	Samples int
}

// Attachment returns a slice of the view's color or depth.
func (v *View) Attachment(slice int) Attachment {
	return Attachment{v.levels[0].slices(slice, 1), v.format, v.codec, v.samples}
}

// StencilAttachment returns the view's stencil.
func (v *View) StencilAttachment() Attachment {
	return Attachment{v.stencil[0], gpu.FormatStencil8, texel.For(gpu.FormatStencil8), v.samples}
}

// Format returns the format of the aspects in view.
func (v *View) Format() gpu.TextureFormat { return v.format }

// Size is textureDimensions. A level out of range stands for the last one.
func (v *View) Size(level int32) [3]uint32 {
	m := &v.levels[min(uint32(level), v.Levels()-1)]
	return [3]uint32{uint32(m.Width), uint32(m.Height), uint32(m.Depth)}
}

// Levels is textureNumLevels.
func (v *View) Levels() uint32 { return uint32(len(v.levels)) }

// Layers is textureNumLayers. In a cube array it counts cubes.
func (v *View) Layers() uint32 {
	if v.isCube() {
		return uint32(v.levels[0].Depth / cubeFaces)
	}
	return uint32(v.levels[0].Depth)
}

// Samples is textureNumSamples.
func (v *View) Samples() uint32 { return uint32(v.samples) }

func (v *View) isCube() bool { return v.dimension == gpu.ViewCube || v.dimension == gpu.ViewCubeArray }

// locate returns the memory of a texel or sample, or nil if there is no such one.
func (v *View) locate(coord [3]int32, layer, levelOrSample int32) []byte {
	level, sample := uint32(levelOrSample), uint32(0)
	if v.samples > 1 {
		level, sample = sample, level
	}
	if level >= v.Levels() || sample >= v.Samples() {
		return nil
	}
	x, y, z := coord[0], coord[1], layer
	switch v.dimension {
	case gpu.View1D:
		y = 0
	case gpu.View3D:
		z = coord[2]
	}
	m := &v.levels[level]
	if uint32(x) >= uint32(m.Width) || uint32(y) >= uint32(m.Height) || uint32(z) >= uint32(m.Depth) {
		return nil
	}
	return m.At(int(x), int(y), int(z))[int(sample)*v.codec.Size:]
}

// Contains reports whether Load finds a texel, or with a level of 0, Store.
func (v *View) Contains(coord [3]int32, layer, levelOrSample int32) bool {
	return v.locate(coord, layer, levelOrSample) != nil
}

// Load is textureLoad. Out of range it gives zero.
func (v *View) Load(coord [3]int32, layer, levelOrSample int32) texel.Value {
	if src := v.locate(coord, layer, levelOrSample); src != nil {
		return v.swizzled(v.codec.Decode(src))
	}
	return v.swizzled(texel.Value{})
}

// Store is textureStore. Out of range it does nothing.
func (v *View) Store(coord [3]int32, layer int32, value texel.Value) {
	if dst := v.locate(coord, layer, 0); dst != nil {
		v.codec.Encode(dst, value)
	}
}
