// Particles moves a cloud of particles in a compute pass and draws them from the
// same buffer. Its types and constructors come from glint gen.
package main

//go:generate go run ../../cmd/glint gen particles.wgsl

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/runtime/window"
)

func main() {
	options := window.Options{Title: "particles", Fallback: "particles.png"}
	flag.StringVar(&options.Output, "o", "", "draw to this PNG `file`, not to a window")
	flag.IntVar(&options.Frames, "frames", 0, "stop after `N` frames")
	count := flag.Int("n", 10000, "the `number` of particles")
	flag.Parse()
	if err := run(options, max(*count, 1)); err != nil {
		log.Fatal(err)
	}
}

func run(options window.Options, count int) error {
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

	step, err := NewStep(dev, StepOverrides{})
	if err != nil {
		return err
	}
	sparks, err := NewParticles(dev, ParticlesOverrides{}, pipeline.RenderOptions{
		Buffers:   []pipeline.VertexLayout{pipeline.PerInstance[Particle]()},
		Primitive: gpu.PrimitiveState{Topology: gpu.TriangleStrip},
		Format:    win.Format(),
		Blend:     gpu.PremultipliedAlphaBlending(), // with an alpha of 0, light adds up
		Clear:     gpu.Color{A: 1},
	})
	if err != nil {
		return err
	}
	particles, err := pipeline.NewBuffer(dev, spiral(count))
	if err != nil {
		return err
	}

	err = win.Run(context.Background(), func(f *window.Frame) error {
		frame := Frame{Elapsed: float32(min(f.Delta.Seconds(), 0.05)), Aspect: float32(f.Width) / float32(f.Height)}
		err := pipeline.Submit(dev, func(pass *runtime.ComputePass) error {
			return step.Encode(pass, pipeline.Threads(count), StepBindings{Frame: frame, ParticlesBuffer: particles})
		})
		if err != nil {
			return err
		}
		return sparks.Draw(f.Target, pipeline.Draw{Buffers: []pipeline.AnyBuffer{particles}, Count: 4}, ParticlesBindings{Frame: frame})
	})
	if path := win.Output(); err == nil && path != "" {
		fmt.Println("wrote", path)
	}
	return err
}

// spiral returns particles in two arms, each at about the speed of a circular orbit.
func spiral(count int) []Particle {
	r := rand.New(rand.NewPCG(1, 2))
	particles := make([]Particle, count)
	for i := range particles {
		radius := 0.15 + 0.75*r.Float64()
		sin, cos := math.Sincos(math.Pi*float64(i) - 5*radius + 0.35*r.NormFloat64())
		speed := radius * math.Sqrt(0.1/math.Pow(radius*radius+0.02, 1.5))
		particles[i] = Particle{
			Position: [2]float32{float32(radius * cos), float32(radius * sin)},
			Velocity: [2]float32{float32(-speed * sin), float32(speed * cos)},
		}
	}
	return particles
}
