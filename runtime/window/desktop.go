//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package window

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	goruntime "runtime"
	"slices"
	"sync"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/glfw"
	"github.com/glint/glint/runtime"
)

// desktop is a GLFW window with its surface.
type desktop struct {
	handle  glfw.Window
	surface *runtime.Surface
	config  runtime.SurfaceConfiguration
	start   time.Time
	input   input
}

// windows holds the open windows, for GLFW's callbacks. GLFW is never terminated,
// because a graphics driver may hold on to its connection to the display.
var windows struct {
	sync.Mutex
	open map[glfw.Window]*desktop
}

func openDesktop(d *runtime.Device, o Options) (screen, error) {
	s := new(desktop)
	goruntime.LockOSThread() // until close, as GLFW requires
	if err := s.createWindow(o); err != nil {
		goruntime.UnlockOSThread()
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	if err := s.createSurface(d, o); err != nil {
		s.close()
		if errors.Is(err, runtime.ErrUnsupported) {
			err = fmt.Errorf("%w: %w", ErrUnavailable, err)
		}
		return nil, err
	}
	listen(s.handle)
	glfw.ShowWindow(s.handle)
	return s, nil
}

func startGLFW() error {
	if err := glfw.Load(); err != nil {
		return err
	}
	if !glfw.ThreadAllowed() {
		return errors.New("on this system only the main goroutine can open one")
	}
	if goruntime.GOOS == "linux" && os.Getenv("WAYLAND_DISPLAY") == "" && os.Getenv("XDG_RUNTIME_DIR") == "" {
		// There is no Wayland, and its library says so on stderr if GLFW asks.
		glfw.InitHint(glfw.Platform, glfw.PlatformX11)
	}
	if glfw.Init() == glfw.False {
		return glfw.LastError()
	}
	return nil
}

func (s *desktop) createWindow(o Options) error {
	if err := startGLFW(); err != nil {
		return err
	}
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False) // until the device is known to reach it
	if s.handle = glfw.CreateWindow(int32(o.Width), int32(o.Height), o.Title, 0, 0); s.handle == 0 {
		return glfw.LastError()
	}
	windows.Lock()
	defer windows.Unlock()
	if windows.open == nil {
		windows.open = map[glfw.Window]*desktop{}
	}
	windows.open[s.handle] = s
	return nil
}

func (s *desktop) createSurface(d *runtime.Device, o Options) error {
	native, err := nativeWindow(s.handle)
	if err != nil {
		return err
	}
	if s.surface, err = d.CreateSurface(native); err != nil {
		return err
	}
	can := s.surface.Capabilities()
	i := slices.IndexFunc(can.Formats, func(f gpu.TextureFormat) bool {
		return f.Info().SRGB == o.SRGB && f.Info().BlockSize == 4
	})
	if i < 0 {
		return fmt.Errorf("none of the formats %v fits: %w", can.Formats, runtime.ErrUnsupported)
	}
	s.config.Format = can.Formats[i]
	s.config.Usage = can.Usage & (gpu.TextureRenderAttachment | gpu.TextureCopySrc)
	if slices.Contains(can.PresentModes, o.PresentMode) {
		s.config.PresentMode = o.PresentMode
	}
	return nil
}

func (s *desktop) format() gpu.TextureFormat    { return s.config.Format }
func (s *desktop) setTitle(title string)        { glfw.SetWindowTitle(s.handle, title) }
func (s *desktop) present() error               { return s.surface.Present() }
func (s *desktop) finish(context.Context) error { return nil }

func (s *desktop) next(ctx context.Context, f *Frame) (*runtime.Texture, error) {
	for glfw.PollEvents(); glfw.WindowShouldClose(s.handle) == glfw.False; glfw.WaitEventsTimeout(0.05) {
		var width, height int32
		glfw.GetFramebufferSize(s.handle, &width, &height)
		s.config.Width, s.config.Height = uint32(width), uint32(height)
		if err := cmp.Or(ctx.Err(), s.surface.Configure(s.config)); err != nil {
			return nil, err
		}
		// A minimized window has no texture until an event changes that.
		if texture, err := s.surface.Acquire(); !errors.Is(err, runtime.ErrSurfaceOutdated) {
			s.describe(f)
			return texture, err
		}
	}
	return nil, Stop
}

func (s *desktop) describe(f *Frame) {
	now := time.Now()
	if s.start.IsZero() {
		s.start = now
	}
	f.Time = now.Sub(s.start)
	glfw.GetWindowContentScale(s.handle, &f.Scale, nil)

	// The cursor is in the window's units, which are not pixels on macOS and Wayland.
	var x, y float64
	var width, height int32
	glfw.GetCursorPos(s.handle, &x, &y)
	glfw.GetWindowSize(s.handle, &width, &height)
	f.Mouse = [2]float32{
		float32(x) * float32(s.config.Width) / float32(max(width, 1)),
		float32(y) * float32(s.config.Height) / float32(max(height, 1)),
	}
	s.input.moveTo(f)
}

func (s *desktop) close() {
	defer goruntime.UnlockOSThread()
	s.surface.Destroy()
	glfw.DestroyWindow(s.handle)
	windows.Lock()
	defer windows.Unlock()
	delete(windows.open, s.handle)
}
