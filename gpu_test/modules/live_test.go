package modules

import (
	"embed"
	"errors"
	"image"
	"image/draw"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
	"github.com/glint/glint/shader"
)

//go:embed testdata/shaders
var embedded embed.FS

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func builder(dev *runtime.Device, root string, format gpu.TextureFormat) func(fs.FS) (*pipeline.Render, error) {
	return func(fsys fs.FS) (*pipeline.Render, error) {
		m, err := shader.Load(fsys, root, shader.LoadOptions{})
		if err != nil {
			return nil, err
		}
		return pipeline.NewRender(dev, m, pipeline.RenderOptions{Format: format})
	}
}

var (
	triangle = pipeline.Draw{Count: 3}
	yellow   = pipeline.Bindings{"tint": [3]float32{1, 1, 0}}
)

// TestEditsUnderAFrameLoop draws a strip with a picture for each edit: upright
// stripes, then level ones through four bad edits, then checks, then plain yellow.
func TestEditsUnderAFrameLoop(t *testing.T) {
	const size, framesPerEdit = 16, 3
	const header = "@group(0) @binding(0) var<uniform> tint: vec3f;\nfn color(pixel: vec2u) -> vec3f "
	edits := []struct {
		file, text string
		rename     bool
		report     string // "" for none, and "ok" for nil
	}{
		{file: "notes.txt", text: "no shader reads this"},
		{file: "paint.wgsl", text: header + "{ return tint * f32((pixel.y >> 2) & 1); }", report: "ok"},
		{file: "paint.wgsl", text: header + "{ return tnit; }", report: "paint.wgsl:2:42: error: 'tnit' is not declared"},
		{file: "paint.wgsl", text: header + "{ return tint * gain; }\n@group(0) @binding(1) var<uniform> gain: f32;", report: "nothing is bound to 'gain'"},
		{file: "paint.wgsl", text: strings.Replace(header, "vec3f", "mat4x4f", 1) + "{ return tint[0].rgb; }", report: "does not fit the program"},
		{file: "paint.wgsl", text: header + "{ return tint * package::checks::at(pixel); }", rename: true, report: "there is no module 'package::checks'"},
		{file: "checks.wesl", text: "fn at(p: vec2u) -> f32 { return f32(((p.x ^ p.y) >> 2) & 1); }", rename: true, report: "ok"},
		{file: "paint.wesl", text: header + "{ return tint; }", report: "ok"}, // it takes the place of paint.wgsl
	}
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		dir := t.TempDir()
		check(t, os.CopyFS(dir, os.DirFS("testdata/shaders")))
		w, err := window.Open(dev, window.Options{Width: size, Height: size, Frames: framesPerEdit * len(edits), Output: filepath.Join(t.TempDir(), "last.png")})
		check(t, err)
		defer w.Close()
		var reports []string
		live, err := pipeline.Watch(os.DirFS(dir), builder(dev, "main.wesl", w.Format()), pipeline.WatchOptions{
			Interval: -1,
			Report: func(err error) {
				if err == nil {
					err = errors.New("ok")
				}
				reports = append(reports, err.Error())
			},
		})
		check(t, err)

		strip := image.NewNRGBA(image.Rect(0, 0, size*len(edits), size))
		check(t, w.Run(t.Context(), func(f *window.Frame) error {
			step := f.Index / framesPerEdit
			edit := edits[step]
			if f.Index%framesPerEdit == 0 {
				reports = nil
				save(t, filepath.Join(dir, edit.file), edit.text, edit.rename)
			}
			var picture image.Image
			err := live.Use(func(r *pipeline.Render) (err error) {
				if err := r.Draw(f.Target, triangle, yellow); err != nil {
					return err
				}
				picture, err = r.Image(t.Context(), size, size, triangle, yellow)
				return err
			})
			if err != nil || f.Index%framesPerEdit < framesPerEdit-1 {
				return err
			}
			draw.Draw(strip, picture.Bounds().Add(image.Pt(step*size, 0)), picture, image.Point{}, draw.Src)
			if len(reports) != min(len(edit.report), 1) || !strings.Contains(strings.Join(reports, ""), edit.report) {
				t.Errorf("edit %d: got the reports %q, want %q", step, reports, edit.report)
			}
			return nil
		}))
		golden.Image(t, "edits", strip)
	})
}

func save(t *testing.T, path, text string, rename bool) {
	t.Helper()
	if !rename {
		check(t, os.WriteFile(path, []byte(text), 0o666))
		return
	}
	check(t, os.WriteFile(path+"~", []byte(text), 0o666))
	check(t, os.Rename(path+"~", path))
}

// text is a value that is built from one file.
func text(fsys fs.FS) (string, error) {
	data, err := fs.ReadFile(fsys, "a")
	return string(data), err
}

func TestLiveValues(t *testing.T) {
	fsys := fstest.MapFS{"a": {Data: []byte("one")}}
	var reports []error
	live, err := pipeline.Watch(fsys, text, pipeline.WatchOptions{Interval: -1, Report: func(err error) { reports = append(reports, err) }})
	check(t, err)
	// frame checks the values that one call of Use tries, of which those in refused fail.
	frame := func(want, refused string) error {
		t.Helper()
		var tried []string
		err := live.Use(func(value string) error {
			tried = append(tried, value)
			if strings.Contains(refused, value) {
				return errors.New(value)
			}
			return nil
		})
		if got := strings.Join(tried, " "); got != want {
			t.Errorf("tried %q, want %q", got, want)
		}
		return err
	}
	check(t, frame("one", ""))

	// A file that is gone for one look, as in the midst of a save, is no error.
	delete(fsys, "a")
	check(t, frame("one", ""))
	fsys["a"] = &fstest.MapFile{Data: []byte("two")} // of the same size and time
	check(t, frame("one", ""))
	check(t, frame("two", ""))
	if len(reports) != 1 || reports[0] != nil {
		t.Errorf("got the reports %v, want one nil", reports)
	}

	// An error that both values give is the caller's, and undoes nothing.
	if err := frame("two one", "one two"); err == nil || err.Error() != "two" {
		t.Errorf("got %v, want the error of the newer value", err)
	}
	// A misfit may show only frames later.
	check(t, frame("two one", "two"))
	check(t, frame("one", ""))
	if len(reports) != 2 || reports[1] == nil {
		t.Errorf("got the reports %v, want a second that is an error", reports)
	}

	// A good edit is reported even when nothing is left to fall back on.
	fsys["a"].Data = []byte("six")
	check(t, frame("one", ""))
	check(t, frame("six", ""))
	if len(reports) != 3 || reports[2] != nil {
		t.Errorf("got the reports %v, want a third that is nil", reports)
	}
}

func TestWatchWaitsForItsInterval(t *testing.T) {
	fsys := fstest.MapFS{"a": {Data: []byte("one")}}
	live, err := pipeline.Watch(fsys, text, pipeline.WatchOptions{Interval: time.Hour})
	check(t, err)
	fsys["a"].Data = []byte("two")
	for range 3 {
		check(t, live.Use(func(value string) error {
			if value != "one" {
				t.Errorf("got %q before the interval was over", value)
			}
			return nil
		}))
	}
	if _, err := pipeline.Watch(fstest.MapFS{}, text, pipeline.WatchOptions{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want the error of the first build", err)
	}
}

func TestEmbeddedFilesJustLoad(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Driver: "cpu"})
	builds := 0
	live, err := pipeline.Watch(embedded, func(fsys fs.FS) (*pipeline.Render, error) {
		builds++
		shaders, err := fs.Sub(fsys, "testdata/shaders")
		check(t, err)
		return builder(dev, "main.wesl", gpu.FormatRGBA8Unorm)(shaders)
	}, pipeline.WatchOptions{Interval: -1})
	check(t, err)
	for range 3 {
		check(t, live.Use(func(r *pipeline.Render) error {
			_, err := r.Image(t.Context(), 4, 4, triangle, yellow)
			return err
		}))
	}
	if builds != 1 {
		t.Errorf("built %d times, want once", builds)
	}
}
