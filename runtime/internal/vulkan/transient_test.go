//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import "testing"

func TestTransientImagesPreferLazyMemory(t *testing.T) {
	const lazy, plain = 1, 3 // types of discreteMemory
	a, _ := newFakeAllocator(discreteMemory())
	for allowed, want := range map[uint32]uint32{0xff: lazy, 0xff &^ (1 << lazy): plain} {
		if got, ok := a.bestType(allowed, forTransient); !ok || got != want {
			t.Errorf("among the types %#x: got %d, want %d", allowed, got, want)
		}
	}
}
