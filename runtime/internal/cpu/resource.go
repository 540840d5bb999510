package cpu

import (
	"context"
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
	data []byte
}

func bytesOf(b driver.Buffer) []byte { return b.(*buffer).data }

func (d *device) CreateBuffer(desc *driver.BufferDescriptor) (driver.Buffer, error) {
	r, err := d.reserve(desc.Size)
	if err != nil {
		return nil, err
	}
	b := &buffer{r, make([]byte, desc.Size)}
	copy(b.data, desc.Contents)
	return b, nil
}

// A readback of up to maxSnapshot bytes is a copy, which work that another
// goroutine submits cannot tear. A larger one is the buffer's own memory.
type readback struct {
	collected
	data   []byte
	queue  *queue
	serial driver.Serial
}

const maxSnapshot = 1 << 20

func (r *readback) Wait(ctx context.Context) error { return r.queue.wait(ctx, r.serial) }

func (r *readback) Ready() bool { return r.queue.completed() >= r.serial }

func (r *readback) Bytes() ([]byte, error) { return r.data, nil }

type deviceTexture struct {
	reservation
	*texture.Texture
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
	return &deviceTexture{r, texture.New(shape)}, nil
}

type view struct {
	collected
	*texture.View
}

func (d *device) CreateTextureView(desc *driver.TextureViewDescriptor) (driver.TextureView, error) {
	return &view{View: desc.Texture.(*deviceTexture).View(texture.Range{
		Format: desc.Format, Dimension: desc.Dimension, Aspect: desc.Aspect,
		BaseLevel: desc.BaseMipLevel, Levels: desc.MipLevelCount,
		BaseLayer: desc.BaseArrayLayer, Layers: desc.ArrayLayerCount,
	})}, nil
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
	results []uint64
}

func (d *device) CreateQuerySet(_ gpu.QueryType, count uint32) (driver.QuerySet, error) {
	return &querySet{results: make([]uint64, count)}, nil
}
