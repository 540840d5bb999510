package replay

import (
	"cmp"
	"errors"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

func (m *machine) textureDescriptor() runtime.TextureDescriptor {
	d := arg[struct {
		Size                       extent
		MipLevelCount, SampleCount uint32
		Dimension                  enum[gpu.TextureDimension]
		Format                     format
		Usage                      gpu.TextureUsage
		ViewFormats                []format
	}](m, 0)
	return runtime.TextureDescriptor{
		Size: gpu.Extent3D(d.Size), MipLevelCount: d.MipLevelCount, SampleCount: d.SampleCount,
		Dimension: d.Dimension.value, Format: d.Format.value, Usage: d.Usage, ViewFormats: formats(d.ViewFormats),
	}
}

func (m *machine) texture(t *runtime.Texture) error {
	switch m.call.Op {
	case "createView":
		v, err := t.CreateView(m.viewDescriptor())
		return keep(m, v, err)
	case "destroy":
		t.Destroy()
		return nil
	}
	return m.unknownMethod()
}

func (m *machine) viewDescriptor() runtime.TextureViewDescriptor {
	d := arg[struct {
		Format                          format
		Dimension                       enum[gpu.ViewDimension]
		Aspect                          enum[gpu.TextureAspect]
		Usage                           gpu.TextureUsage
		BaseMipLevel, MipLevelCount     uint32
		BaseArrayLayer, ArrayLayerCount uint32
		Swizzle                         string
	}](m, 0)
	return runtime.TextureViewDescriptor{
		Format: d.Format.value, Dimension: d.Dimension.value, Aspect: d.Aspect.value, Usage: d.Usage, Swizzle: d.Swizzle,
		BaseMipLevel: d.BaseMipLevel, MipLevelCount: d.MipLevelCount,
		BaseArrayLayer: d.BaseArrayLayer, ArrayLayerCount: d.ArrayLayerCount,
	}
}

// view returns a view, or the default view of a texture, which WebGPU takes in its place.
func (m *machine) view(id int) *runtime.TextureView {
	if !is[runtime.Texture](m, id) {
		return get[runtime.TextureView](m, id)
	}
	v, err := get[runtime.Texture](m, id).CreateView(runtime.TextureViewDescriptor{})
	if err != nil {
		return new(runtime.TextureView) // an invalid view, so that the call which takes it fails
	}
	return v
}

func (m *machine) samplerDescriptor() runtime.SamplerDescriptor {
	d := arg[struct {
		AddressModeU, AddressModeV, AddressModeW enum[gpu.AddressMode]
		MagFilter, MinFilter, MipmapFilter       enum[gpu.FilterMode]
		LODMinClamp                              float32
		LODMaxClamp                              *float32
		Compare                                  enum[gpu.CompareFunction]
		MaxAnisotropy                            uint16
	}](m, 0)
	return runtime.SamplerDescriptor{SamplerState: gpu.SamplerState{
		AddressModeU: d.AddressModeU.value, AddressModeV: d.AddressModeV.value, AddressModeW: d.AddressModeW.value,
		MagFilter: d.MagFilter.value, MinFilter: d.MinFilter.value, MipmapFilter: d.MipmapFilter.value,
		LODMinClamp: d.LODMinClamp, LODMaxClamp: spellZero(d.LODMaxClamp, gpu.BaseLevelOnly),
		Compare: d.Compare.value, MaxAnisotropy: d.MaxAnisotropy,
	}}
}

func (m *machine) extentArg(i int) gpu.Extent3D { return gpu.Extent3D(arg[extent](m, i)) }

// A dataLayout says how texels lie in a buffer, or in the data of writeTexture.
type dataLayout struct {
	Buffer                    int
	Offset                    uint64
	BytesPerRow, RowsPerImage uint32
}

func (m *machine) copyBuffer(i int) runtime.TexelCopyBuffer {
	d := arg[dataLayout](m, i)
	return runtime.TexelCopyBuffer{Buffer: get[runtime.Buffer](m, d.Buffer), Offset: d.Offset, BytesPerRow: d.BytesPerRow, RowsPerImage: d.RowsPerImage}
}

func (m *machine) copyTexture(i int) runtime.TexelCopyTexture {
	d := arg[struct {
		Texture  int
		MipLevel uint32
		Origin   origin
		Aspect   enum[gpu.TextureAspect]
	}](m, i)
	return runtime.TexelCopyTexture{Texture: get[runtime.Texture](m, d.Texture), MipLevel: d.MipLevel, Origin: gpu.Origin3D(d.Origin), Aspect: d.Aspect.value}
}

// writeTexture takes the padding out of the rows, since Texture.Write has no layout.
func (m *machine) writeTexture() error {
	dst, data, size := m.copyTexture(0), arg[[]byte](m, 1), m.extentArg(3)
	info := dst.Texture.Format().Aspect(dst.Aspect).Info()
	if info.BlockSize != 0 { // Otherwise the texels have no layout, which is for glint to report.
		var err error
		data, err = arg[dataLayout](m, 2).pack(data, info, size)
		if err != nil {
			return err
		}
	}
	return dst.Texture.Write(runtime.TextureRegion{MipLevel: dst.MipLevel, Origin: dst.Origin, Size: size, Aspect: dst.Aspect}, data)
}

// pack returns the rows of data, one right after another.
func (l dataLayout) pack(data []byte, info gpu.FormatInfo, size gpu.Extent3D) ([]byte, error) {
	rowBytes := uint64(size.Width / info.BlockWidth * info.BlockSize)
	rows := uint64(size.Height / info.BlockHeight)
	rowStride := cmp.Or(uint64(l.BytesPerRow), rowBytes)
	layerStride := cmp.Or(uint64(l.RowsPerImage), rows) * rowStride
	var packed []byte
	for layer := range uint64(size.DepthOrArrayLayers) {
		for row := range rows {
			start := l.Offset + layer*layerStride + row*rowStride
			if start+rowBytes > uint64(len(data)) {
				return nil, errors.New("the rows do not fit in the data")
			}
			packed = append(packed, data[start:start+rowBytes]...)
		}
	}
	return packed, nil
}
