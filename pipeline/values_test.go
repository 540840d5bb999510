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

		k = over(t, dev, header+`
			@group(0) @binding(1) var<storage, read_write> bytes: buffer;
			fn inner(p: ptr<storage, array<u32>, read_write>, scale: u32) -> u32 { return arrayLength(p) * scale; }
			fn outer(p: ptr<storage, H, read_write>) -> u32 { let items = &p.items; return inner(items, 1); }`,
			"H", "v.wide = vec4(outer(&v), inner(&v.items, 10), outer(bufferView<H>(&bytes, 0)), inner(bufferView<array<u32>>(&bytes, 0), 1));")
		ok(t, k.Run(t.Context(), one, pipeline.Bindings{"v": &short, "bytes": make([]byte, 48)}))
		same(t, short.Wide, [4]uint32{1, 10, 8, 12})
	})
}

func TestUniformsOfEveryShape(t *testing.T) {
	type (
		half  = float16.Float16
		inner struct{ X float32 }
		outer struct {
			A inner
			B float32
		}
	)
	const decls = "enable f16; struct Inner { x: f32 } struct Outer { a: Inner, b: f32 } @group(3) @binding(7) var<uniform> u: "
	five := float16.Fromfloat32(5)
	golden.EachWith(t, runtime.Options{Features: gpu.FeatureShaderF16}, func(t *testing.T, dev *runtime.Device) {
		for _, c := range []struct {
			typ, last string
			value     any
		}{
			{"f16", "u", five},
			{"f16", "u", must(pipeline.NewBuffer(dev, []half{five}))(t)},
			{"array<f16, 3>", "u[2]", []half{2: five}},
			{"array<f32, 3>", "u[2]", must(pipeline.NewBuffer(dev, []float32{2: 5}))(t)},
			{"mat3x2f", "u[2].y", [6]float32{5: 5}},
			{"mat3x3h", "u[2].z", [9]half{8: five}},
			{"Outer", "u.b", outer{B: 5}},
		} {
			var got float32
			ok(t, over(t, dev, decls+c.typ+";", "f32", "v = f32("+c.last+");").Run(t.Context(), one, pipeline.Bindings{"v": &got, "u": c.value}))
			if got != 5 {
				t.Errorf("%s from a %T: got %v, want 5", c.typ, c.value, got)
			}
		}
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
		ok(t, k.Run(t.Context(), one, pipeline.Bindings{"v": &got, "p": make([]byte, 1024)}))
		ok(t, k.Run(t.Context(), one, pipeline.Bindings{"v": &got, "p": struct {
			Scale float32
			Axis  vec3
		}{2, vec3{1, 2, 3}}}))
		same(t, got, vec3{2, 4, 6})
	})
}

func TestWrongValuesAreRefused(t *testing.T) {
	dev := cpu(t)
	buffer := must(pipeline.NewBuffer(dev, []uint32{1}))(t)
	picture := image.NewGray(image.Rect(0, 0, 1, 1))
	for _, c := range []struct {
		typ   string
		value any
		want  string
	}{
		{"array<u32>", []float64{1}, "[]float64 does not match WGSL's 'array<u32>': use []uint32"},
		{"array<u32>", []uint32{}, "empty"},
		{"array<u32>", []byte{1, 2, 3}, "3 bytes, but 'array<u32>' needs 4"},
		{"vec4f", make([]byte, 13), "13 bytes, but 'vec4<f32>' needs 16"},
		{"vec4f", must(pipeline.NewEmptyBuffer[byte](dev, 13))(t), "13 bytes"},
		{"atomic<u32>", []uint32{0}, "use uint32, and bind a pointer"},
		{"f32", nil, "nil"},
		{"f32", (*float32)(nil), "nil"},
		{"f32", new(new(float32)), "type *float32"},
		{"f32", picture, "takes a Go value or a buffer, not Go's *image.Gray"},
		{"f32", must(pipeline.NewTexture(dev, picture, pipeline.TextureOptions{}))(t), "not Go's *runtime.Texture"},
		{"array<vec3f>", must(pipeline.NewEmptyBuffer[vec3](dev, 1))(t), "add a last field _ [4]byte"},
		{"u32", must(pipeline.NewEmptyBuffer[uint32](dev, 2))(t), "takes one"},
		{"u32", new(pipeline.Buffer[uint32]), "did not come from NewBuffer"},
		{"u32", struct{ *pipeline.Buffer[uint32] }{}, "the buffer is nil"},
		{"u32", must(pipeline.NewBuffer(cpu(t), []uint32{1}))(t), "another device"},
	} {
		fails(t, over(t, dev, "", c.typ, "").Run(t.Context(), one, pipeline.Bindings{"v": c.value}), "'v'", c.want)
	}

	k := over(t, dev, "var<immediate> n: u32; override scale = 1u;", "u32", "v = n * scale;")
	fails(t, k.Run(t.Context(), one, pipeline.Bindings{"v": new(uint32), "n": buffer}), "'n'", "an immediate 'u32' takes a Go value")
	fails(t, k.Run(t.Context(), one, pipeline.Bindings{"v": buffer, "n": uint32(1), "scale": 2}), "'scale' is an override")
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
	fails(t, run(pipeline.Bindings{"left": xs[:1], "rigth": xs[:1], "sum": xs[2:]}), "no variable named 'rigth'", "'right'")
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
