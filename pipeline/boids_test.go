package pipeline_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

type point struct{ X, Y float32 }

func (p point) complex() complex128 { return complex(float64(p.X), float64(p.Y)) }

type boid struct{ Pos, Vel point }

type flocking struct {
	DeltaT                                      float32
	Rule1Distance, Rule2Distance, Rule3Distance float32
	Rule1Scale, Rule2Scale, Rule3Scale          float32
}

// step returns where boid i goes. It is not sure if a neighbour is so near the edge
// of a rule's reach, or the boid to that of the world, that rounding decides.
func (f flocking) step(boids []boid, i int) (position, velocity complex128, sure bool) {
	position, velocity, sure = boids[i].Pos.complex(), boids[i].Vel.complex(), true
	within := func(x float64, limit float32) bool {
		sure = sure && math.Abs(x-float64(limit)) > 1e-6
		return x < float64(limit)
	}
	var centre, repulsion, heading, near, aligned complex128
	for j, other := range boids {
		offset := other.Pos.complex() - position
		distance := cmplx.Abs(offset)
		if j != i && within(distance, f.Rule1Distance) {
			centre, near = centre+offset, near+1
		}
		if j != i && within(distance, f.Rule2Distance) {
			repulsion -= offset
		}
		if j != i && within(distance, f.Rule3Distance) {
			heading, aligned = heading+other.Vel.complex(), aligned+1
		}
	}
	times := func(z complex128, x float64) complex128 { return z * complex(x, 0) }
	velocity += times(centre, float64(f.Rule1Scale)/max(real(near), 1)) + times(repulsion, float64(f.Rule2Scale)) +
		times(heading, float64(f.Rule3Scale)/max(real(aligned), 1))
	velocity = times(velocity, min(1, 0.1/cmplx.Abs(velocity)))
	position += times(velocity, float64(f.DeltaT))
	wrap := func(x float64) float64 {
		if within(math.Abs(x), 1) {
			return x
		}
		return -math.Copysign(1, x)
	}
	position = complex(wrap(real(position)), wrap(imag(position)))
	return position, velocity, sure
}

func TestRealBoidsMatchGo(t *testing.T) {
	m := must(shader.CompileFS(os.DirFS(corpus.Dir(t)), "real/wgpu/examples/src/boids/compute.wgsl"))(t)
	params := flocking{0.04, 0.1, 0.025, 0.025, 0.02, 0.05, 0.005}
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := must(pipeline.NewCompute(dev, m, pipeline.ComputeOptions{}))(t)
		r := rand.New(rand.NewPCG(1, 2))
		within := func(size float32) point { return point{size * (2*r.Float32() - 1), size * (2*r.Float32() - 1)} }
		boids, next := make([]boid, 1500), make([]boid, 1500)
		for i := range boids {
			boids[i] = boid{within(1), within(0.1)}
		}
		for step := range 2 {
			ok(t, k.Run(t.Context(), pipeline.Threads(len(boids)), pipeline.Bindings{"params": params, "particlesSrc": boids, "particlesDst": next}))
			compared := 0
			for i, got := range next {
				position, velocity, sure := params.step(boids, i)
				if !sure {
					continue
				}
				compared++
				if !(cmplx.Abs(got.Pos.complex()-position) < 1e-6 && cmplx.Abs(got.Vel.complex()-velocity) < 1e-6) {
					t.Fatalf("step %d, boid %d: got %v, want %v and %v", step, i, got, position, velocity)
				}
			}
			if compared < 1490 {
				t.Fatalf("only %d boids could be compared", compared)
			}
			boids, next = next, boids
		}
	})
}
