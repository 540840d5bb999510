package window_test

import (
	"bytes"
	"context"
	"errors"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
)

func open(t *testing.T, dev *runtime.Device, o window.Options) *window.Window {
	t.Helper()
	w, err := window.Open(dev, o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return w
}

func cpu(t *testing.T) *runtime.Device { return golden.Open(t, runtime.Options{Driver: "cpu"}) }

func TestOffscreenWritesTheLastFrame(t *testing.T) {
	type seen struct {
		index       int
		resized     bool
		time, delta time.Duration
	}
	const step = time.Second / 60
	for srgb, want := range map[bool]color.RGBA{false: {51, 0, 0, 255}, true: {124, 0, 0, 255}} {
		dev, path := cpu(t), filepath.Join(t.TempDir(), "out.png")
		w := open(t, dev, window.Options{Width: 5, Height: 3, Frames: 3, Output: path, SRGB: srgb})
		var got []seen
		err := w.Run(t.Context(), func(f *window.Frame) error {
			got = append(got, seen{f.Index, f.Resized, f.Time, f.Delta})
			if f.Width != 5 || f.Height != 3 || f.Scale != 1 || f.Target.Format() != w.Format() || f.Down(-1) || f.Pressed(1000) {
				t.Errorf("the frame is %+v", f)
			}
			return fill(dev, f.Target, gpu.Color{R: float64(f.Index) / 10})
		})
		if want := []seen{{0, true, 0, 0}, {1, false, step, step}, {2, false, time.Second / 30, step + 1}}; err != nil || !slices.Equal(got, want) {
			t.Fatalf("got frames %v and %v, want %v", got, err, want)
		}
		file, _ := os.ReadFile(path)
		img, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if got := img.At(4, 2); got != want || img.Bounds().Dx() != 5 {
			t.Errorf("with SRGB %v: got %v in %v, want %v", srgb, got, img.Bounds(), want)
		}
	}
}

func TestFallback(t *testing.T) {
	dev, path := cpu(t), filepath.Join(t.TempDir(), "out.png")
	if _, err := window.Open(dev, window.Options{}); !errors.Is(err, window.ErrUnavailable) {
		t.Errorf("the cpu driver gives %v, want ErrUnavailable", err)
	}
	w := open(t, dev, window.Options{Fallback: path})
	var sizes [][2]int
	err := w.Run(t.Context(), func(f *window.Frame) error {
		sizes = append(sizes, [2]int{f.Width, f.Height})
		return nil
	})
	if _, missing := os.Stat(path); err != nil || missing != nil || w.Output() != path || !slices.Equal(sizes, [][2]int{{640, 480}}) {
		t.Errorf("got %v, %v, output %q and frames %v; want one of 640x480 in %s", err, missing, w.Output(), sizes, path)
	}
}

func TestWaysToEndTheLoop(t *testing.T) {
	broken := errors.New("broken")
	for name, c := range map[string]struct {
		end     func(*window.Window, context.CancelFunc) error
		want    error
		written bool
	}{
		"Stop":   {func(*window.Window, context.CancelFunc) error { return window.Stop }, nil, true},
		"error":  {func(*window.Window, context.CancelFunc) error { return broken }, broken, false},
		"cancel": {func(_ *window.Window, cancel context.CancelFunc) error { cancel(); return nil }, context.Canceled, false},
		"Close":  {func(w *window.Window, _ context.CancelFunc) error { w.Close(); return nil }, nil, false},
	} {
		w := open(t, cpu(t), window.Options{Width: 1, Height: 1, Frames: 9, Output: filepath.Join(t.TempDir(), "out.png")})
		ctx, cancel := context.WithCancel(t.Context())
		frames := 0
		err := w.Run(ctx, func(*window.Frame) error { frames++; return c.end(w, cancel) })
		cancel()
		if _, missing := os.Stat(w.Output()); !errors.Is(err, c.want) || frames != 1 || (missing == nil) != c.written {
			t.Errorf("%s: got %v after %d frames, and %v; want %v after 1, and written %v", name, err, frames, missing, c.want, c.written)
		}
	}
}

func TestMisuse(t *testing.T) {
	dev := cpu(t)
	failure := func(_ *window.Window, err error) error { return err }
	nothing := func(*window.Frame) error { return nil }
	options := window.Options{Width: 1, Height: 1, Output: filepath.Join(t.TempDir(), "absent", "out.png")}
	closed := open(t, dev, options)
	closed.Close()
	closed.SetTitle("closed")
	for want, err := range map[string]error{
		"the device is nil":          failure(window.Open(nil, window.Options{})),
		"the number of frames is -1": failure(window.Open(dev, window.Options{Frames: -1})),
		"the size is -1x480":         failure(window.Open(dev, window.Options{Width: -1})),
		"the size is 640x1000000":    failure(window.Open(dev, window.Options{Height: 1e6})),
		"it is closed":               closed.Run(t.Context(), nothing),
		"the frame function is nil":  open(t, dev, options).Run(t.Context(), nil),
		options.Output:               open(t, dev, options).Run(t.Context(), nothing),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
