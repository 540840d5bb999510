// Blur reads a picture and writes it blurred.
//
//	blur [-radius R] [-frames N] [-o OUT.png] FILE
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"image"
	_ "image/gif"
	_ "image/jpeg"
	"image/png"
	"log"
	"os"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

//go:embed blur.wgsl
var source string

func main() {
	output := flag.String("o", "blur.png", "write to this PNG `file`")
	radius := flag.Int("radius", 8, "blur over this many `pixels` each way, from 1 to 1000")
	rounds := flag.Int("frames", 1, "blur `N` times")
	flag.Parse()
	if flag.NArg() != 1 || *radius < 1 || *radius > 1000 {
		fmt.Fprintln(os.Stderr, "usage: blur [flags] FILE")
		flag.PrintDefaults()
		os.Exit(2)
	}

	img, err := load(flag.Arg(0))
	if err == nil {
		img, err = blur(context.Background(), img, *radius, *rounds)
	}
	if err == nil {
		err = save(*output, img)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("wrote", *output)
}

func blur(ctx context.Context, img image.Image, radius, rounds int) (image.Image, error) {
	dev, err := runtime.Open(runtime.Options{})
	if err != nil {
		return nil, err
	}
	defer dev.Close()
	mod, err := shader.Compile("blur.wgsl", source)
	if err != nil {
		return nil, err
	}
	kernel, err := pipeline.NewCompute(dev, mod, pipeline.ComputeOptions{Overrides: shader.Overrides{"radius": float64(radius)}})
	if err != nil {
		return nil, err
	}
	var textures [2]*runtime.Texture
	for i := range textures {
		textures[i], err = pipeline.NewTexture(dev, img, pipeline.TextureOptions{Premultiply: true, Usage: gpu.TextureStorageBinding})
		if err != nil {
			return nil, err
		}
	}

	// Across into the second texture, and down into the first again, all in one submission.
	grid := pipeline.Threads(img.Bounds().Dx(), img.Bounds().Dy())
	across := pipeline.Bindings{"source": textures[0], "result": textures[1], "direction": [2]int32{1, 0}}
	down := pipeline.Bindings{"source": textures[1], "result": textures[0], "direction": [2]int32{0, 1}}
	batch := pipeline.NewBatch(dev)
	for range rounds {
		batch.Dispatch(kernel, grid, across)
		batch.Dispatch(kernel, grid, down)
	}
	if err := batch.Submit(); err != nil {
		return nil, err
	}
	result, err := pipeline.ReadImage(ctx, textures[0])
	return (*image.RGBA)(result), err // RGBA, because it is premultiplied
}

func load(path string) (image.Image, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	img, _, err := image.Decode(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return img, nil
}

func save(path string, img image.Image) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(f, img), f.Close())
}
