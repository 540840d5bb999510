package pipeline_test

import (
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func TestBufferInParts(t *testing.T) {
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		k, b := kernel(t, dev, increment), must(pipeline.NewEmptyBuffer[uint32](dev, 5))(t)
		ok(t, b.WriteAt([]uint32{10, 20}, 2))
		ok(t, k.Run(t.Context(), one, pipeline.Bindings{"data": b}))
		ok(t, k.Run(t.Context(), one, pipeline.Bindings{"data": b.Raw()}))
		part := make([]uint32, 3)
		ok(t, b.ReadAt(t.Context(), part, 1))
		same(t, part, []uint32{2, 12, 22})
		fails(t, b.WriteAt(part, 3), "3 elements from index 3", "of 5")
		fails(t, b.ReadAt(t.Context(), part, -1), "index -1")

		small := must(pipeline.NewBuffer(dev, []uint16{1, 2, 3}))(t)
		ok(t, small.WriteAt([]uint16{9}, 2))
		fails(t, small.WriteAt([]uint16{9}, 1), "multiple of 4")
		same(t, must(small.Read(t.Context()))(t), []uint16{1, 2, 9})

		b.Destroy()
		fails(t, k.Run(t.Context(), one, pipeline.Bindings{"data": b}), "'data'", "destroyed")
		_, err := b.Read(t.Context())
		fails(t, err, "destroyed")
	})
}

func bindResident[T any](t *testing.T, dev *runtime.Device, typ string, n int) error {
	const decls = "struct P { mass: f32, at: vec3f } struct Q { at: vec3f } struct H { n: u32, items: array<u32> }"
	return over(t, dev, decls, typ, "").Run(t.Context(), one, pipeline.Bindings{"v": must(pipeline.NewEmptyBuffer[T](dev, n))(t)})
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
	dev := cpu(t)
	ok(t, bindResident[padded](t, dev, "array<P>", 3))
	ok(t, bindResident[padded](t, dev, "P", 1))
	ok(t, bindResident[element](t, dev, "array<vec3f, 2>", 2))
	ok(t, bindResident[[2]element](t, dev, "array<vec3f, 2>", 1))
	ok(t, bindResident[header](t, dev, "H", 1))
	ok(t, bindResident[byte](t, dev, "P", 32))
	fails(t, bindResident[tight](t, dev, "array<P>", 1), "'v'", "tight.At is at offset 4", "'at' of 'P' is at 16", "_ [12]byte")
	fails(t, bindResident[short](t, dev, "array<P>", 1), "28 bytes", "32 apart", "last field _ [4]byte")
	fails(t, bindResident[short](t, dev, "P", 1), "last field _ [4]byte")
	fails(t, bindResident[long](t, dev, "array<Q>", 1), "remove 4 bytes")
	fails(t, bindResident[late](t, dev, "array<Q>", 1), "4 bytes less")
	fails(t, bindResident[[3]float32](t, dev, "array<vec3f>", 1), "struct{ V [3]float32; _ [4]byte }")
	fails(t, bindResident[[9]float32](t, dev, "mat3x3f", 1), "16 apart")
	fails(t, bindResident[padded](t, dev, "P", 2), "2 elements", "takes one")
	fails(t, bindResident[padded](t, dev, "array<P>", 0), "empty")
	fails(t, bindResident[int32](t, dev, "array<u32>", 1), "int32", "use []uint32")
	fails(t, bindResident[int32](t, dev, "u32", 1), "int32", "use uint32")
}

func TestNewBufferErrors(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Driver: "cpu", Portable: true})
	second := func(_ pipeline.AnyBuffer, err error) error { return err }
	fails(t, second(pipeline.NewBuffer(dev, []float64{1})), "float64")
	fails(t, second(pipeline.NewBuffer(dev, []struct{ Name string }{{}})), "holds a string")
	fails(t, second(pipeline.NewEmptyBuffer[struct{}](dev, 1)), "holds nothing")
	fails(t, second(pipeline.NewEmptyBuffer[uint32](dev, -1)), "out of range")
	fails(t, second(pipeline.NewEmptyBuffer[uint32](dev, 1<<27)), "536870912", "268435456")
	fails(t, second(pipeline.NewEmptyBuffer[uint32](nil, 1)), "device is nil")
}
