package pipeline_test

import (
	"fmt"
	"math/rand/v2"
	goreflect "reflect"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

// A shape is a WGSL type with a Go type that matches it.
type shape struct {
	wgsl   string
	host   goreflect.Type
	leaves []string // the path in WGSL to each scalar, in the order of the Go type's memory
}

type shapeMaker struct {
	*rand.Rand
	half  bool
	decls []string
}

func (m *shapeMaker) scalar(float bool) shape {
	choices := []shape{{wgsl: "f32", host: goreflect.TypeFor[float32]()}}
	if m.half {
		choices = append(choices, shape{wgsl: "f16", host: goreflect.TypeFor[float16.Float16]()})
	}
	if !float {
		choices = append(choices, shape{wgsl: "i32", host: goreflect.TypeFor[int32]()}, shape{wgsl: "u32", host: goreflect.TypeFor[uint32]()})
	}
	s := choices[m.IntN(len(choices))]
	s.leaves = []string{""}
	return s
}

func repeated(wgsl string, element shape, n int) shape {
	s := shape{wgsl: wgsl, host: goreflect.ArrayOf(n, element.host)}
	for i := range n {
		for _, leaf := range element.leaves {
			s.leaves = append(s.leaves, fmt.Sprintf("[%d]%s", i, leaf))
		}
	}
	return s
}

func (m *shapeMaker) vector(component shape, n int) shape {
	s := repeated(fmt.Sprintf("vec%d<%s>", n, component.wgsl), component, n)
	if m.IntN(3) == 0 {
		fields := make([]goreflect.StructField, n)
		for i := range fields {
			fields[i] = goreflect.StructField{Name: "XYZW"[i : i+1], Type: component.host}
		}
		s.host = goreflect.StructOf(fields)
	}
	return s
}

func (m *shapeMaker) shape(depth int) shape {
	switch n := 2 + m.IntN(3); m.IntN(3 + 2*min(depth, 1)) {
	case 0:
		return m.scalar(false)
	case 1:
		return m.vector(m.scalar(false), n)
	case 2:
		component, rows := m.scalar(true), 2+m.IntN(3)
		s := repeated(fmt.Sprintf("mat%dx%d<%s>", n, rows, component.wgsl), m.vector(component, rows), n)
		if m.IntN(2) == 0 {
			s.host = goreflect.ArrayOf(n*rows, component.host)
		}
		return s
	case 3:
		element := m.shape(depth - 1)
		return repeated(fmt.Sprintf("array<%s, %d>", element.wgsl, n-1), element, n-1)
	default:
		return m.structure(depth - 1)
	}
}

// structure makes a structure whose Go fields are in another order than its members.
func (m *shapeMaker) structure(depth int) shape {
	var s shape
	members := make([]string, 1+m.IntN(4))
	var fields []goreflect.StructField
	for _, i := range m.Perm(len(members)) {
		member := m.shape(depth)
		attribute := ""
		if choice := m.IntN(6); choice == 0 {
			attribute = "@align(64) "
		} else if choice == 1 && len(member.leaves) <= 4 && !strings.ContainsAny(member.wgsl, "S") {
			attribute = "@size(72) "
		}
		members[i] = fmt.Sprintf("%sm_%d: %s", attribute, i, member.wgsl)
		fields = append(fields, goreflect.StructField{Name: fmt.Sprint("M", i), Type: member.host})
		for _, leaf := range member.leaves {
			s.leaves = append(s.leaves, fmt.Sprintf(".m_%d%s", i, leaf))
		}
	}
	s.wgsl, s.host = fmt.Sprint("S", len(m.decls)), goreflect.StructOf(fields)
	m.decls = append(m.decls, fmt.Sprintf("struct %s { %s }", s.wgsl, strings.Join(members, ", ")))
	return s
}

// number gives the scalars of v the values 1, 2, 3 and on, and appends those to want.
func number(v goreflect.Value, want []float32) []float32 {
	next := float32(len(want)%2000 + 1)
	switch v.Kind() {
	case goreflect.Struct:
		for i := range v.NumField() {
			want = number(v.Field(i), want)
		}
		return want
	case goreflect.Array, goreflect.Slice:
		for i := range v.Len() {
			want = number(v.Index(i), want)
		}
		return want
	case goreflect.Uint16:
		v.Set(goreflect.ValueOf(float16.Fromfloat32(next)))
	default:
		v.Set(goreflect.ValueOf(next).Convert(v.Type()))
	}
	return append(want, next)
}

// The kernel copies each scalar, and lists it too: a layout that was wrong in the
// same way in both directions would survive the copy alone.
func TestRandomStructsSurviveARoundTrip(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		for seed := range uint64(16) {
			m := shapeMaker{Rand: rand.New(rand.NewPCG(seed, 0)), half: dev.Features().Has(gpu.FeatureShaderF16) && seed%2 == 0}
			s := m.structure(2)
			var source strings.Builder
			if m.half {
				source.WriteString("enable f16;\n")
			}
			fmt.Fprintf(&source, `%s
				@group(0) @binding(0) var<storage> source: array<%s>;
				@group(0) @binding(1) var<storage, read_write> copy: array<%[2]s>;
				@group(0) @binding(2) var<storage, read_write> listed: array<array<f32, %d>>;
				@compute @workgroup_size(3) fn main(@builtin(local_invocation_index) i: u32) {`, strings.Join(m.decls, "\n"), s.wgsl, len(s.leaves))
			for n, leaf := range s.leaves {
				fmt.Fprintf(&source, "\ncopy[i]%s = source[i]%[1]s; listed[i][%d] = f32(source[i]%[1]s);", leaf, n)
			}
			source.WriteString("}")

			slice := func(element goreflect.Type) goreflect.Value {
				return goreflect.MakeSlice(goreflect.SliceOf(element), 3, 3)
			}
			up, back, listed := slice(s.host), slice(s.host), slice(goreflect.ArrayOf(len(s.leaves), goreflect.TypeFor[float32]()))
			want := number(up, nil)
			ok(t, kernel(t, dev, source.String()).Run(t.Context(), one, pipeline.Bindings{"source": up.Interface(), "copy": back.Interface(), "listed": listed.Interface()}))

			same(t, back.Interface(), up.Interface())
			for i, x := range want {
				if got := listed.Index(i / len(s.leaves)).Index(i % len(s.leaves)).Float(); got != float64(x) {
					t.Errorf("the shader read %v at %s, want %v", got, s.leaves[i%len(s.leaves)], x)
				}
			}
			if t.Failed() {
				t.Fatalf("seed %d:\n%s", seed, strings.Join(m.decls, "\n"))
			}
		}
	})
}
