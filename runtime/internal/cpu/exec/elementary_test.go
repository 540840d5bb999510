package exec

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/glint/glint/runtime/internal/cpu/lane"
)

func TestElementaryAccuracy(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 4))
	var inputs []uint32
	for _, x := range []float64{0, 1, 2, 1e-40, math.Inf(1), math.NaN(), lane.MaxAngle, lane.MaxExp, 87, lane.MaxExp2, 125.5} {
		inputs = append(inputs, narrow(x), narrow(-x))
	}
	for len(inputs) < 1<<16 {
		inputs = append(inputs, r.Uint32(), narrow(r.NormFloat64()*math.Exp2(r.Float64()*14-2)))
	}
	for _, test := range []struct {
		call          string
		want          func(float64) float64
		ulp, absolute float64
	}{
		{"exp(x)", math.Exp, 2, 0},
		{"exp2(x)", math.Exp2, 2, 0},
		{"log(x)", math.Log, 3, 0},
		{"log2(x)", math.Log2, 4, 0},
		{"sin(x)", math.Sin, 2, 1e-9},
		{"cos(x)", math.Cos, 2, 1e-9},
		{"pow(x, 2)", func(x float64) float64 { return x * x }, 1, 0},
		{"pow(1.5, x % 8)", func(x float64) float64 { return math.Pow(1.5, math.Mod(x, 8)) }, 8, 0},
	} {
		stage := stageOf(t, outDecl+`@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
			let x = bitcast<f32>(out[id.x]); out[id.x] = bitcast<u32>(`+test.call+`); }`)
		for i, word := range modes[0].run(t, stage, [3]uint32{uint32(len(inputs) / 64), 1, 1}, inputs) {
			x, got := widen(inputs[i]), widen(word)
			want := test.want(x)
			rounded := narrow(math.Abs(want))
			allowed := max(test.ulp*(widen(rounded+1)-widen(rounded)), test.absolute)
			if word != narrow(want) && (!math.IsNaN(got) || !math.IsNaN(want)) && !(math.Abs(got-want) <= allowed) {
				t.Errorf("%s at %v: got %v, want %v", test.call, x, got, want)
				break
			}
		}
	}
}
