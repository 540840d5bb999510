package parallel

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func multiplyInGo[T float32 | float64](c, a, b []T, m, n, k int, o MatMulOptions) []T {
	result := slices.Clone(c)
	for i := range max(o.Batch, 1) * m * n {
		matrix, row, column := i/(m*n), i/n%m, i%n
		if !o.Add {
			result[i] = 0
		}
		for step := range k {
			left, right := row*k+step, step*n+column
			if o.TransposeA {
				left = step*m + row
			}
			if o.TransposeB {
				right = column*k + step
			}
			result[i] += a[matrix*m*k+left] * b[matrix*k*n+right]
		}
	}
	return result
}

func TestMatMul(t *testing.T) {
	everywhere(t, func(r rig) {
		side := 8 * r.tuning.side
		for _, shape := range [][3]int{{0, 3, 3}, {3, 2, 0}, {1, 1, 1}, {1, 1, 900}, {1, 70, 33}, {70, 1, 33}, {2, 3, 5}, {side + 1, side + 3, 50}, {30, 30, 2}} {
			m, n, k := shape[0], shape[1], shape[2]
			for _, o := range []MatMulOptions{{}, {TransposeA: true, Add: true}, {TransposeB: true, Batch: 2}} {
				batch := max(o.Batch, 1)
				c, a, b := generate(batch*m*n+1, r.small), generate(batch*m*k, r.small), generate(batch*k*n, r.small)
				dst := upload(r, c)
				r.check(PlanMatMul(dst, upload(r, a), upload(r, b), m, n, k, o).Submit())
				got, want := read(r, dst), multiplyInGo(c, a, b, m, n, k, o)
				if !slices.Equal(got, want) {
					r.Fatalf("m, n, k = %v with %+v: got %v, want %v", shape, o, got, want)
				}
			}
		}
	})
}

func TestMatMulOnMatrixUnits(t *testing.T) {
	options := runtime.Options{Features: gpu.FeatureShaderF16 | gpu.FeatureSubgroupMatrix, Sanitize: true, TrapNaN: true}
	onCPUOrAll(t, options, func(t *testing.T, dev *runtime.Device) {
		tuning := smallTuning
		tuning.unit = matrixUnitOf(dev)
		if tuning.unit.side == 0 {
			t.Fatalf("none of the shapes %v is used", dev.Adapter().SubgroupMatrixShapes())
		}
		r := retune(t, dev, tuning)
		// A slice from 2 on begins where no matrix may be loaded.
		halves := func(values []float32) *pipeline.Buffer[float16.Float16] {
			data := make([]float16.Float16, 2+len(values))
			for i, x := range values {
				data[2+i] = float16.Fromfloat32(x)
			}
			return upload(r, data).Slice(2, len(data))
		}
		for _, shape := range [][3]int{{16, 16, 1}, {65, 70, 37}} {
			m, n, k := shape[0], shape[1], shape[2]
			for _, o := range []MatMulOptions{{}, {TransposeA: true, Add: true}, {TransposeB: true, Batch: 2}} {
				batch := max(o.Batch, 1)
				c, a, b := generate(batch*m*n+1, r.small), generate(batch*m*k, r.small), generate(batch*k*n, r.small)
				dst := upload(r, c)
				r.check(PlanMatMul(dst, halves(a), halves(b), m, n, k, o).Submit())
				if got, want := read(r, dst), multiplyInGo(c, a, b, m, n, k, o); !slices.Equal(got, want) {
					r.Fatalf("m, n, k = %v with %+v: got %v, want %v", shape, o, got, want)
				}
			}
		}
	})
}

// What pads a tile must not bring an infinity into the sums of other elements.
func TestMatMulKeepsAnInfinityToItsRow(t *testing.T) {
	onEachDriver(t, func(r rig) {
		inf := float32(math.Inf(1))
		c := empty[float32](r, 4)
		r.check(MatMul(c, upload(r, []float32{1, 2, 3, 4, 5, inf}), upload(r, []float32{1, 2, 3, 4, 5, 6}), 2, 2, 3))
		expect(r, fmt.Sprint("a row with ", inf), c, []float32{22, 28, inf, inf})
	})
}
