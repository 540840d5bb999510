package runtime

import (
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A fakeSurface logs its calls, and fails them as a test says.
type fakeSurface struct {
	driver.Device
	config   driver.SurfaceConfiguration
	calls    []string
	failures map[string][]error
}

func (s *fakeSurface) call(name string) error {
	s.calls = append(s.calls, name)
	failures := s.failures[name]
	if len(failures) == 0 {
		return nil
	}
	s.failures[name] = failures[1:]
	return failures[0]
}

func (s *fakeSurface) CreateSurface(driver.SurfaceSource) (driver.Surface, error) { return s, nil }

func (s *fakeSurface) Capabilities() (driver.SurfaceCapabilities, error) {
	return driver.SurfaceCapabilities{
		Formats:      []gpu.TextureFormat{gpu.FormatBGRA8UnormSRGB, gpu.FormatBGRA8Unorm},
		PresentModes: []gpu.PresentMode{gpu.PresentFIFO}, Usage: gpu.TextureRenderAttachment,
	}, nil
}

func (s *fakeSurface) Configure(c driver.SurfaceConfiguration, _ driver.Unlocked) (width, height uint32, err error) {
	s.config = c
	s.config.Width-- // the window has the last word
	return s.config.Width, s.config.Height, s.call("configure")
}

func (s *fakeSurface) Acquire(driver.Unlocked) (driver.Texture, error) {
	if err := s.call("acquire"); err != nil {
		return nil, err
	}
	return s.CreateTexture(&driver.TextureDescriptor{
		Size: gpu.Extent3D{Width: s.config.Width, Height: s.config.Height, DepthOrArrayLayers: 1}, Format: s.config.Format, Usage: s.config.Usage,
		MipLevelCount: 1, SampleCount: 1,
	})
}

func (s *fakeSurface) Present(driver.Unlocked) error { return s.call("present") }

func (s *fakeSurface) Drain(driver.Unlocked) { s.calls = append(s.calls, "drain") }

func (s *fakeSurface) Destroy() { s.calls = append(s.calls, "destroy") }

func (s *fakeSurface) wantCalls(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(s.calls, " "); got != want {
		t.Errorf("want the calls %q, got %q", want, got)
	}
	s.calls = nil
}

func newFakeSurface(t *testing.T) (*Surface, *fakeSurface) {
	fake := &fakeSurface{failures: map[string][]error{}}
	d := openWrapped(t, func(d driver.Device) driver.Device { fake.Device = d; return fake })
	return must(d.CreateSurface(NativeWindow{System: Metal, Window: 1})), fake
}

func TestSurfaceFrames(t *testing.T) {
	s, fake := newFakeSurface(t)
	ok(t, s.Configure(SurfaceConfiguration{Width: 9, Height: 4}))
	if s.Format() != gpu.FormatBGRA8Unorm {
		t.Errorf("want bgra8unorm, got %s", s.Format())
	}
	texture := must(s.Acquire())
	view := must(texture.CreateView(TextureViewDescriptor{}))
	if again := must(s.Acquire()); again != texture || texture.Size().Width != 8 {
		t.Errorf("want the same texture twice, 8 wide; got %v and %v", texture.Size(), again.Size())
	}
	ok(t, s.Configure(SurfaceConfiguration{Width: 17, Height: 4}))
	ok(t, s.Present())
	fake.wantCalls(t, "configure acquire present")
	if !texture.Destroyed() || !view.Destroyed() {
		t.Error("a presented texture can still be used")
	}

	must(s.Acquire()).Destroy()
	ok(t, s.Present())
	ok(t, s.Configure(SurfaceConfiguration{Width: 17, Height: 4}))
	texture = must(s.Acquire())
	s.Destroy()
	fake.wantCalls(t, "configure acquire present acquire drain destroy")
	if !texture.Destroyed() {
		t.Error("a texture outlives its surface")
	}
	wantError(t, s.Present(), nil, "destroyed")
}

func TestSurfaceRecovers(t *testing.T) {
	s, fake := newFakeSurface(t)
	acquire := func() error { _, err := s.Acquire(); return err }
	ok(t, s.Configure(SurfaceConfiguration{}))
	wantError(t, acquire(), ErrSurfaceOutdated, "size is zero")

	ok(t, s.Configure(SurfaceConfiguration{Width: 4, Height: 4}))
	fake.failures["acquire"], fake.failures["present"] = []error{ErrSurfaceOutdated}, []error{ErrSurfaceOutdated}
	ok(t, acquire())
	ok(t, s.Present())
	fake.wantCalls(t, "configure acquire configure acquire present")

	fake.failures["configure"], fake.failures["acquire"] = []error{ErrSurfaceOutdated, ErrSurfaceOutdated}, []error{ErrSurfaceLost}
	wantError(t, acquire(), ErrSurfaceOutdated, "Acquire")
	wantError(t, acquire(), ErrSurfaceLost, "Acquire")
	fake.wantCalls(t, "configure configure configure acquire")
}

func TestSurfaceMisuse(t *testing.T) {
	s, fake := newFakeSurface(t)
	_, err := s.Acquire()
	wantError(t, err, nil, "not configured")
	wantError(t, s.Present(), nil, "no texture has been acquired")
	for text, c := range map[string]SurfaceConfiguration{
		"not one of [bgra8unorm-srgb bgra8unorm]": {Format: gpu.FormatR8Unorm},
		"mailbox is not one of [fifo]":            {PresentMode: gpu.PresentMailbox},
		"usage COPY_SRC":                          {Usage: gpu.TextureCopySrc},
		"MaxTextureDimension2D":                   {Width: 1 << 20},
	} {
		wantError(t, s.Configure(c), ErrUnsupported, text)
	}
	s.Capabilities().Formats[1] = gpu.FormatR8Unorm
	ok(t, s.Configure(SurfaceConfiguration{Format: gpu.FormatBGRA8Unorm}))
	fake.wantCalls(t, "")
}
