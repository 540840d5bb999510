//go:build glfw && !glint_cpu && linux && !wayland

package window_test

import (
	goruntime "runtime"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
)

func TestGLFWSurfacePresentsAndSurvivesResizing(t *testing.T) {
	eachPresenter(t, func(t *testing.T, dev *runtime.Device, x xWindow) {
		goruntime.LockOSThread()
		defer goruntime.UnlockOSThread()
		check := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		if _, err := window.GLFWSurface(dev, nil); err == nil {
			t.Error("a nil window is accepted")
		}
		check(glfw.Init())
		defer glfw.Terminate()
		glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
		w, err := glfw.CreateWindow(200, 150, x.title, nil, nil)
		check(err)
		surface, err := window.GLFWSurface(dev, w)
		check(err)
		defer surface.Destroy()

		draw := newTriangle(t, dev, gpu.FormatBGRA8Unorm)
		x.survivesResizing(func() {
			glfw.PollEvents()
			width, height := w.GetFramebufferSize()
			check(surface.Configure(runtime.SurfaceConfiguration{Width: uint32(width), Height: uint32(height), Format: gpu.FormatBGRA8Unorm}))
			texture, err := surface.Acquire()
			check(err)
			target, err := texture.CreateView(runtime.TextureViewDescriptor{})
			check(err)
			check(draw(target))
			check(surface.Present())
		})
	})
}
