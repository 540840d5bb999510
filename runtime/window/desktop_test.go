//go:build !glint_cpu && linux && (amd64 || arm64) && !android

package window_test

import (
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
	"github.com/glint/glint/shader"
)

// An xWindow is a window as another client of the X server sees it.
type xWindow struct {
	t     *testing.T
	title string
}

// eachPresenter runs f for each driver that can present. The tests move the pointer and
// press keys, so they run only on a display of their own, such as xvfb-run makes.
func eachPresenter(t *testing.T, f func(t *testing.T, dev *runtime.Device, x xWindow)) {
	testenv.Tool(t, "xdotool")
	testenv.Tool(t, "xwd")
	if os.Getenv("DISPLAY") == "" || !strings.Contains(os.Getenv("XAUTHORITY"), "xvfb-run") {
		testenv.Missing(t, "not under xvfb-run")
	}
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		if dev.Adapter().Driver == "cpu" {
			t.Skip("the cpu driver has no surfaces")
		}
		f(t, dev, xWindow{t, fmt.Sprintf("glint-%d", os.Getpid())})
	})
}

func (x xWindow) run(name string, args ...string) []byte {
	x.t.Helper()
	out, err := exec.CommandContext(x.t.Context(), name, args...).Output()
	if err != nil {
		x.t.Fatalf("%s %q: %v", name, args, err)
	}
	return out
}

// do runs commands of xdotool, in which %1 is the window.
func (x xWindow) do(commands string) {
	x.t.Helper()
	x.run("xdotool", append([]string{"search", "--name", x.title}, strings.Fields(commands)...)...)
}

// showsTriangle reports whether a screenshot has the given size, black corners, and
// red, green and blue at the corners of the triangle.
func (x xWindow) showsTriangle(width, height int) bool {
	dump := x.run("xwd", "-silent", "-nobdrs", "-name", x.title)
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	header, bytesPerPixel, bytesPerLine, colors := field(0), field(11)/8, field(12), field(19)
	if field(4) != width || field(5) != height {
		return false
	}
	pixels := dump[header+12*colors:]
	for percent, want := range map[[2]int][3]bool{ // as blue, green, red
		{2, 2}: {}, {97, 97}: {}, {50, 20}: {2: true}, {20, 83}: {1: true}, {80, 83}: {0: true},
	} {
		p := pixels[percent[1]*height/100*bytesPerLine+percent[0]*width/100*bytesPerPixel:]
		if [3]bool{p[0] > 127, p[1] > 127, p[2] > 127} != want {
			return false
		}
	}
	return true
}

// survivesResizing draws frames until screenshots have shown the triangle at several sizes.
func (x xWindow) survivesResizing(frame func()) {
	for i, size := range [][2]int{{200, 150}, {333, 401}, {64, 48}, {500, 120}} {
		if i > 0 {
			x.do(fmt.Sprintf("windowsize %%1 %d %d", size[0], size[1]))
		}
		for tries := 0; !x.showsTriangle(size[0], size[1]); tries++ {
			if tries == 200 {
				x.t.Fatalf("no screenshot shows the triangle at %dx%d", size[0], size[1])
			}
			frame()
		}
	}
}

func newTriangle(t *testing.T, dev *runtime.Device, format gpu.TextureFormat) func(*runtime.TextureView) error {
	module, err := shader.Compile("triangle.wgsl", `
		struct Corner { @builtin(position) at: vec4f, @location(0) color: vec4f }
		@vertex fn place(@builtin(vertex_index) i: u32) -> Corner {
			let at = array(vec2f(0, 0.75), vec2f(-0.75), vec2f(0.75, -0.75))[i];
			return Corner(vec4f(at, 0, 1), vec4f(vec3f(vec3(i) == vec3(0, 1, 2)), 1));
		}
		@fragment fn shade(c: Corner) -> @location(0) vec4f { return c.color; }`)
	if err != nil {
		t.Fatal(err)
	}
	r, err := pipeline.NewRender(dev, module, pipeline.RenderOptions{Format: format})
	if err != nil {
		t.Fatal(err)
	}
	return func(target *runtime.TextureView) error { return r.Draw(target, pipeline.Draw{Count: 3}, nil) }
}

func TestTrianglePresentsAndSurvivesResizing(t *testing.T) {
	eachPresenter(t, func(t *testing.T, dev *runtime.Device, x xWindow) {
		for _, mode := range []gpu.PresentMode{gpu.PresentFIFO, gpu.PresentMailbox, gpu.PresentImmediate} {
			w := open(t, dev, window.Options{Title: x.title, Width: 200, Height: 150, Frames: 4, PresentMode: mode, SRGB: mode == gpu.PresentMailbox})
			draw := newTriangle(t, dev, w.Format())
			var resizes [][2]int
			x.survivesResizing(func() {
				if err := w.Run(t.Context(), func(f *window.Frame) error {
					if f.Resized {
						resizes = append(resizes, [2]int{f.Width, f.Height})
					}
					return draw(f.Target)
				}); err != nil {
					t.Fatal(err)
				}
			})
			if want := [][2]int{{200, 150}, {333, 401}, {64, 48}, {500, 120}}; !slices.Equal(resizes, want) {
				t.Errorf("%v: frames were resized to %v, want %v", mode, resizes, want)
			}
			w.Close()
		}
	})
}

func TestKeysAndMouse(t *testing.T) {
	eachPresenter(t, func(t *testing.T, dev *runtime.Device, x xWindow) {
		w := open(t, dev, window.Options{Width: 200, Height: 150, Frames: 2000})
		w.SetTitle(x.title)
		type input struct {
			text                   string
			mouse, scroll          [2]float32
			scale                  float32
			w, right               int // the frames in which they were pressed
			wDown, shift, leftDown bool
		}
		var got input
		defer x.do("keyup Shift_L mouseup 1 keyup F5")
		err := w.Run(t.Context(), func(f *window.Frame) error {
			if f.Index == 0 {
				x.do("windowfocus %1 mousemove --window %1 30 40 key --window 0 w click 3 click 4 keydown --window 0 Shift_L key --window 0 1 mousedown 1 keydown --window 0 F5")
			}
			got.text += f.Text
			got.scroll[1] += f.Scroll[1]
			got.mouse, got.scale = f.Mouse, f.Scale
			got.wDown, got.shift, got.leftDown = f.Down('W'), f.Down(window.KeyLeftShift), f.Down(window.MouseLeft)
			if f.Pressed('w') {
				got.w++
			}
			if f.Pressed(window.MouseRight) {
				got.right++
			}
			if f.Pressed(window.KeyF1 + 4) {
				return window.Stop
			}
			return nil
		})
		want := input{text: "w!", mouse: [2]float32{30, 40}, scroll: [2]float32{0, 1}, scale: 1, w: 1, right: 1, shift: true, leftDown: true}
		if err != nil || got != want {
			t.Errorf("got %+v and %v, want %+v", got, err, want)
		}
	})
}

// runUntil draws frames until done reports true, and fails the test if that takes too long.
func runUntil(t *testing.T, w *window.Window, what string, done func(*window.Frame) bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	err := w.Run(ctx, func(f *window.Frame) error {
		if done(f) {
			return window.Stop
		}
		return nil
	})
	if err != nil {
		t.Fatalf("waiting until %s: %v", what, err)
	}
}

func TestCapturedCursor(t *testing.T) {
	eachPresenter(t, func(t *testing.T, dev *runtime.Device, x xWindow) {
		w := open(t, dev, window.Options{Title: x.title, Width: 200, Height: 150})
		// act has xdotool act, and then type a key, which shows that its events have come.
		act := func(commands string) (mouse, motion [2]float32) {
			x.do(commands + " key --window 0 space")
			runUntil(t, w, "the key is released", func(f *window.Frame) bool {
				mouse = f.Mouse
				motion = [2]float32{motion[0] + f.Motion[0], motion[1] + f.Motion[1]}
				return f.Released(' ')
			})
			return mouse, motion
		}
		want := func(commands string, wantMouse, wantMotion [2]float32) {
			t.Helper()
			if mouse, motion := act(commands); mouse != wantMouse || motion != wantMotion {
				t.Errorf("%s: want the mouse at %v, moved by %v; got %v and %v", commands, wantMouse, wantMotion, mouse, motion)
			}
		}
		act("windowfocus --sync %1 mousemove --window %1 30 40")
		want("mousemove_relative 5 7", [2]float32{35, 47}, [2]float32{5, 7})
		w.SetCaptured(true)
		act("sleep 0") // GLFW takes the pointer when it next polls.
		want("mousemove_relative 90 0 mousemove_relative 90 20 mousemove_relative 90 0", [2]float32{35, 47}, [2]float32{270, 20})
		w.SetCaptured(false)
		want("sleep 0", [2]float32{35, 47}, [2]float32{})
	})
}

func TestFullscreen(t *testing.T) {
	eachPresenter(t, func(t *testing.T, dev *runtime.Device, x xWindow) {
		var screen [2]int
		if _, err := fmt.Sscan(string(x.run("xdotool", "getdisplaygeometry")), &screen[0], &screen[1]); err != nil {
			t.Fatal(err)
		}
		w := open(t, dev, window.Options{Title: x.title, Width: 200, Height: 150})
		for _, size := range [][2]int{screen, {200, 150}, screen} {
			w.SetFullscreen(!w.Fullscreen())
			runUntil(t, w, fmt.Sprint("the size is ", size), func(f *window.Frame) bool { return [2]int{f.Width, f.Height} == size })
		}
	})
}

// No program drags files under Xvfb, so the test calls what GLFW would.
func TestDroppedFiles(t *testing.T) {
	eachPresenter(t, func(t *testing.T, dev *runtime.Device, _ xWindow) {
		w := open(t, dev, window.Options{Width: 20, Height: 10})
		want := []string{"/tmp/a b.png", "/tmp/ünï.gltf"}
		w.DropThroughGLFW(want)
		runUntil(t, w, "files are dropped", func(f *window.Frame) bool { return slices.Equal(f.Dropped(), want) })
		runUntil(t, w, "they are gone, and gamepads have been looked for", func(f *window.Frame) bool {
			return f.Dropped() == nil && f.Gamepad(3).Name == "" && f.Index >= 2
		})
	})
}
