// Package driver is the contract between the runtime and the drivers that execute its work.
//
// Each driver package has one entry, which loads its library on first use:
//
//	func Adapters() ([]driver.Adapter, error) // the error says what to install
//
// A driver may assume that everything it is given is valid by WebGPU's rules, that
// defaults are filled in (sizes, counts and masks are literal, and no enum is
// "undefined" unless its field says so), and that each object is its own and alive.
// It keeps no slice or pointer that it is handed, other than objects and stages.
//
// The runtime holds one lock for each device around every call, except where a
// method is marked as concurrent.
package driver

import (
	"context"
	"errors"

	"github.com/glint/glint/gpu"
)

// Drivers wrap these errors; the runtime exports them.
var (
	ErrUnsupported     = errors.New("not supported by the device")
	ErrOutOfMemory     = errors.New("out of device memory")
	ErrDeviceLost      = errors.New("device lost")
	ErrSurfaceOutdated = errors.New("surface is outdated")
	ErrSurfaceLost     = errors.New("surface lost")
)

// The runtime lowers an adapter's limits to these, so that state fits in arrays.
const (
	MaxBindGroups       = 8
	MaxVertexBuffers    = 16
	MaxColorAttachments = 8
	MaxImmediateSize    = 256
)

// An Adapter is a GPU, or a stand-in for one. It lasts as long as the process,
// and its methods are concurrent.
type Adapter interface {
	Info() AdapterInfo
	Open(DeviceDescriptor) (Device, error)
}

// AdapterInfo describes an adapter.
type AdapterInfo struct {
	Name     string // such as "NVIDIA H100"
	Backend  string // the API and driver underneath, such as "Vulkan 1.3, NVIDIA 550.54"
	Kind     AdapterKind
	Features gpu.Features
	Limits   gpu.Limits

	SubgroupMinSize, SubgroupMaxSize uint32
}

// AdapterKind ranks adapters: a later kind is preferred.
type AdapterKind uint8

// The values of AdapterKind.
const (
	Software AdapterKind = iota
	Integrated
	Discrete
)

// DeviceDescriptor asks for a device with no more than the adapter has.
type DeviceDescriptor struct {
	Features gpu.Features
	Limits   gpu.Limits
	Sanitize bool // given only to the cpu driver
}

// A Serial numbers the submissions to a device, from 1.
type Serial uint64

// A Device makes objects and has one queue. Before it reports ErrOutOfMemory, it
// frees what was destroyed, waiting for the GPU if it must. That error leaves it
// usable, and the runtime may try again.
type Device interface {
	// Every byte of a new buffer or texture is zero, unless it has contents.
	CreateBuffer(*BufferDescriptor) (Buffer, error)
	CreateTexture(*TextureDescriptor) (Texture, error)
	CreateTextureView(*TextureViewDescriptor) (TextureView, error)
	CreateSampler(*gpu.SamplerState) (Sampler, error)
	CreateQuerySet(kind gpu.QueryType, count uint32) (QuerySet, error)
	CreateSurface(SurfaceSource) (Surface, error)

	// The entries are sorted by binding, and there may be none. An external texture
	// arrives as a BindingTexture entry: a float 2D texture.
	CreateBindGroupLayout([]gpu.BindGroupLayoutEntry) (BindGroupLayout, error)
	// No group is nil. Equal layouts, of either kind, are the same object.
	CreatePipelineLayout(groups []BindGroupLayout, immediateSize uint32) (PipelineLayout, error)
	CreateBindGroup(*BindGroupDescriptor) (BindGroup, error)

	// Pipeline creation is concurrent. A shader that the driver cannot express is ErrUnsupported.
	CreateComputePipeline(*ComputePipelineDescriptor) (Pipeline, error)
	CreateRenderPipeline(*RenderPipelineDescriptor) (Pipeline, error)

	// WriteBuffer takes effect after all earlier submissions and before the next. It
	// copies data before it returns, and does not wait for the GPU: it writes straight
	// to host-visible memory that is idle, and otherwise stages. The offset and the
	// length are multiples of 4, and the length is not 0. The data may be the Bytes of
	// a Readback of the same range.
	WriteBuffer(b Buffer, offset uint64, data []byte) error

	// Submit queues, in order: the clears and writes made since the last Submit, the
	// lists, and the reads. Any of them may be empty. It does not wait for the GPU.
	// It sets the Result of each read, unless it fails. The lists are reused once it
	// returns; a driver that runs them later replays them into a list of its own.
	Submit(lists []*CommandList, reads []Read) (Serial, error)

	// Wait returns when the submission, and so each earlier one, is done, or else with
	// an error that wraps ctx.Err(). It is concurrent.
	//
	// The cpu driver also returns here, once, each fault of those submissions, such as
	// a sanitizer finding; a fault goes to the caller that waits for that very serial, if
	// there is one. When ctx ends and nobody else waits for the running shader, it stops that
	// shader, and the error names the loop that it was in. The device stays usable.
	Wait(ctx context.Context, s Serial) error

	// TimestampPeriod returns the nanoseconds in one tick of a resolved timestamp.
	// The runtime does the scaling.
	TimestampPeriod() float64

	// Close waits for the GPU (the cpu driver stops it), and frees the device. By then
	// every object has been destroyed, and no other call is under way.
	Close() error
}

// An Object is anything that a device makes.
type Object interface {
	// Destroy is called once, and the object is not named again. The GPU may still be
	// using it, or have a clear or a write pending: the driver frees it when that is done.
	// A layout is destroyed after everything that was made with it. Otherwise any order
	// is possible: a texture may go before its views, and a buffer before its bind groups.
	Destroy()
}

// The kinds of Object. A driver converts them back to its own types.
type (
	Buffer          = Object
	Texture         = Object
	TextureView     = Object
	Sampler         = Object
	QuerySet        = Object
	BindGroupLayout = Object
	PipelineLayout  = Object
	BindGroup       = Object
	Pipeline        = Object
)

// A Read asks for a range of a buffer as a submission leaves it. The runtime builds
// mapping, and the reading of textures and queries, on this.
type Read struct {
	Buffer       Buffer
	Offset, Size uint64 // multiples of 4; Size is not 0
	Result       Readback
}

// A Readback holds the outcome of a Read: the buffer's own memory where the host
// can read that quickly, and otherwise a staged copy. The buffer outlives it. It may be
// destroyed before its submission is done, and without a call of Bytes.
type Readback interface {
	Object
	// Bytes is called at most once, after Wait has succeeded, and is concurrent. The
	// memory is valid until Destroy. If the runtime changes it, it then hands it to WriteBuffer.
	Bytes() ([]byte, error)
}
