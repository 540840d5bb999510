// Nbody lets a cloud of bodies fall together, in f64, and totals their energy with a float atomic.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

//go:embed nbody.wgsl
var source string

const (
	dt        = 0.01
	softening = 0.01
)

type body struct {
	Position [3]float64
	Mass     float64
	Velocity [3]float64
}

func main() {
	count := flag.Int("bodies", 1000, "the number of bodies")
	steps := flag.Int("steps", 20, "the number of steps")
	flag.Parse()
	if *count < 1 {
		log.Fatal("-bodies must be at least 1")
	}

	dev, err := runtime.Open(runtime.Options{Features: gpu.FeatureShaderF64})
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	bodies, energy, err := simulate(context.Background(), dev, cloud(*count), *steps)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("kinetic energy %.5f, first body at %.12f\n", energy, bodies[0].Position)
}

// cloud returns bodies at rest. They lie so far from the origin that f32 could not tell them apart.
func cloud(count int) []body {
	const center = 1e8
	random := rand.New(rand.NewPCG(1, 2))
	bodies := make([]body, count)
	for i := range bodies {
		bodies[i].Mass = 1 / float64(count)
		for axis := range 3 {
			bodies[i].Position[axis] = center + random.Float64()
		}
	}
	return bodies
}

// simulate returns the bodies after some steps, and their kinetic energy. It overwrites those given.
func simulate(ctx context.Context, dev *runtime.Device, bodies []body, steps int) ([]body, float32, error) {
	mod, err := shader.Compile("nbody.wgsl", source)
	if err != nil {
		return nil, 0, err
	}
	advance, err := pipeline.NewCompute(dev, mod, pipeline.ComputeOptions{Overrides: shader.Overrides{"dt": dt, "softening": softening}})
	if err != nil {
		return nil, 0, err
	}
	next := make([]body, len(bodies))
	var energy float32
	for range steps {
		energy = 0
		err := advance.Run(ctx, pipeline.Threads(len(bodies)), pipeline.Bindings{"bodies": bodies, "next": next, "energy": &energy})
		if err != nil {
			return nil, 0, err
		}
		bodies, next = next, bodies
	}
	return bodies, energy, nil
}
