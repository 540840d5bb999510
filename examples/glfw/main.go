//go:build glfw && !glint_cpu

// Glfw draws a triangle in a window of go-gl/glfw, with the program's own event loop.
// That package needs cgo, and so this example needs a tag:
//
//	go run -tags glfw ./examples/glfw
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"log"
	"os"
	goruntime "runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
	"github.com/glint/glint/shader"
)

//go:embed triangle.wgsl
var source string

const width, height = 640, 480

// GLFW must be called from the main thread.
func init() { goruntime.LockOSThread() }

func main() {
	output := flag.String("o", "", "draw to this PNG `file`, not to a window")
	frames := flag.Int("frames", 0, "stop after `N` frames")
	flag.Parse()

	dev, err := runtime.Open(runtime.Options{})
	check(err)
	defer dev.Close()
	if *output != "" {
		save(dev, *output)
	} else {
		show(dev, *frames)
	}
}

func newTriangle(dev *runtime.Device, format gpu.TextureFormat) *pipeline.Render {
	mod, err := shader.Compile("triangle.wgsl", source)
	check(err)
	triangle, err := pipeline.NewRender(dev, mod, pipeline.RenderOptions{Format: format, Clear: gpu.Color{A: 1}})
	check(err)
	return triangle
}

func show(dev *runtime.Device, frames int) {
	check(glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	win, err := glfw.CreateWindow(width, height, "glfw", nil, nil)
	check(err)
	surface, err := window.GLFWSurface(dev, win)
	check(err)
	defer surface.Destroy()

	var triangle *pipeline.Render
	for drawn := 0; !win.ShouldClose() && (frames == 0 || drawn < frames); glfw.PollEvents() {
		w, h := win.GetFramebufferSize()
		check(surface.Configure(runtime.SurfaceConfiguration{Width: uint32(w), Height: uint32(h)}))
		texture, err := surface.Acquire()
		if errors.Is(err, runtime.ErrSurfaceOutdated) { // The window is minimized.
			glfw.WaitEventsTimeout(0.1)
			continue
		}
		check(err)
		if triangle == nil {
			triangle = newTriangle(dev, surface.Format())
		}
		target, err := texture.CreateView(runtime.TextureViewDescriptor{})
		check(err)
		check(triangle.Draw(target, pipeline.Draw{Count: 3}, nil))
		check(surface.Present())
		drawn++
	}
}

func save(dev *runtime.Device, path string) {
	img, err := newTriangle(dev, gpu.FormatRGBA8Unorm).Image(context.Background(), width, height, pipeline.Draw{Count: 3}, nil)
	check(err)
	file, err := os.Create(path)
	check(err)
	check(png.Encode(file, img))
	check(file.Close())
	fmt.Println("wrote", path)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
