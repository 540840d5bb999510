//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package window

import (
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
	input   *Input

	cursor    cursor
	windowed  area // where it was before it filled the screen
	joysticks joysticks
}

// windows holds the open windows, for GLFW's callbacks. GLFW is never terminated,
// because a graphics driver may hold on to its connection to the display.
var windows struct {
	sync.Mutex
	open map[glfw.Window]*desktop
}

func openDesktop(d *runtime.Device, o Options, input *Input) (screen, error) {
	s := &desktop{input: input}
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
	s.listen()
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
	glfw.WindowHint(glfw.Visible, glfw.False)     // until the device is known to reach it
	glfw.WindowHint(glfw.AutoIconify, glfw.False) // so that it stays on its screen while another is in use
	s.handle = glfw.CreateWindow(int32(o.Width), int32(o.Height), o.Title, 0, 0)
	if s.handle == 0 {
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
	s.surface, err = d.CreateSurface(native)
	if err != nil {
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
	glfw.PollEvents()
	for glfw.WindowShouldClose(s.handle) == glfw.False {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		texture, err := s.acquire()
		if errors.Is(err, runtime.ErrSurfaceOutdated) {
			// A minimized window has no texture until an event changes that.
			glfw.WaitEventsTimeout(0.05)
			continue
		}
		if err != nil {
			return nil, err
		}
		s.describe(f, texture.Size())
		return texture, nil
	}
	return nil, Stop
}

// acquire returns a texture of the window's present size.
func (s *desktop) acquire() (*runtime.Texture, error) {
	followScale(s.handle)
	var width, height int32
	glfw.GetFramebufferSize(s.handle, &width, &height)
	s.config.Width, s.config.Height = uint32(width), uint32(height)
	if err := s.surface.Configure(s.config); err != nil {
		return nil, err
	}
	return s.surface.Acquire()
}

// describe reads what no event reports, for a frame whose target has the given size.
func (s *desktop) describe(f *Frame, target gpu.Extent3D) {
	now := time.Now()
	if s.start.IsZero() {
		s.start = now
	}
	f.Time = now.Sub(s.start)
	glfw.GetWindowContentScale(s.handle, &f.Scale, nil)
	s.followCursor(target)
	if f.usesGamepads {
		s.joysticks.poll(s.input)
	}
}

func (s *desktop) close() {
	defer goruntime.UnlockOSThread()
	s.surface.Destroy()
	glfw.DestroyWindow(s.handle) // which gives back the cursor and the screen
	windows.Lock()
	defer windows.Unlock()
	delete(windows.open, s.handle)
}
