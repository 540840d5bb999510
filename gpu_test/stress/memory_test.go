package stress

import (
	"flag"
	"os"
	goruntime "runtime"
	godebug "runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

var cycles = flag.Int("cycles", 100_000, "how many times to create, use and forget objects")

// memoryInUse returns the live Go heap and, where the system tells, the resident size of the process.
func memoryInUse(r rig.Rig) (heap, resident int64) {
	for range 3 { // a cleanup runs after one collection, and the next call of the device acts on it
		goruntime.GC()
		r.OK(r.Submit())
		r.OK(r.Wait(r.T.Context()))
	}
	godebug.FreeOSMemory()
	var stats goruntime.MemStats
	goruntime.ReadMemStats(&stats)
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		resident, err = strconv.ParseInt(strings.Fields(string(statm))[1], 10, 64)
		r.OK(err)
	}
	return int64(stats.HeapAlloc), resident * int64(os.Getpagesize())
}

func TestForgottenObjectsAreFreed(t *testing.T) {
	const bufferSize, batch = 16 << 10, 100
	rig.Each(t, func(r rig.Rig) {
		pipeline := r.Compute(addSource, nil)
		run := func(cycles int) {
			for range cycles / batch {
				var last *runtime.Buffer
				r.Encode(rig.InCompute(func(p *runtime.ComputePass) {
					p.SetPipeline(pipeline)
					for range batch {
						var err error
						last, err = r.CreateBuffer(runtime.BufferDescriptor{Size: bufferSize, Usage: gpu.BufferStorage | gpu.BufferCopySrc})
						r.OK(err)
						p.SetBindGroup(0, r.Group(pipeline.BindGroupLayout(0), last))
						p.DispatchWorkgroups(1, 1, 1)
					}
					r.Whole(r.Texture(runtime.TextureDescriptor{Size: gpu.Extent3D{Width: 64, Height: 64}, Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureBinding}))
					r.Sampler(gpu.SamplerState{})
				}))
				got := make([]byte, 4)
				r.OK(last.Read(r.T.Context(), 0, got))
				rig.Equal(r, got, 1, 0, 0, 0)
			}
		}
		run(*cycles / 5)
		heapBefore, residentBefore := memoryInUse(r)
		run(*cycles - *cycles/5)
		heap, resident := memoryInUse(r)
		r.T.Logf("heap %d → %d KiB, resident %d → %d MiB", heapBefore>>10, heap>>10, residentBefore>>20, resident>>20)
		// A leak of the buffers would be 1.2 GiB; allocators keep some memory in any case.
		if heap-heapBefore > 4<<20 || resident-residentBefore > 256<<20 {
			r.T.Error("memory grew")
		}
	})
}
