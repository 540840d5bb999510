package pipeline

import (
	"context"
	"fmt"
	"math"
	goreflect "reflect"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// A Buffer is a slice that stays on the device between runs. It can be bound to
// a uniform or storage variable, and serve a draw as vertices or indices. With
// one element, it can be bound to a variable that is no array.
//
// It holds Go's own layout, so nothing is ever repacked. Binding it checks that
// this is WGSL's layout too, and if it is not, the error names the padding to add.
type Buffer[T any] struct {
	raw    *runtime.Buffer
	length int
	stride uint64
}

// AnyBuffer is a [*Buffer] of any element type.
type AnyBuffer interface {
	Len() int
	Raw() *runtime.Buffer
	element() goreflect.Type
}

// NewBuffer makes a buffer that holds a copy of data. T is made of numbers of at
// most 32 bits, in any arrays and structs.
func NewBuffer[T any](d *runtime.Device, data []T) (*Buffer[T], error) {
	return newBuffer(d, len(data), data)
}

// NewEmptyBuffer makes a buffer of n elements that are all zero.
func NewEmptyBuffer[T any](d *runtime.Device, n int) (*Buffer[T], error) {
	return newBuffer[T](d, n, nil)
}

func newBuffer[T any](d *runtime.Device, n int, data []T) (*Buffer[T], error) {
	if d == nil {
		return nil, errNoDevice
	}
	t := goreflect.TypeFor[T]()
	label := fmt.Sprintf("[%d]%s", n, t)
	if err := memory.Plain(t); err != nil {
		return nil, fmt.Errorf("creating buffer %q: %w", label, err)
	}
	b := &Buffer[T]{length: n, stride: uint64(t.Size())}
	if n < 0 || uint64(n) > math.MaxInt64/b.stride {
		return nil, fmt.Errorf("creating buffer %q: the length is out of range", label)
	}
	var err error
	b.raw, err = d.CreateBuffer(runtime.BufferDescriptor{
		Label: label, Size: ir.RoundUp(uint64(n)*b.stride, 4), Contents: memory.Bytes(data),
		Usage: valueUsage | gpu.BufferVertex | gpu.BufferIndex | gpu.BufferIndirect,
	})
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (*Buffer[T]) element() goreflect.Type { return goreflect.TypeFor[T]() }

// Len returns the number of elements.
func (b *Buffer[T]) Len() int {
	if b == nil {
		return 0
	}
	return b.length
}

// Raw returns the buffer as package runtime knows it. It has every usage but
// those for mapping and queries.
func (b *Buffer[T]) Raw() *runtime.Buffer {
	if b == nil {
		return nil
	}
	return b.raw
}

// Destroy frees the buffer once the work already submitted is done with it.
// Without that, it is freed some time after it is forgotten.
func (b *Buffer[T]) Destroy() { b.Raw().Destroy() }

// Read waits for all submitted work, and returns a copy of the elements.
func (b *Buffer[T]) Read(ctx context.Context) ([]T, error) {
	data := make([]T, b.Len())
	if err := b.ReadAt(ctx, data, 0); err != nil {
		return nil, err
	}
	return data, nil
}

// ReadAt waits for all submitted work, and fills into with the elements from
// index first on.
func (b *Buffer[T]) ReadAt(ctx context.Context, into []T, first int) error {
	if err := b.checkRange(first, len(into)); err != nil {
		return err
	}
	return b.raw.Read(ctx, uint64(first)*b.stride, memory.Bytes(into))
}

// WriteAt sets the elements from index first on, after all submitted work and
// before any that is submitted later. It does not wait.
//
// Devices write whole words. So where elements are smaller than that, the range
// begins at a multiple of 4 bytes, and ends at one or with the buffer.
func (b *Buffer[T]) WriteAt(data []T, first int) error {
	if err := b.checkRange(first, len(data)); err != nil {
		return err
	}
	bytes := memory.Bytes(data)
	if n := len(bytes); first+len(data) == b.length && n%4 != 0 {
		bytes = append(bytes[:n:n], make([]byte, 4-n%4)...)
	}
	return b.raw.Write(uint64(first)*b.stride, bytes)
}

func (b *Buffer[T]) checkRange(first, n int) error {
	if b.Raw() == nil {
		return errNoBuffer
	}
	if first < 0 || first > b.length || n > b.length-first {
		return fmt.Errorf("%d elements from index %d do not fit in a buffer of %d", n, first, b.length)
	}
	return nil
}
