package main

import (
	"math"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/runtime"
)

// advanceInGo is the kernel's step.
func advanceInGo(bodies []body) (next []body, energy float64) {
	next = slices.Clone(bodies)
	for i := range next {
		b := &next[i]
		for _, other := range bodies {
			var toward [3]float64
			squared := softening
			for axis := range toward {
				toward[axis] = other.Position[axis] - b.Position[axis]
				squared += toward[axis] * toward[axis]
			}
			for axis := range toward {
				b.Velocity[axis] += toward[axis] * other.Mass * math.Pow(squared, -1.5) * dt
			}
		}
		for axis, v := range b.Velocity {
			b.Position[axis] += v * dt
			energy += 0.5 * b.Mass * v * v
		}
	}
	return next, energy
}

func TestAgainstGo(t *testing.T) {
	const count, steps = 100, 5
	want := cloud(count)
	var wantEnergy float64
	for range steps {
		want, wantEnergy = advanceInGo(want)
	}
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		if !dev.Features().Has(gpu.FeatureShaderF64) {
			t.Skip("the device lacks f64")
		}
		got, energy, err := simulate(t.Context(), dev, cloud(count), steps)
		if err != nil {
			t.Fatal(err)
		}
		// At 1e8, f64 numbers are 1.5e-8 apart, and f32 numbers 8.
		near := func(x, y float64) bool { return math.Abs(x-y) < 1e-7 }
		for i := range want {
			if !slices.EqualFunc(got[i].Position[:], want[i].Position[:], near) || !slices.EqualFunc(got[i].Velocity[:], want[i].Velocity[:], near) {
				t.Fatalf("body %d: got %v, want %v", i, got[i], want[i])
			}
		}
		if math.Abs(float64(energy)/wantEnergy-1) > 1e-5 {
			t.Errorf("got the energy %v, want %v", energy, wantEnergy)
		}
		exampletest.Run(t, dev, main, "-bodies", "70", "-steps", "2")
	})
}
