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

func TestNewBufferErrors(t *testing.T) {
	dev := golden.Open(t, runtime.Options{Driver: "cpu", Portable: true})
	second := func(_ pipeline.AnyBuffer, err error) error { return err }
	fails(t, second(pipeline.NewBuffer(dev, []complex64{1})), "complex64")
	fails(t, second(pipeline.NewBuffer(dev, []struct{ Name string }{{}})), "holds a string")
	fails(t, second(pipeline.NewEmptyBuffer[struct{}](dev, 1)), "holds nothing")
	fails(t, second(pipeline.NewEmptyBuffer[uint32](dev, -1)), "out of range")
	fails(t, second(pipeline.NewEmptyBuffer[uint32](dev, 1<<27)), "536870912", "268435456")
	fails(t, second(pipeline.NewEmptyBuffer[uint32](nil, 1)), "device is nil")
}
