package cpu

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/texture"
	"github.com/glint/glint/runtime/internal/driver"
)

// collected is embedded in the objects that the garbage collector frees unaided.
type collected struct{}

func (collected) Destroy() {}

// A reservation is an object's share of its device's memory budget. The memory
// itself stays for as long as queued work refers to it.
type reservation struct {
	device *device
	size   uint64
}

func (d *device) reserve(size uint64) (reservation, error) {
	if d.faults.OutOfMemory() || size > d.free {
		return reservation{}, fmt.Errorf("%w: need %d bytes, and %d of the cpu driver's %d are free",
			driver.ErrOutOfMemory, size, d.free, memoryBudget())
	}
	d.free -= size
	return reservation{d, size}, nil
}

func (r reservation) Destroy() { r.device.free += r.size }

type buffer struct {
	reservation
	resource
	data []byte
}

func bytesOf(b driver.Buffer) []byte { return b.(*buffer).data }

func (d *device) CreateBuffer(desc *driver.BufferDescriptor) (driver.Buffer, error) {
	r, err := d.reserve(desc.Size)
	if err != nil {
		return nil, err
	}
	// Go aligns a block whose size is a multiple of 8 as 64-bit atomics need.
	b := &buffer{reservation: r, data: make([]byte, (desc.Size+7)&^7)[:desc.Size]}
	copy(b.data, desc.Contents)
	return b, nil
}

type deviceTexture struct {
	reservation
	resource
	*texture.Texture
	shape texture.Shape
}

func (d *device) CreateTexture(desc *driver.TextureDescriptor) (driver.Texture, error) {
	shape := texture.Shape{
		Format: desc.Format, Dimension: desc.Dimension, Size: desc.Size,
		Levels: desc.MipLevelCount, Samples: desc.SampleCount,
	}
	r, err := d.reserve(shape.Bytes())
	if err != nil {
		return nil, err
	}
	return &deviceTexture{reservation: r, Texture: texture.New(shape), shape: shape}, nil
}

type view struct {
	collected
	*resource // of its texture
	*texture.View
	images []extent
	volume bool
}

func (d *device) CreateTextureView(desc *driver.TextureViewDescriptor) (driver.TextureView, error) {
	t := desc.Texture.(*deviceTexture)
	r := texture.Range{
		Format: desc.Format, Dimension: desc.Dimension, Aspect: desc.Aspect,
		BaseLevel: desc.BaseMipLevel, Levels: desc.MipLevelCount,
		BaseLayer: desc.BaseArrayLayer, Layers: desc.ArrayLayerCount,
		Swizzle: texture.ParseSwizzle(desc.Swizzle),
	}
	return &view{resource: &t.resource, View: t.View(r), images: t.images(r), volume: desc.Dimension == gpu.View3D}, nil
}

type sampler struct {
	collected
	texture.Sampler
}

func (d *device) CreateSampler(state *gpu.SamplerState) (driver.Sampler, error) {
	return &sampler{Sampler: texture.Sampler(*state)}, nil
}

type querySet struct {
	collected
	resource
	results []uint64
}

func (d *device) CreateQuerySet(_ gpu.QueryType, count uint32) (driver.QuerySet, error) {
	return &querySet{results: make([]uint64, count)}, nil
}
