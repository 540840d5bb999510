package stress

import (
	"errors"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/runtime"
)

// faulty runs f on a device of each adapter, whose faults it controls.
func faulty(t *testing.T, f func(rig.Rig, *debug.Faults)) {
	rig.Each(t, func(r rig.Rig) {
		switches := debug.Current()
		switches.Faults = new(debug.Faults)
		defer debug.Set(switches)()
		f(r.Another(false), switches.Faults)
	})
}

func TestOutOfMemory(t *testing.T) {
	faulty(t, func(r rig.Rig, faults *debug.Faults) {
		// These are too large for memory that a driver already holds.
		for name, create := range map[string]func() error{
			"buffer": func() error {
				_, err := r.CreateBuffer(runtime.BufferDescriptor{Label: "large", Size: 80 << 20, Usage: gpu.BufferStorage})
				return err
			},
			"texture": func() error {
				_, err := r.CreateTexture(runtime.TextureDescriptor{
					Label: "large", Size: gpu.Extent3D{Width: 5120, Height: 4096}, Format: gpu.FormatR32Uint, Usage: gpu.TextureBinding,
				})
				return err
			},
		} {
			faults.FailAllocations(1000)
			if err := create(); !errors.Is(err, runtime.ErrOutOfMemory) || !strings.Contains(err.Error(), name+` "large"`) {
				r.T.Errorf("want ErrOutOfMemory for the %s, got %v", name, err)
			}
			faults.FailAllocations(1)
			r.OK(create()) // on the second try
		}

		pipeline := r.Compute(addSource, nil)
		for failures := range 6 {
			faults.FailAllocations(failures)
			if got, err := add(r.T.Context(), pipeline, 4); err == nil && got != 5 || err != nil && !errors.Is(err, runtime.ErrOutOfMemory) {
				r.T.Errorf("with %d failures, want 5 or ErrOutOfMemory, got %d and %v", failures, got, err)
			}
		}
		faults.FailAllocations(0)
		got, err := add(r.T.Context(), pipeline, 6)
		r.OK(err)
		rig.Equal(r, []uint32{got}, 7)
	})
}

func TestDeviceLoss(t *testing.T) {
	faulty(t, func(r rig.Rig, faults *debug.Faults) {
		pipeline, b := r.Compute(addSource, nil), r.Buffer(gpu.BufferStorage, make([]byte, 16))
		r.Dispatch(pipeline, 1, b)
		faults.LoseDevice()
		waited := r.Wait(r.T.Context())
		_, added := add(r.T.Context(), pipeline, 1)
		for call, err := range map[string]error{
			"Wait": waited, "a whole run": added, "Submit": r.Submit(),
			"Write": b.Write(0, make([]byte, 4)), "Read": b.Read(r.T.Context(), 0, make([]byte, 4)),
		} {
			if !errors.Is(err, runtime.ErrDeviceLost) {
				r.T.Errorf("%s: want ErrDeviceLost, got %v", call, err)
			}
		}
		b.Destroy()
	})
}
