package elementary

import (
	"math"
	"math/rand/v2"
	"testing"
)

// arguments returns values of float32: the special ones first, then some of every size.
func arguments(n int) []float64 {
	var xs []float64
	for _, x := range []float32{0, 1, 2, 0.5, 3, 65, 1e-45, math.Pi / 4, math.Pi, math.MaxFloat32, float32(math.Inf(1)), float32(math.NaN())} {
		xs = append(xs, float64(x), -float64(x))
	}
	random := rand.New(rand.NewPCG(1, 7))
	for len(xs) < n {
		moderate := float32(random.NormFloat64() * math.Exp2(random.Float64()*12-6))
		xs = append(xs, float64(math.Float32frombits(random.Uint32())), float64(moderate))
	}
	return xs
}

// agree reports whether two results are the same zero, infinity or NaN as an f32, or
// else differ by no more than a share of their size.
func agree(got, want, share float64) bool {
	switch rounded := float64(float32(want)); {
	case math.IsNaN(want):
		return math.IsNaN(got)
	case rounded == 0 || math.IsInf(rounded, 0):
		return math.Float32bits(float32(got)) == math.Float32bits(float32(want))
	default:
		return math.Abs(got-want) <= share*math.Abs(want)
	}
}

func TestFunctionsOfOneArgument(t *testing.T) {
	// The wider bounds are for package math's own errors: near the zeros of an angle
	// function or of log2, and for acos near 1.
	const tight, wide = 0x1p-48, 0x1p-32
	for _, f := range []struct {
		name      string
		got, want func(float64) float64
		share     float64
	}{
		{"Exp", Exp, math.Exp, tight}, {"Exp2", Exp2, math.Exp2, tight},
		{"Log", Log, math.Log, tight}, {"Log2", Log2, math.Log2, wide},
		{"Sin", Sin, math.Sin, wide}, {"Cos", Cos, math.Cos, wide}, {"Tan", Tan, math.Tan, wide},
		{"Asin", Asin, math.Asin, tight}, {"Acos", Acos, math.Acos, wide}, {"Atan", Atan, math.Atan, tight},
		{"Sinh", Sinh, math.Sinh, tight}, {"Cosh", Cosh, math.Cosh, tight}, {"Tanh", Tanh, math.Tanh, tight},
		{"Asinh", Asinh, math.Asinh, tight}, {"Acosh", Acosh, math.Acosh, tight}, {"Atanh", Atanh, math.Atanh, tight},
	} {
		for _, x := range arguments(50_000) {
			if got, want := f.got(x), f.want(x); !agree(got, want, f.share) {
				t.Errorf("%s(%v) = %v, want %v", f.name, x, got, want)
				break
			}
		}
	}
}

func TestFunctionsOfTwoArguments(t *testing.T) {
	xs := arguments(300)
	for _, x := range xs {
		for _, y := range xs {
			if got, want := Pow(x, y), math.Pow(x, y); !agree(got, want, 0x1p-42) {
				t.Fatalf("Pow(%v, %v) = %v, want %v", x, y, got, want)
			}
			if got, want := Atan2(y, x), math.Atan2(y, x); !agree(got, want, 0x1p-48) {
				t.Fatalf("Atan2(%v, %v) = %v, want %v", y, x, got, want)
			}
		}
	}
}
