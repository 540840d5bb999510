package matrix

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

const enables = "enable chromium_experimental_subgroup_matrix;\nenable f16;\n"

func each(t *testing.T, f func(*testing.T, *runtime.Device)) {
	t.Helper()
	golden.EachWith(t, runtime.Options{Features: gpu.FeatureSubgroupMatrix | gpu.FeatureShaderF16}, f)
}

func compile(t *testing.T, dev *runtime.Device, source string) (*pipeline.Compute, error) {
	t.Helper()
	module, err := shader.Compile("matrix.wgsl", enables+source)
	if err != nil {
		t.Fatal(err)
	}
	return pipeline.NewCompute(dev, module, pipeline.ComputeOptions{})
}

// run runs one workgroup.
func run(t *testing.T, dev *runtime.Device, source string, bindings pipeline.Bindings) {
	t.Helper()
	kernel, err := compile(t, dev, source)
	if err != nil {
		t.Fatal(err)
	}
	if err := kernel.Run(t.Context(), pipeline.Workgroups(1), bindings); err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, got, want []T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

// pack returns numbers as components in memory. An integer that is too wide wraps.
func pack(c gpu.MatrixComponent, numbers []int) []uint32 {
	var memory []byte
	for _, n := range numbers {
		switch c {
		case gpu.MatrixF32:
			memory = binary.LittleEndian.AppendUint32(memory, math.Float32bits(float32(n)))
		case gpu.MatrixF16:
			memory = binary.LittleEndian.AppendUint16(memory, float16.Fromfloat32(float32(n)).Bits())
		case gpu.MatrixU8, gpu.MatrixI8:
			memory = append(memory, byte(n))
		default:
			memory = binary.LittleEndian.AppendUint32(memory, uint32(n))
		}
	}
	words := make([]uint32, len(memory)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(memory[4*i:])
	}
	return words
}

// numbers returns components of which every sum of products is exact.
func numbers(r *rand.Rand, c gpu.MatrixComponent, n uint32) []int {
	low, count := -4, 9
	switch c {
	case gpu.MatrixU8, gpu.MatrixU32:
		low, count = 0, 256
	case gpu.MatrixI8, gpu.MatrixI32:
		low, count = -128, 256
	}
	list := make([]int, n)
	for i := range list {
		list[i] = low + r.IntN(count)
	}
	return list
}

// checkProduct has a shader compute a × b and a × b + c, where b is stored by columns.
func checkProduct(t *testing.T, dev *runtime.Device, s gpu.SubgroupMatrixShape, workgroup uint32) {
	r := rand.New(rand.NewPCG(uint64(s.M), uint64(s.K)))
	a, b, c := numbers(r, s.Component, s.M*s.K), numbers(r, s.Component, s.K*s.N), numbers(r, s.Result, s.M*s.N)
	product, sum := make([]int, len(c)), make([]int, len(c))
	for i := range s.M * s.N {
		for k := range s.K {
			product[i] += a[i/s.N*s.K+k] * b[i%s.N*s.K+k]
		}
		sum[i] = product[i] + c[i]
	}
	gotSum := pack(s.Result, c)
	gotProduct := make([]uint32, len(gotSum))
	run(t, dev, fmt.Sprintf(`
		const M = %d; const N = %d; const K = %d;
		const factorStride = %d; const resultStride = %d;
		@group(0) @binding(0) var<storage> a: array<u32>;
		@group(0) @binding(1) var<storage> b: array<u32>;
		@group(0) @binding(2) var<storage, read_write> product: array<u32>;
		@group(0) @binding(3) var<storage, read_write> sum: array<u32>;
		@compute @workgroup_size(%d) fn main(@builtin(subgroup_id) subgroup: u32) {
			if subgroup != 0 { return; }
			let left = subgroupMatrixLoad<subgroup_matrix_left<%[7]s, K, M>, row_major>(&a, 0, factorStride);
			let right = subgroupMatrixLoad<subgroup_matrix_right<%[7]s, N, K>, col_major>(&b, 0, factorStride);
			var total = subgroupMatrixLoad<subgroup_matrix_result<%[8]s, N, M>, row_major>(&sum, 0, resultStride);
			total = subgroupMatrixMultiplyAccumulate(left, right, total);
			subgroupMatrixStore<row_major>(&sum, 0, total, resultStride);
			subgroupMatrixStore<row_major>(&product, 0, subgroupMatrixMultiply<%[8]s>(left, right), resultStride);
		}`, s.M, s.N, s.K, len(pack(s.Component, a[:s.K])), len(pack(s.Result, c[:s.N])), workgroup, s.Component, s.Result),
		pipeline.Bindings{"a": pack(s.Component, a), "b": pack(s.Component, b), "product": gotProduct, "sum": gotSum})
	equal(t, unsignedZeros(s.Result, gotProduct), pack(s.Result, product))
	equal(t, unsignedZeros(s.Result, gotSum), pack(s.Result, sum))
}

// unsignedZeros turns each float -0 into 0, since a sum may come to either.
func unsignedZeros(c gpu.MatrixComponent, words []uint32) []uint32 {
	masks := map[gpu.MatrixComponent][]uint32{gpu.MatrixF32: {0xffffffff}, gpu.MatrixF16: {0xffff, 0xffff0000}}[c]
	for i := range words {
		for _, mask := range masks {
			if sign := mask &^ (mask >> 1); words[i]&mask == sign {
				words[i] &^= sign
			}
		}
	}
	return words
}

func TestProducts(t *testing.T) {
	// The cpu driver has too many shapes to try all. It gets each pair of types, in sizes
	// that are square, oblong, smaller than a subgroup and larger than its registers.
	sizes := [][3]uint32{{8, 8, 8}, {16, 8, 32}, {4, 4, 4}, {64, 32, 16}}
	each(t, func(t *testing.T, dev *runtime.Device) {
		info := dev.Adapter()
		shapes := info.SubgroupMatrixShapes()
		if len(shapes) == 0 {
			t.Fatal("the adapter has the feature, but no shapes")
		}
		for _, s := range shapes {
			if info.Driver != "cpu" || slices.Contains(sizes, [3]uint32{s.M, s.N, s.K}) {
				t.Run(s.String(), func(t *testing.T) { checkProduct(t, dev, s, info.SubgroupMaxSize) })
			}
		}
	})
}

func openCPU(t *testing.T, sanitize bool) *runtime.Device {
	t.Helper()
	dev, err := runtime.Open(runtime.Options{Driver: "cpu", Sanitize: sanitize})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = dev.Close() })
	return dev
}

// A kernel for a GPU with small subgroups may fill none of the cpu driver's.
func TestPartialSubgroups(t *testing.T) {
	dev := openCPU(t, true)
	for _, workgroup := range []uint32{1, 8, 24, 40} {
		checkProduct(t, dev, gpu.SubgroupMatrixShape{Component: gpu.MatrixF16, Result: gpu.MatrixF32, M: 16, N: 8, K: 16}, workgroup)
	}
}
