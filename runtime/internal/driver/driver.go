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
// method is marked as concurrent. A call that is made under that lock never waits for
// the GPU or the screen, nor for a lock of the driver's own that is held while something
// else does. Only a call with a context waits, and it returns within a millisecond or
// two of the context's end. A [Surface] waits through [Unlocked]. The runtime bounds the
// work in flight, so a driver need not slow its callers down.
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
	Unsound  string // why its results cannot be trusted, or empty

	SubgroupMinSize, SubgroupMaxSize uint32

	// VertexStores says that a vertex shader may store to a storage buffer and use its
	// atomics, which WebGPU forbids. The runtime asks that only for print and assert.
	VertexStores bool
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

	// These are given only to the cpu driver.
	Sanitize, TrapNaN bool
	Draws             *DrawWatcher

	// TransferQueue asks for writes and reads to go on a queue of their own, beside the
	// kernels, if the adapter has one. No result may depend on it.
	TransferQueue bool
}

// A Serial is a point in a device's work, which is reached when all that came before
// it is done. Serials never fall, and 0 is reached from the start.
type Serial uint64

// A Device makes objects, and runs work as if on one queue. Before it reports
// ErrOutOfMemory, it frees what was destroyed and is idle. That error leaves it usable:
// the runtime may then submit, wait for the GPU, and try again.
type Device interface {
	// Every byte of a new buffer or texture is zero, unless it has contents.
	CreateBuffer(*BufferDescriptor) (Buffer, error)
	CreateTexture(*TextureDescriptor) (Texture, error)
	CreateQuerySet(kind gpu.QueryType, count uint32) (QuerySet, error)
	CreateSurface(SurfaceSource) (Surface, error)

	// These two are concurrent, since in lavapipe they wait for the running kernel.
	CreateTextureView(*TextureViewDescriptor) (TextureView, error)
	CreateSampler(*gpu.SamplerState) (Sampler, error)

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
	// lists, and the reads. Any of them may be empty, and the lists may be those of many
	// callers. It sets Result and Shared in each read, unless it fails. The serial stands
	// for all the work so far. The lists are reused once it returns; a driver that runs
	// them later replays them into a list of its own.
	Submit(lists []*CommandList, reads []Read) (Serial, error)

	// Wait returns when the serial is reached, or else with an error that wraps
	// ctx.Err(). It is concurrent.
	Wait(ctx context.Context, s Serial) error

	// Completed returns the last serial that has been reached. It looks at the GPU, and
	// does not wait. If the device is lost, it is Wait that says so.
	Completed() Serial

	// ReservedBytes returns the device memory that the driver holds: that of objects,
	// of destroyed ones that the GPU still uses, of staging, and of blocks that are partly
	// free. It is 0 if the driver cannot tell.
	ReservedBytes() uint64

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

	// Snapshot forbids a Result that is Shared. The runtime asks for one when it is
	// about to use a buffer whose shared read has not been collected.
	Snapshot bool

	// Salvage asks a [Supervisor] for the bytes even if a shader that writes them did not run
	// to its end, and makes the range sound again. Nothing else uses the buffer meanwhile.
	Salvage bool

	Result Readback
	Shared bool // Result is the buffer's own memory, so later writes and work would show in it
}

// A Readback holds the outcome of a Read: the buffer's own memory where the host
// can read that quickly, and otherwise a staged copy. The buffer outlives it. It may be
// held for long, and may be destroyed before it is ready.
type Readback interface {
	Object
	// Wait returns when the bytes are there, or else with an error that wraps ctx.Err().
	// Where the host can reach the memory, or a second queue can copy it, that is as soon
	// as the earlier work that uses the buffer is done, whatever else is queued. It is concurrent.
	Wait(ctx context.Context) error

	// Ready reports whether Wait would return at once.
	Ready() bool

	// Bytes is called at most once, after Wait has succeeded, and is concurrent. The memory is
	// valid until Destroy. If the runtime changes it, it then hands it to WriteBuffer.
	Bytes() ([]byte, error)
}

// A PiecewiseReadback is staged in pieces, so that the host copies one while the GPU
// does the next. Its Wait may return once the first piece is there and no other work is
// ahead of the rest. Then Bytes and CopyTo wait for those.
type PiecewiseReadback interface {
	Readback
	// CopyTo is called in place of Bytes, and fills into with the bytes after the first skip.
	CopyTo(into []byte, skip int) error
}
