package memory_test

import (
	"fmt"
	goreflect "reflect"
	"strings"
	"testing"

	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

type vec3 struct{ X, Y, Z float32 }

func variable(t *testing.T, decls, typ string) *reflect.Type {
	t.Helper()
	m, err := shader.Compile("test.wgsl", fmt.Sprintf("%s @group(0) @binding(0) var<storage, read_write> v: %s;", decls, typ))
	ok(t, err)
	return reflect.Of(m).Bindings[0].Type
}

// view sees a copy of value through its plan.
func view(value any, device *reflect.Type) (memory.Value, error) {
	v := goreflect.New(goreflect.TypeOf(value)).Elem()
	v.Set(goreflect.ValueOf(value))
	plan, err := memory.NewPlan(v.Type(), device)
	if err != nil {
		return memory.Value{}, err
	}
	return plan.Value(v)
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fails(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want an error with %q", err, part)
		}
	}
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
		Base    struct{ Size float32 }
		derived struct{ Base }
		hidden  struct{ wide }
		tree    struct{ Size []tree }
	)
	const decls = "struct S { size: f32 } struct Alike { a_b: f32, ab: f32 }"
	for _, c := range []struct {
		typ   string
		value any
		want  []string
	}{
		{"array<u32>", []float64{1}, []string{"[]float64", "array<u32>", "use []uint32"}},
		{"array<i32>", []int{1}, []string{"[]int ", "use []int32", "make it i64", "enable glint_i64;"}},
		{"array<f32>", []float64{1}, []string{"use []float32", "make it f64", "enable glint_f64;"}},
		{"vec2u", 1, []string{"use [2]uint32"}},
		{"array<u32>", []uint32{}, []string{"empty"}},
		{"array<u32>", []byte{}, []string{"empty"}},
		{"array<u32, 3>", []uint32{1}, []string{"1 elements", "has 3"}},
		{"array<u32, 3>", [2]uint32{}, []string{"use [3]uint32"}},
		{"array<vec3f>", [][4]float32{{}}, []string{"[4]float32", "use [3]float32"}},
		{"mat2x2f", [3]float32{}, []string{"use [2][2]float32"}},
		{"vec2f", vec3{}, []string{"vec3", "use [2]float32"}},
		{"vec2f", swapped{}, []string{"in order"}},
		{"f32", "text", []string{"string", "use float32"}},
		{"buffer", []uint32{1}, []string{"use []byte"}},
		{"S", wide{}, []string{"wide.Size", "float64", "'size' of 'S'", "f32"}},
		{"array<S>", []extra{{}}, []string{"extra.Speed matches no member of 'S'", "'size'"}},
		{"S", private{}, []string{"private.size is not exported"}},
		{"S", empty{}, []string{"no field for member 'size'"}},
		{"S", pointers{}, []string{"holds a pointer"}},
		{"S", twice{}, []string{"twice.Size and Again"}},
		{"S", []wide{{}}, []string{"struct{…}"}},
		{"S", derived{}, []string{"embedded field derived.Base", "one member"}},
		{"S", hidden{}, []string{"embedded field hidden.wide is not exported"}},
		{"S", tree{}, []string{"tree.Size", "use float32"}},
		{"array<u32>", [0]uint32{}, []string{"use []uint32"}},
		{"array<array<u32, 1>>", [][]uint32{{1}}, []string{"use [][1]uint32"}},
		{"Alike", unclear{}, []string{"'a_b' or 'ab'"}},
	} {
		_, err := view(c.value, variable(t, decls, c.typ))
		fails(t, err, c.want...)
	}
}

func resident[T any](t *testing.T, typ string, n int) error {
	const decls = "struct P { mass: f32, at: vec3f } struct Q { at: vec3f } struct H { n: u32, items: array<u32> }"
	plan, err := memory.NewResidentPlan(goreflect.TypeFor[T](), variable(t, decls, typ))
	if err == nil {
		_, err = plan.Size(n)
	}
	return err
}

func TestBufferLayoutIsChecked(t *testing.T) {
	type (
		tight struct {
			Mass float32
			At   vec3
		}
		short struct {
			Mass float32
			_    [12]byte
			At   vec3
		}
		padded struct {
			Mass float32
			_    [12]byte
			At   vec3
			_    [4]byte
		}
		long struct {
			At vec3
			_  [8]byte
		}
		late struct {
			_  uint32
			At vec3
		}
		element struct {
			V [3]float32
			_ [4]byte
		}
		header struct {
			N     uint32
			Items [7]uint32
		}
	)
	ok(t, resident[padded](t, "array<P>", 3))
	ok(t, resident[padded](t, "P", 1))
	ok(t, resident[element](t, "array<vec3f, 2>", 2))
	ok(t, resident[[2]element](t, "array<vec3f, 2>", 1))
	ok(t, resident[header](t, "H", 1))
	ok(t, resident[byte](t, "P", 32))
	fails(t, resident[tight](t, "array<P>", 1), "tight.At is at offset 4", "'at' of 'P' is at 16", "_ [12]byte")
	fails(t, resident[short](t, "array<P>", 1), "28 bytes", "32 apart", "last field _ [4]byte")
	fails(t, resident[short](t, "P", 1), "last field _ [4]byte")
	fails(t, resident[long](t, "array<Q>", 1), "remove 4 bytes")
	fails(t, resident[late](t, "array<Q>", 1), "4 bytes less")
	fails(t, resident[[3]float32](t, "array<vec3f>", 1), "struct{ V [3]float32; _ [4]byte }")
	fails(t, resident[[9]float32](t, "mat3x3f", 1), "16 apart")
	fails(t, resident[padded](t, "P", 2), "2 elements", "takes one")
	fails(t, resident[padded](t, "array<P>", 0), "empty")
	fails(t, resident[int32](t, "array<u32>", 1), "int32", "use a Buffer[uint32]")
	fails(t, resident[int32](t, "u32", 1), "int32", "use a Buffer[uint32]")
	fails(t, resident[[4]float32](t, "array<vec3f>", 1), "use a Buffer[struct{ V [3]float32; _ [4]byte }]")
}

func TestPlain(t *testing.T) {
	plain := func(v any) error { return memory.Plain(goreflect.TypeOf(v)) }
	ok(t, plain([2]struct {
		At vec3
		_  float64
	}{}))
	ok(t, plain([2]int64{}))
	fails(t, plain(true), "Go's bool")
	fails(t, plain(struct{ _ [1]*int }{}), "holds a *int")
	fails(t, plain([0]vec3{}), "holds nothing")
}

// Each level doubles the number of paths through the type, but not the number of types.
type (
	twice[T any]   struct{ A, B T }
	times16[T any] = twice[twice[twice[twice[T]]]]
)

func TestMatchingCostsByTypesNotByPaths(t *testing.T) {
	const depth = 8
	decls := "alias S0 = vec3f;"
	for i := range depth {
		decls += fmt.Sprintf("struct S%d { a: S%d, b: S%[2]d }", i+1, i)
	}
	host, device := goreflect.TypeFor[times16[times16[vec3]]](), variable(t, decls, fmt.Sprint("S", depth))
	allocations := testing.AllocsPerRun(1, func() {
		_, err := memory.NewPlan(host, device)
		ok(t, err)
		ok(t, memory.Plain(host))
	})
	if allocations > 100*depth {
		t.Errorf("matching %d levels made %v allocations", depth, allocations)
	}
}
