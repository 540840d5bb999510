//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/glint/glint/internal/vk"
)

const (
	// Go's copy writes a large slice past the processor's cache. That is slower in itself,
	// and whoever takes up a staged piece next would have to fetch it from memory.
	copyStep = 256 << 10

	// One core copies more slowly than memory or PCIe can, and a few are enough.
	maxCopiers = 4

	// minCopyShare is the least that is worth waking a core for.
	minCopyShare = 512 << 10
)

// copyBytes is copy for slices that are the same or apart, on several cores if they are large.
func copyBytes(dst, src []byte) { copyOnCores(dst, src, runtime.GOMAXPROCS(0)) }

// copyPiece is copyBytes for one piece of a staged transfer. A software device copies
// another piece meanwhile, and needs a core for that.
func (d *device) copyPiece(dst, src []byte) {
	cores := runtime.GOMAXPROCS(0)
	if d.adapter.deviceType == vk.PhysicalDeviceTypeCPU {
		cores = max(cores-1, 1)
	}
	copyOnCores(dst, src, cores)
}

func copyOnCores(dst, src []byte, cores int) {
	size := min(len(dst), len(src))
	if size < 2*minCopyShare {
		copy(dst, src)
		return
	}
	// Each copier takes the next step, so one that finds no free core delays nobody much.
	var taken atomic.Int64
	work := func() {
		for {
			start := int(taken.Add(copyStep)) - copyStep
			if start >= size {
				return
			}
			copy(dst[start:min(start+copyStep, size)], src[start:])
		}
	}
	var others sync.WaitGroup
	for range min(size/minCopyShare, maxCopiers, cores) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
