package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/glint/glint/gpu"
)

// A vertexSlot is what a pipeline reads from one vertex buffer.
type vertexSlot struct {
	index      uint32
	stride     uint64
	lastStride uint64 // the bytes of an element that its attributes reach
	step       gpu.VertexStepMode
}

// elements returns how many vertices or instances a buffer range can serve.
func (s *vertexSlot) elements(size uint64) uint64 {
	switch {
	case size < s.lastStride:
		return 0
	case s.stride == 0:
		return math.MaxUint64
	}
	return (size-s.lastStride)/s.stride + 1
}

// vertexBuffers applies WebGPU's "validating GPUVertexState".
func (b *renderBuilder) vertexBuffers() error {
	limits := &b.dev.limits
	if err := checkLimit("the number of vertex buffers", uint64(len(b.desc.Buffers)), "MaxVertexBuffers", limits.MaxVertexBuffers); err != nil {
		return err
	}
	formats := map[uint32]gpu.VertexFormat{} // by location, so the limit on locations also bounds their number
	for i, layout := range b.desc.Buffers {
		slot := vertexSlot{index: uint32(i), stride: layout.ArrayStride, step: layout.StepMode}
		err := cmp.Or(
			checkLimit("ArrayStride", layout.ArrayStride, "MaxVertexBufferArrayStride", limits.MaxVertexBufferArrayStride),
			checkMultiple("ArrayStride", layout.ArrayStride, 4),
			checkEnum("StepMode", layout.StepMode, gpu.StepInstance))
		if err != nil {
			return fmt.Errorf("vertex buffer %d: %w", i, err)
		}
		for _, a := range layout.Attributes {
			err := checkAttribute(a, layout.ArrayStride, limits)
			if _, taken := formats[a.ShaderLocation]; taken {
				err = errors.New("another attribute has the same location")
			}
			if err != nil {
				return fmt.Errorf("vertex buffer %d: the attribute at location %d: %w", i, a.ShaderLocation, err)
			}
			formats[a.ShaderLocation] = a.Format
			slot.lastStride = max(slot.lastStride, a.Offset+uint64(a.Format.Info().Size))
		}
		if len(layout.Attributes) > 0 {
			b.made.slots = append(b.made.slots, slot)
			b.raw.Buffers = b.desc.Buffers[:i+1] // up to the last that is used
		}
	}
	for _, in := range located(b.vertex.Inputs) {
		format, ok := formats[in.Location]
		if !ok {
			return fmt.Errorf("'%s' reads %s, which no vertex buffer has", b.vertex.Name, describeVariable(&in))
		}
		if !suits(&in, format.Info().Kind) {
			return fmt.Errorf("'%s' reads %s, but its attribute has the format %s", b.vertex.Name, describeVariable(&in), format)
		}
	}
	return nil
}

func checkAttribute(a gpu.VertexAttribute, stride uint64, limits *gpu.Limits) error {
	size := uint64(a.Format.Info().Size)
	// With a stride of zero all vertices share one element, which may be as large as any.
	room := cmp.Or(stride, uint64(limits.MaxVertexBufferArrayStride))
	switch {
	case size == 0:
		return fmt.Errorf("the format is %s", a.Format)
	case a.ShaderLocation >= limits.MaxVertexAttributes:
		return fmt.Errorf("a location must be below MaxVertexAttributes, %d: %w", limits.MaxVertexAttributes, ErrUnsupported)
	case !fits(a.Offset, size, room):
		return fmt.Errorf("a %s at offset %d does not fit in an element of %d bytes", a.Format, a.Offset, room)
	}
	return checkMultiple("offset", a.Offset, min(size, 4))
}
