// Scene draws hundreds of objects with a shadow map, a cube-map sky, multisampling and
// bloom. Hold the right button to look around, move with W, A, S and D, and click an
// object to pick it. With -shaders examples/scene, it follows edits as they are saved.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"

	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
)

//go:embed *.wesl
var embedded embed.FS

func main() {
	options := window.Options{Title: "scene", Fallback: "scene.png", SRGB: true}
	flag.StringVar(&options.Output, "o", "", "draw to this PNG `file`, not to a window")
	flag.IntVar(&options.Frames, "frames", 0, "stop after `N` frames")
	flag.IntVar(&options.Width, "width", 1280, "the width in `pixels`")
	flag.IntVar(&options.Height, "height", 720, "the height in `pixels`")
	folder := flag.String("shaders", "", "load and watch the shaders in this `folder`")
	flag.Parse()
	var shaders fs.FS = embedded
	if *folder != "" {
		shaders = os.DirFS(*folder)
	}

	dev := must(runtime.Open(runtime.Options{}))
	defer dev.Close()
	win := must(window.Open(dev, options))
	defer win.Close()
	check(win.Run(context.Background(), newViewer(dev, win, shaders).frame))
	if path := win.Output(); path != "" {
		fmt.Println("wrote", path)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
