//go:build !glint_cpu && linux && (amd64 || arm64) && !android

package wgpu

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/glfw"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/runtime/internal/driver"
)

func openWindow(t *testing.T) (glfw.Window, driver.SurfaceSource) {
	if err := glfw.Load(); err != nil {
		testenv.Missing(t, "%v", err)
	}
	runtime.LockOSThread()
	t.Cleanup(runtime.UnlockOSThread)
	if glfw.Init() == glfw.False {
		testenv.Missing(t, "%v", glfw.LastError())
	}
	display := glfw.Native("X11Display", 0)
	if display == 0 {
		testenv.Missing(t, "GLFW does not run on X11")
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	w := glfw.CreateWindow(64, 48, t.Name(), 0, 0)
	return w, driver.SurfaceSource{System: driver.X11, Display: display, Window: glfw.Native("X11Window", w)}
}

// Each of these steps is one at which wgpu-native can abort the process.
func TestSurfaceLifetimes(t *testing.T) {
	d := open(t)
	window, source := openWindow(t)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	create := func() (driver.Surface, driver.SurfaceConfiguration) {
		s, err := d.CreateSurface(source)
		check(err)
		caps, err := s.Capabilities()
		check(err)
		if !slices.Contains(caps.PresentModes, gpu.PresentFIFO) || caps.Usage&gpu.TextureRenderAttachment == 0 {
			t.Errorf("got %+v, want at least FIFO and RENDER_ATTACHMENT", caps)
		}
		config := driver.SurfaceConfiguration{Width: 64, Height: 48, Format: caps.Formats[0], Usage: gpu.TextureRenderAttachment}
		_, _, err = s.Configure(config, inPlace)
		check(err)
		return s, config
	}

	destroy := func(s driver.Surface) {
		s.Drain(inPlace)
		s.Destroy()
	}

	s, config := create()
	var previous driver.Texture
	for frame := range 8 { // nothing draws, the swapchain changes, and each texture is destroyed late
		if frame%3 == 2 {
			_, _, err := s.Configure(config, inPlace)
			check(err)
		}
		texture, err := s.Acquire(inPlace)
		check(err)
		if previous != nil {
			previous.Destroy()
		}
		check(s.Present(inPlace))
		previous = texture
	}
	_, err := s.Acquire(inPlace)
	check(err)
	other, _ := create()
	destroy(other)
	destroy(s) // with a texture acquired

	s, config = create()
	defer destroy(s)
	glfw.DestroyWindow(window)
	if _, _, err := s.Configure(config, inPlace); !errors.Is(err, driver.ErrSurfaceLost) {
		t.Errorf("configuring after the window closed: got %v, want ErrSurfaceLost", err)
	}
}

// inPlace is a driver.Unlocked for a caller that holds no lock.
func inPlace(wait func()) { wait() }
