package main

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
)

func TestPicture(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		picture := exampletest.Picture(t, dev, main, "-width", "352", "-height", "198")
		golden.Image(t, "scene", picture, golden.Tolerance(8), golden.Outliers(0.01))
	})
}

// offScreen returns a viewer in a small window that runs for so many frames.
func offScreen(t testing.TB, dev *runtime.Device, shaders fs.FS, frames int) *viewer {
	win := must(window.Open(dev, window.Options{Width: 64, Height: 36, Frames: frames, SRGB: true, Output: filepath.Join(t.TempDir(), "out.png")}))
	t.Cleanup(win.Close)
	return newViewer(dev, win, shaders)
}

func TestLookAndPick(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		v := offScreen(t, dev, embedded, 5)
		// The camera stands by the tallest object, and the mouse turns it there from the right.
		var tallest int
		objects := must(v.renderer.objects.Read(t.Context()))
		for i, o := range objects {
			if o.Glow == 0 && o.Center.Y+o.Size.Y > objects[tallest].Center.Y+objects[tallest].Size.Y {
				tallest = i
			}
		}
		top := objects[tallest].Center.plus(vec3{Y: objects[tallest].Size.Y - 0.3})
		v.camera = camera{eye: top.plus(vec3{Z: 1}), yaw: 1}
		v.win.Script(func(frame int, in *window.Input) {
			switch frame {
			case 0:
				in.Press(window.MouseRight)
			case 1:
				in.Move(-300, 0)
			case 2:
				in.Release(window.MouseRight)
			case 3:
				in.MoveTo(32, 18)
				in.Press(window.MouseLeft)
			}
		})
		check(v.win.Run(t.Context(), func(f *window.Frame) error {
			if v.picking != nil { // A frame would not wait, and so might be early.
				must(v.picking.Wait(t.Context()))
			}
			return v.frame(f)
		}))
		if int(v.picked) != tallest {
			t.Errorf("picked object %d, want %d", v.picked, tallest)
		}
	})
}

func TestEditsAreFollowed(t *testing.T) {
	folder := t.TempDir()
	check(os.CopyFS(folder, embedded))
	v := offScreen(t, golden.Open(t, runtime.Options{}), os.DirFS(folder), 4)
	v.live = must(pipeline.Watch(os.DirFS(folder), v.renderer.load, pipeline.WatchOptions{Interval: -1}))

	var skies [][4]float32
	check(v.win.Run(t.Context(), func(f *window.Frame) error {
		if f.Index == 1 {
			path := filepath.Join(folder, "weather.wesl")
			source := strings.Replace(string(must(os.ReadFile(path))), "return light +", "return 100 + light +", 1)
			check(os.WriteFile(path, []byte(source), 0o666))
		}
		err := v.frame(f)
		skies = append(skies, must(pipeline.ReadTexture[[4]float32](t.Context(), v.renderer.scene.Color(0), 0))[0])
		return err
	}))
	if before, after := skies[0][0], skies[3][0]; before > 10 || after < 100 {
		t.Errorf("the sky's red went from %v to %v, want from below 10 to above 100", before, after)
	}
}

func BenchmarkFrame(b *testing.B) {
	const warmUp = 5
	v := offScreen(b, golden.Open(b, runtime.Options{}), embedded, warmUp+b.N+1)
	b.ReportAllocs()
	check(v.win.Run(context.Background(), func(f *window.Frame) error {
		switch f.Index {
		case warmUp:
			b.ResetTimer()
		case warmUp + b.N:
			b.StopTimer()
		}
		return v.frame(f)
	}))
}
