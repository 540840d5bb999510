package pipeline_test

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

type vec3 struct{ X, Y, Z float32 }

// over makes a kernel that runs body once, with a read_write variable v.
func over(t testing.TB, dev *runtime.Device, decls, typ, body string) *pipeline.Compute {
	t.Helper()
	return kernel(t, dev, fmt.Sprintf(`%s @group(0) @binding(0) var<storage, read_write> v: %s;
		@compute @workgroup_size(1) fn main() { _ = &v; %s }`, decls, typ, body))
}

func TestValuesGoUpAndComeBack(t *testing.T) {
	type meters float32
	type body struct {
		Mass     meters
		Position vec3
		_        [3]byte
		Spin     [9]float32 `wgsl:"rotation"`
		HitCount uint32
	}
	type list struct {
		Count uint32
		Items []vec3
	}
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		for _, c := range []struct {
			decls, typ, body string
			value, want      any
		}{
			{"", "i32", "v -= 3;", new(int32(1)), new(int32(-2))},
			{"", "array<vec3f>", "v[1] = v[0].zyx;", []vec3{{1, 2, 3}, {}}, []vec3{{1, 2, 3}, {3, 2, 1}}},
			{"", "array<u32, 2>", "v[1] = v[0];", []uint32{4, 0}, []uint32{4, 4}},
			{"", "array<u32>", "v[0] = arrayLength(&v);", &[3]uint32{}, &[3]uint32{3}},
			{"", "array<u32>", "v[0] = arrayLength(&v);", &[]uint32{0, 0}, &[]uint32{2, 0}},
			{"", "vec2u", "v.y = v.x + 1;", []byte{1, 2, 0, 0, 0, 0, 0, 0}, []byte{1, 2, 0, 0, 2, 2, 0, 0}},
			{"", "mat2x3f", "v[1] = v * vec2(2, 0);", &[2][3]float32{{1, 2, 3}}, &[2][3]float32{{1, 2, 3}, {2, 4, 6}}},
			{"struct W { all: array<vec2i> }", "W", "v.all[0].y = 5;", [][2]int32{{1, 2}}, [][2]int32{{1, 5}}},
			{
				"struct B { hit_count: atomic<u32>, @align(32) position: vec3f, rotation: mat3x3f, @size(20) mass: f32 }", "array<B>",
				"v[1].position = v[1].rotation[2] * v[0].mass; atomicAdd(&v[1].hit_count, 2);",
				[]body{{Mass: 2}, {Spin: [9]float32{6: 7, 8, 9}, HitCount: 1}},
				[]body{{Mass: 2}, {Position: vec3{14, 16, 18}, Spin: [9]float32{6: 7, 8, 9}, HitCount: 3}},
			},
			{
				"struct L { count: u32, items: array<vec3f> }", "L", "v.count = arrayLength(&v.items); v.items[1] = v.items[0];",
				&list{Items: []vec3{{1, 2, 3}, {}}}, &list{2, []vec3{{1, 2, 3}, {1, 2, 3}}},
			},
			{
				"struct L { count: u32, items: array<vec3f> }", "L", "v.items[0].x = f32(v.count); v.count = 0;",
				list{5, []vec3{{}}}, list{5, []vec3{{X: 5}}},
			},
		} {
			ok(t, over(t, dev, c.decls, c.typ, c.body).Run(t.Context(), one, pipeline.Bindings{"v": c.value}))
			if got, want := fmt.Sprint(deref(c.value)), fmt.Sprint(deref(c.want)); got != want {
				t.Errorf("%s { %s }: got %s, want %s", c.typ, c.body, got, want)
			}
		}
	})
}

func deref(v any) any {
	if p, isInt := v.(*int32); isInt {
		return *p
	}
	return v
}

// WebGPU binds whole words, and at least the aligned size of the type.
func TestArrayLengthEqualsLenWhereTheBindingIsPadded(t *testing.T) {
	golden.EachWith(t, runtime.Options{Features: gpu.FeatureShaderF16}, func(t *testing.T, dev *runtime.Device) {
		half := float16.Fromfloat32
		k := over(t, dev, "enable f16;", "array<f16>", "v[arrayLength(&v) - 1] = f16(arrayLength(&v));")
		odd := make([]float16.Float16, 3, 4)
		ok(t, k.Run(t.Context(), one, pipeline.Bindings{"v": odd}))
		same(t, odd[:4], []float16.Float16{0, 0, half(3), 0})

		resident := must(pipeline.NewEmptyBuffer[float16.Float16](dev, 1))(t)
		ok(t, k.Run(t.Context(), one, pipeline.Bindings{"v": resident}))
		same(t, must(resident.Read(t.Context()))(t), []float16.Float16{half(1)})

		const header = "struct H { wide: vec4u, items: array<u32> }"
		short := struct {
			Wide  [4]uint32
			Items []uint32
		}{Items: []uint32{0}}
		ok(t, over(t, dev, header, "H", "v.items[0] = arrayLength(&v.items);").Run(t.Context(), one, pipeline.Bindings{"v": &short}))
		same(t, short.Items, []uint32{1})

		k = over(t, dev, header+"fn n(p: ptr<storage, array<u32>, read_write>) -> u32 { return arrayLength(p); }", "H", "v.items[0] = n(&v.items);")
		fails(t, k.Run(t.Context(), one, pipeline.Bindings{"v": &short}), "'v'", "length 4, not 1")
	})
}

func TestSlicesOfChangingLength(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := over(t, dev, "", "array<vec3u>", "v[0].x = arrayLength(&v);")
		for _, n := range []int{5, 2, 50_000, 1, 6} {
			data := make([][3]uint32, n)
			ok(t, k.Run(t.Context(), one, pipeline.Bindings{"v": data}))
			same(t, data[0][0], uint32(n))
		}
	})
}

func TestImmediatesBindByName(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k := over(t, dev, "struct P { scale: f32, axis: vec3f } var<immediate> p: P;", "vec3f", "v = p.axis * p.scale;")
		var got vec3
		ok(t, k.Run(t.Context(), one, pipeline.Bindings{"v": &got, "p": struct {
			Scale float32
			Axis  vec3
		}{2, vec3{1, 2, 3}}}))
		same(t, got, vec3{2, 4, 6})
	})
}

func TestMismatchesNameBothSides(t *testing.T) {
	type (
		wide     struct{ Size float64 }
		extra    struct{ Size, Speed float32 }
		private  struct{ size float32 } //nolint:unused // it is there to be refused
		empty    struct{}
		pointers struct {
			Size float32
			_    *int
		}
		twice struct {
			Size  float32
			Again float32 `wgsl:"size"`
		}
		swapped struct{ Y, X float32 }
		unclear struct{ AB float32 }
	)
	const decls = "struct S { size: f32 } struct Alike { a_b: f32, ab: f32 }"
	dev := cpu(t)
	for _, c := range []struct {
		typ   string
		value any
		want  []string
	}{
		{"array<u32>", []float64{1}, []string{"'v'", "[]float64", "array<u32>", "use []uint32"}},
		{"array<i32>", []int{1}, []string{"[]int ", "use []int32"}},
		{"array<u32>", []uint32{}, []string{"'v'", "empty"}},
		{"array<u32>", []byte{}, []string{"'v'", "empty"}},
		{"array<u32, 3>", []uint32{1}, []string{"1 elements", "has 3"}},
		{"array<u32, 3>", &[2]uint32{}, []string{"use [3]uint32"}},
		{"array<vec3f>", [][4]float32{{}}, []string{"[4]float32", "use [3]float32"}},
		{"mat2x2f", &[3]float32{}, []string{"use [2][2]float32"}},
		{"vec4f", []byte{1, 2, 3, 4}, []string{"4 bytes", "needs 16"}},
		{"vec2f", &vec3{}, []string{"vec3", "use [2]float32"}},
		{"vec2f", &swapped{}, []string{"in order"}},
		{"f32", nil, []string{"nil"}},
		{"f32", (*float32)(nil), []string{"nil"}},
		{"f32", "text", []string{"string", "use float32"}},
		{"f32", image.NewGray(image.Rect(0, 0, 1, 1)), []string{"image.Gray"}},
		{"buffer", []uint32{1}, []string{"use []byte"}},
		{"S", &wide{}, []string{"wide.Size", "float64", "'size' of 'S'", "f32"}},
		{"array<S>", []extra{{}}, []string{"extra.Speed matches no member of 'S'", "'size'"}},
		{"S", &private{}, []string{"private.size is not exported"}},
		{"S", &empty{}, []string{"no field for member 'size'"}},
		{"S", &pointers{}, []string{"holds a pointer"}},
		{"S", &twice{}, []string{"twice.Size and Again"}},
		{"S", []wide{{}}, []string{"struct{…}"}},
		{"Alike", &unclear{}, []string{"'a_b' or 'ab'"}},
	} {
		fails(t, over(t, dev, decls, c.typ, "").Run(t.Context(), one, pipeline.Bindings{"v": c.value}), c.want...)
	}
}

func TestNamesAndOverlap(t *testing.T) {
	k := kernel(t, cpu(t), `
		@group(0) @binding(0) var<storage> left: array<u32>;
		@group(0) @binding(1) var<storage> right: array<u32>;
		@group(0) @binding(2) var<storage, read_write> sum: array<u32>;
		@group(0) @binding(3) var<uniform> unused: f32;
		@compute @workgroup_size(1) fn main() { sum[0] = left[0] + right[0]; }`)
	run := func(b pipeline.Bindings) error { return k.Run(t.Context(), one, b) }
	xs := []uint32{1, 2, 3}
	ok(t, run(pipeline.Bindings{"left": xs[:2], "right": xs[1:2], "sum": xs[2:], "unused": "anything"}))
	same(t, xs, []uint32{1, 2, 3})
	fails(t, run(pipeline.Bindings{"left": xs[:1], "right": xs[1:], "sum": xs[2:]}), "'sum' and 'right' overlap")
	fails(t, run(pipeline.Bindings{"left": xs[:1], "rigth": xs[:1], "sum": xs[2:]}), "no variable named 'rigth'", "'right'") //nolint:misspell // on purpose
	fails(t, run(pipeline.Bindings{"left": xs[:1], "right": xs[:1], "sum": xs[2:], "more": 1}), "no variable named 'more'")
	fails(t, run(pipeline.Bindings{"left": xs[:1], "sum": xs[2:]}), "nothing is bound to 'right'")
}

func TestValuePastALimit(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Driver: "cpu", Portable: true})
	err := over(t, dev, "struct S { @size(1024) x: u32 }", "array<S>", "").Run(t.Context(), one, pipeline.Bindings{"v": make([]struct{ X uint32 }, 1<<17+1)})
	fails(t, err, "'v'", "134218752 bytes", "134217728")
	if !errors.Is(err, runtime.ErrUnsupported) {
		t.Errorf("got %v, want ErrUnsupported", err)
	}
}
