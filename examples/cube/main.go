// Cube spins a textured cube, with a depth test and four samples a pixel.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
	"github.com/glint/glint/shader"
)

//go:embed cube.wgsl
var source string

type scene struct{ Angle, Aspect float32 }

func main() {
	options := window.Options{Title: "cube", Fallback: "cube.png", SRGB: true}
	flag.StringVar(&options.Output, "o", "", "draw to this PNG `file`, not to a window")
	flag.IntVar(&options.Frames, "frames", 0, "stop after `N` frames")
	flag.Parse()
	if err := run(options); err != nil {
		log.Fatal(err)
	}
}

func run(options window.Options) error {
	dev, err := runtime.Open(runtime.Options{})
	if err != nil {
		return err
	}
	defer dev.Close()
	win, err := window.Open(dev, options)
	if err != nil {
		return err
	}
	defer win.Close()

	draw, err := newCube(dev, win.Format())
	if err != nil {
		return err
	}
	if err := win.Run(context.Background(), draw); err != nil {
		return err
	}
	if path := win.Output(); path != "" {
		fmt.Println("wrote", path)
	}
	return nil
}

// newCube puts the cube on the device, and returns the function that draws a frame.
func newCube(dev *runtime.Device, format gpu.TextureFormat) (func(*window.Frame) error, error) {
	mod, err := shader.Compile("cube.wgsl", source)
	if err != nil {
		return nil, err
	}
	render, err := pipeline.NewRender(dev, mod, pipeline.RenderOptions{
		Buffers:     []pipeline.VertexLayout{pipeline.PerVertex[vertex]()},
		Format:      format,
		DepthTest:   true,
		Multisample: gpu.MultisampleState{Count: 4},
		Clear:       gpu.Color{R: 0.01, G: 0.01, B: 0.02, A: 1},
	})
	if err != nil {
		return nil, err
	}
	corners, triangles := cube()
	vertices, err := pipeline.NewBuffer(dev, corners)
	if err != nil {
		return nil, err
	}
	indices, err := pipeline.NewBuffer(dev, triangles)
	if err != nil {
		return nil, err
	}
	skin, err := pipeline.NewTexture(dev, checkerboard(), pipeline.TextureOptions{Format: gpu.FormatRGBA8UnormSRGB, Mipmaps: true})
	if err != nil {
		return nil, err
	}

	return func(f *window.Frame) error {
		return render.Draw(f.Target, pipeline.Draw{Buffers: []pipeline.AnyBuffer{vertices}, Indices: indices}, pipeline.Bindings{
			"scene":     scene{Angle: 0.6 + float32(f.Time.Seconds()), Aspect: float32(f.Width) / float32(f.Height)},
			"skin":      skin,
			"filtering": gpu.SamplerState{MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear, MipmapFilter: gpu.FilterLinear},
		})
	}, nil
}
