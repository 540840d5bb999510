// Package cpu is the driver that needs nothing but Go.
//
// Buffers and textures are Go memory. A queue replays submissions, and spreads each
// dispatch and draw over all cores. Package exec runs the shaders, package raster the
// fixed stages of a draw, and package texture holds and samples images.
//
// Unlike a GPU, it can stop a shader. It then keeps track of the memory that is left
// half written, so that nobody reads it: see [driver.Supervisor].
package cpu

import (
	"context"
	"fmt"
	"math/bits"
	"runtime"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/cover"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/runtime/internal/cpu/exec"
	"github.com/glint/glint/runtime/internal/driver"
)

// Adapters returns the one adapter. It never fails.
func Adapters() ([]driver.Adapter, error) { return []driver.Adapter{adapter{}}, nil }

type adapter struct{}

// memoryBudget bounds the buffers and textures of one device, because a Go
// allocation that fails ends the process.
func memoryBudget() uint64 {
	if bits.UintSize == 32 || runtime.GOARCH == "wasm" {
		return 1 << 30
	}
	return 4 << 30
}

func (adapter) Info() driver.AdapterInfo {
	return driver.AdapterInfo{
		Name:    "glint CPU",
		Backend: "Go, " + runtime.GOOS + "/" + runtime.GOARCH,
		Kind:    driver.Software,
		Features: gpu.FeatureDepthClipControl | gpu.FeatureDepth32FloatStencil8 | gpu.FeatureTextureCompressionBC |
			gpu.FeatureTimestampQuery | gpu.FeatureIndirectFirstInstance | gpu.FeatureShaderF16 |
			gpu.FeatureRG11B10UfloatRenderable | gpu.FeatureBGRA8UnormStorage | gpu.FeatureFloat32Filterable |
			gpu.FeatureFloat32Blendable | gpu.FeatureClipDistances | gpu.FeatureDualSourceBlending |
			gpu.FeatureSubgroups | gpu.FeatureSubgroupSizeControl | gpu.FeatureSubgroupMatrix | gpu.FeaturePrimitiveIndex |
			gpu.FeatureTextureFormatsTier1 | gpu.FeatureTextureFormatsTier2 |
			gpu.FeatureTextureCompressionBCSliced3D | gpu.FeatureTextureComponentSwizzle |
			gpu.FeatureShaderI64 | gpu.FeatureShaderAtomicI64 | gpu.FeatureShaderF64 |
			gpu.FeatureShaderAtomicF32 | gpu.FeatureShaderStrictFloat,
		Limits:          limits(),
		VertexStores:    true,
		SubgroupMinSize: exec.MinSubgroupSize,
		SubgroupMaxSize: exec.MaxSubgroupSize,
	}
}

// limits are those of a desktop GPU, so that what was written for one runs here.
func limits() gpu.Limits {
	l := gpu.DefaultLimits()
	l.MaxTextureDimension1D, l.MaxTextureDimension2D = 16384, 16384
	l.MaxTextureArrayLayers = 2048
	l.MaxBindGroups = driver.MaxBindGroups
	l.MaxVertexBuffers = driver.MaxVertexBuffers
	l.MaxImmediateSize = driver.MaxImmediateSize
	l.MaxDynamicUniformBuffersPerPipelineLayout, l.MaxDynamicStorageBuffersPerPipelineLayout = 16, 16
	l.MaxSampledTexturesPerShaderStage, l.MaxSamplersPerShaderStage, l.MaxStorageTexturesPerShaderStage = 128, 128, 128
	l.MaxUniformBuffersPerShaderStage, l.MaxStorageBuffersPerShaderStage = 128, 128
	l.MaxBindingsPerBindGroup = 2 * 5 * 128 // room for those five kinds in two stages
	l.MaxBufferSize, l.MaxStorageBufferBindingSize = 1<<30, 1<<30
	l.MinUniformBufferOffsetAlignment, l.MinStorageBufferOffsetAlignment = 32, 32
	l.MaxVertexAttributes, l.MaxInterStageShaderVariables = 32, 32
	l.MaxColorAttachmentBytesPerSample = 128
	l.MaxComputeWorkgroupStorageSize = 64 << 10
	l.MaxComputeInvocationsPerWorkgroup = exec.MaxInvocations
	// The sanitizer sees one dispatch at a time, so a long grid is best not cut into several.
	l.MaxComputeWorkgroupsPerDimension = exec.MaxWorkgroups
	l.MaxComputeWorkgroupSizeX, l.MaxComputeWorkgroupSizeY, l.MaxComputeWorkgroupSizeZ = exec.MaxInvocations, exec.MaxInvocations, exec.MaxInvocations
	return l
}

func (adapter) Open(desc driver.DeviceDescriptor) (driver.Device, error) {
	d := &device{
		sanitize: desc.Sanitize || debug.Current().Sanitize,
		trapNaN:  desc.TrapNaN || debug.Current().TrapNaN,
		coverage: cover.Current(),
		watcher:  desc.Draws,
		compute:  debug.Current().Compute,
		faults:   debug.Current().Faults,
		free:     memoryBudget(),
		queue:    queue{grace: defaultGrace},
		auditor: auditor{encoder: &encoder{
			features: desc.Features, maxWorkgroups: desc.Limits.MaxComputeWorkgroupsPerDimension, epoch: time.Now(),
		}},
	}
	d.auditor.renderer.Watcher = desc.Draws
	d.auditor.sanitize = d.sanitize
	return d, nil
}

type device struct {
	sanitize bool
	trapNaN  bool
	coverage *cover.Profile      // or nil
	watcher  *driver.DrawWatcher // or nil
	compute  debug.Compute
	faults   *debug.Faults
	free     uint64 // what is left of the memory budget
	survey   survey
	queue    queue
	auditor  auditor // belongs to the job with a pass that is running
}

var _ driver.Supervisor = (*device)(nil)

func (d *device) CreateSurface(driver.SurfaceSource) (driver.Surface, error) {
	return nil, fmt.Errorf("the cpu driver cannot present to a window: %w", driver.ErrUnsupported)
}

func (d *device) Wait(ctx context.Context, s driver.Serial) error {
	if d.faults.DeviceLost() {
		return driver.ErrDeviceLost
	}
	return d.queue.wait(ctx, s)
}

func (d *device) Completed() driver.Serial { return d.queue.completed() }

func (d *device) ReservedBytes() uint64 { return memoryBudget() - d.free }

func (d *device) TimestampPeriod() float64 { return 1 }

func (d *device) Close() error {
	d.queue.close()
	return d.coverage.Write()
}

func (d *device) watchesPixel() bool { return d.watcher != nil && d.watcher.Pixel != nil }
