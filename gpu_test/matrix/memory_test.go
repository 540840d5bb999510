package matrix

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// square returns the declarations of Matrix, a result of f32 that the device has with
// equal sides, of its side S, and of W, the size of a workgroup.
func square(t *testing.T, dev *runtime.Device) (prelude string, side int) {
	t.Helper()
	for _, s := range dev.Adapter().SubgroupMatrixShapes() {
		if s.Result == gpu.MatrixF32 && s.M == s.N {
			return fmt.Sprintf("const S = %d; const W = %d; alias Matrix = subgroup_matrix_result<f32, S, S>;\n",
				s.M, dev.Adapter().SubgroupMaxSize), int(s.M)
		}
	}
	t.Skip("the adapter has no square result of f32")
	return "", 0
}

// ramp returns 1, 2, 3 and so on.
func ramp(n int) []float32 {
	list := make([]float32, n)
	for i := range list {
		list[i] = float32(i + 1)
	}
	return list
}

// A matrix goes into an array by rows and comes out by columns, with room between them.
func TestKindsOfArray(t *testing.T) {
	for _, c := range []struct{ name, declaration, array string }{
		{"scalars", "var<workgroup> w: array<f32, 1024>;", "&w"},
		{"halves", "var<workgroup> w: array<vec2h, 1024>;", "&w"},
		{"vec3", "var<workgroup> w: array<vec3u, 600>;", "&w"},
		{"vec4", "var<workgroup> w: array<vec4f, 600>;", "&w"},
		{"override", "override n = 1024; var<workgroup> w: array<u32, n>;", "&w"},
		{"nested", "struct T { x: vec4u, a: array<array<f32, 1024>, 2> } var<workgroup> w: T;", "&w.a[arrayLength(&src) % 3 / 2]"},
		{"view", "var<workgroup> w: buffer<8192>;", "bufferView<array<vec2f>>(&w, 64)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			each(t, func(t *testing.T, dev *runtime.Device) {
				prelude, side := square(t, dev)
				src, dst, want := ramp(side*side), make([]float32, side*side), make([]float32, side*side)
				for i, x := range src {
					want[i%side*side+i/side] = x
				}
				run(t, dev, prelude+c.declaration+strings.ReplaceAll(`
					@group(0) @binding(0) var<storage> src: array<f32>;
					@group(0) @binding(1) var<storage, read_write> dst: array<f32>;
					fn fetch(p: ptr<storage, array<f32>>) -> Matrix { return subgroupMatrixLoad<Matrix, row_major>(p, 0, S); }
					@compute @workgroup_size(W) fn main(@builtin(subgroup_id) subgroup: u32) {
						if subgroup == 0 { subgroupMatrixStore<row_major>(ARRAY, 4i, fetch(&src), 2 * S); }
						workgroupBarrier();
						if subgroup == 0 { subgroupMatrixStore<row_major>(&dst, 0, subgroupMatrixLoad<Matrix, col_major>(ARRAY, 4, 2 * S), S); }
					}`, "ARRAY", c.array), pipeline.Bindings{"src": src, "dst": dst})
				equal(t, dst, want)
			})
		})
	}
}

// The bytes of an array are read as components, its padding too.
func TestPaddedElements(t *testing.T) {
	each(t, func(t *testing.T, dev *runtime.Device) {
		prelude, side := square(t, dev)
		words := ramp(4 + side*side)
		raw, err := pipeline.NewBuffer(dev, words)
		if err != nil {
			t.Fatal(err)
		}
		dst := make([]float32, side*side)
		run(t, dev, prelude+`
			@group(0) @binding(0) var<storage> src: array<vec3f>;
			@group(0) @binding(1) var<storage, read_write> dst: array<f32>;
			@compute @workgroup_size(W) fn main(@builtin(subgroup_id) subgroup: u32) {
				if subgroup == 0 { subgroupMatrixStore<row_major>(&dst, 0, subgroupMatrixLoad<Matrix, row_major>(&src, 1, S / 4), S); }
			}`, pipeline.Bindings{"src": raw.Raw(), "dst": dst})
		equal(t, dst, words[4:])
	})
}

const accessAt = `
	@group(0) @binding(0) var<storage, read_write> data: array<f32>;
	@group(0) @binding(1) var<storage, read_write> loaded: array<f32>;
	@group(0) @binding(2) var<uniform> at: vec2u;
	@compute @workgroup_size(W) fn main(@builtin(subgroup_id) subgroup: u32) {
		if subgroup != 0 { return; }
		subgroupMatrixStore<row_major>(&loaded, 0, subgroupMatrixLoad<Matrix, row_major>(&data, at.x, at.y), S);
		subgroupMatrixStore<row_major>(&data, at.x, Matrix(-1), at.y);
	}`

// An access that does not fit its array, or its slice of a buffer, loads zeros and stores nothing.
func TestOutOfBounds(t *testing.T) {
	each(t, func(t *testing.T, dev *runtime.Device) {
		prelude, side := square(t, dev)
		kernel, err := compile(t, dev, prelude+accessAt)
		if err != nil {
			t.Fatal(err)
		}
		s, size := uint32(side), side*side
		for _, c := range []struct {
			offset, stride uint32
			fits           bool
		}{
			{0, s, true}, {4, s, true}, {8, s, false}, {0, s + 4, false}, {0, s - 4, false}, {0, 0, false},
			{1 << 30, s, false}, {math.MaxUint32 - 3, s, false}, {0, 1 << 30, false}, {0, math.MaxUint32/(s-1) + 1, false},
		} {
			for _, first := range []int{0, 4} {
				want := ramp(size + 64)
				whole, err := pipeline.NewBuffer(dev, want)
				if err != nil {
					t.Fatal(err)
				}
				loaded, wantLoaded := ramp(size), make([]float32, size)
				if c.fits {
					matrix := want[first+int(c.offset):][:size]
					copy(wantLoaded, matrix)
					copy(matrix, slices.Repeat([]float32{-1}, size))
				}
				err = kernel.Run(t.Context(), pipeline.Workgroups(1), pipeline.Bindings{
					"data": whole.Slice(first, first+size+4), "loaded": loaded, "at": [2]uint32{c.offset, c.stride},
				})
				if err != nil {
					t.Fatal(err)
				}
				got, err := whole.Read(t.Context())
				if err != nil || !slices.Equal(got, want) || !slices.Equal(loaded, wantLoaded) {
					t.Errorf("%+v in a slice from %d: %v\nloaded %v\nleft %v", c, first, err, loaded, got)
				}
			}
		}
	})
}

func TestArrayOutOfBounds(t *testing.T) {
	each(t, func(t *testing.T, dev *runtime.Device) {
		prelude, side := square(t, dev)
		data, err := pipeline.NewBuffer(dev, ramp(2*side*side))
		if err != nil {
			t.Fatal(err)
		}
		loaded := ramp(side * side)
		run(t, dev, prelude+`
			@group(0) @binding(0) var<storage, read_write> data: array<array<f32, S * S>>;
			@group(0) @binding(1) var<storage, read_write> loaded: array<f32>;
			@compute @workgroup_size(W) fn main(@builtin(subgroup_id) subgroup: u32) {
				if subgroup != 0 { return; }
				let past = &data[arrayLength(&data)];
				subgroupMatrixStore<row_major>(&loaded, 0, subgroupMatrixLoad<Matrix, row_major>(past, 0, S), S);
				subgroupMatrixStore<row_major>(past, 0, Matrix(-1), S);
			}`, pipeline.Bindings{"data": data.Raw(), "loaded": loaded})
		equal(t, loaded, make([]float32, side*side))
		got, err := data.Read(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		equal(t, got, ramp(2*side*side))
	})
}

// Each subgroup has matrices of its own, in variables, arrays and structures.
func TestValues(t *testing.T) {
	each(t, func(t *testing.T, dev *runtime.Device) {
		prelude, side := square(t, dev)
		size := side * side
		dst := make([]float32, 2*size)
		run(t, dev, prelude+`
			struct Pair { count: u32, matrices: array<Matrix, 20> }
			var<workgroup> unset: array<f32, S * S>;
			@group(0) @binding(0) var<storage, read_write> dst: array<f32>;
			fn bump(m: ptr<function, Matrix>) { *m = subgroupMatrixScalarAdd(*m, 3); }
			@compute @workgroup_size(2 * W) fn main(@builtin(subgroup_id) subgroup: u32) {
				var pair: Pair;
				pair.matrices[1] = subgroupMatrixLoad<Matrix, row_major>(&unset, 0, S);
				for (var i = 0u; i <= subgroup; i++) { bump(&pair.matrices[subgroup]); }
				let both = array(Pair().matrices[2], pair.matrices[subgroup]);
				let m = subgroupMatrixScalarSubtract(subgroupMatrixScalarMultiply(both[min(subgroup + 1, 1)], 10), 0.5);
				subgroupMatrixStore<col_major>(&dst, subgroup * S * S, m, S);
			}`, pipeline.Bindings{"dst": dst})
		equal(t, dst, slices.Concat(slices.Repeat([]float32{29.5}, size), slices.Repeat([]float32{59.5}, size)))
	})
}

// A scalar is clamped to a byte, and the arithmetic then wraps.
func TestBytes(t *testing.T) {
	each(t, func(t *testing.T, dev *runtime.Device) {
		shapes := dev.Adapter().SubgroupMatrixShapes()
		for _, component := range []gpu.MatrixComponent{gpu.MatrixU8, gpu.MatrixI8} {
			at := slices.IndexFunc(shapes, func(s gpu.SubgroupMatrixShape) bool { return s.Component == component })
			if at < 0 {
				continue
			}
			s := shapes[at]
			dst := make([]uint32, s.M*s.K/4)
			run(t, dev, fmt.Sprintf(`
				@group(0) @binding(0) var<storage, read_write> dst: array<u32>;
				@compute @workgroup_size(%d) fn main(@builtin(subgroup_id) subgroup: u32) {
					let m = subgroupMatrixScalarAdd(subgroup_matrix_left<%s, %d, %d>(1000), 300);
					if subgroup == 0 { subgroupMatrixStore<row_major>(&dst, 0, m, %[3]d / 4); }
				}`, dev.Adapter().SubgroupMaxSize, component, s.K, s.M), pipeline.Bindings{"dst": dst})
			equal(t, dst, slices.Repeat([]uint32{0xfefefefe}, len(dst))) // 255 + 255, or 127 + 127
		}
	})
}

// The cpu driver runs small workgroups side by side, and each has its own matrices.
func TestManyWorkgroups(t *testing.T) {
	each(t, func(t *testing.T, dev *runtime.Device) {
		prelude, side := square(t, dev)
		kernel, err := compile(t, dev, prelude+`
			@group(0) @binding(0) var<storage, read_write> data: array<f32>;
			@compute @workgroup_size(W) fn main(@builtin(subgroup_id) subgroup: u32, @builtin(workgroup_id) group: vec3u) {
				if subgroup != 0 || group.x == 2 { return; }
				let m = subgroupMatrixLoad<Matrix, row_major>(&data, group.x * S * S, S);
				subgroupMatrixStore<row_major>(&data, group.x * S * S, subgroupMatrixScalarMultiply(m, f32(group.x)), S);
			}`)
		if err != nil {
			t.Fatal(err)
		}
		const groups = 5
		data, want := ramp(groups*side*side), ramp(groups*side*side)
		for i := range want {
			if group := i / (side * side); group != 2 {
				want[i] *= float32(group)
			}
		}
		if err := kernel.Run(t.Context(), pipeline.Workgroups(groups), pipeline.Bindings{"data": data}); err != nil {
			t.Fatal(err)
		}
		equal(t, data, want)
	})
}
