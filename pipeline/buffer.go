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
//
// As with Go's slices, several Buffers may share memory: see [Buffer.Slice], [As]
// and [Arena]. A Buffer may be larger than one binding, and is then bound in slices.
type Buffer[T any] struct{ r region }

// AnyBuffer is a [*Buffer] of any element type.
type AnyBuffer interface {
	Len() int
	Raw() *runtime.Buffer
	region() *region
}

const bufferUsage = valueUsage | gpu.BufferVertex | gpu.BufferIndex | gpu.BufferIndirect

// NewBuffer makes a buffer that holds a copy of data. T is made of integers and
// floats, in any arrays and structs.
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
	r, err := regionFor(goreflect.TypeFor[T](), n)
	if err != nil {
		return nil, err
	}
	r.owner = true
	r.raw, err = d.CreateBuffer(runtime.BufferDescriptor{Label: r.goType(), Size: r.words(), Usage: bufferUsage, Contents: memory.Bytes(data)})
	if err != nil {
		return nil, err
	}
	return &Buffer[T]{r}, nil
}

// regionFor checks that a buffer can have n elements of a type. The region has no memory yet.
func regionFor(element goreflect.Type, n int) (region, error) {
	r := region{element: element, length: n, stride: uint64(element.Size()), padded: true}
	if err := memory.Plain(element); err != nil {
		return region{}, fmt.Errorf("creating buffer %q: %w", r.goType(), err)
	}
	if n < 0 || uint64(n) > math.MaxInt64/r.stride {
		return region{}, fmt.Errorf("creating buffer %q: the length is out of range", r.goType())
	}
	return r, nil
}

func (b *Buffer[T]) region() *region {
	if b == nil {
		return &noRegion
	}
	return &b.r
}

// Len returns the number of elements.
func (b *Buffer[T]) Len() int { return b.region().length }

// Device returns the device that holds the buffer.
func (b *Buffer[T]) Device() *runtime.Device {
	if b.Raw() == nil {
		return nil
	}
	return b.r.raw.Device()
}

// Raw returns the memory as package runtime knows it: all of it, even if b is only a
// part. It has every usage but those for mapping and queries. Two Buffers can
// share elements only if they have the same Raw.
func (b *Buffer[T]) Raw() *runtime.Buffer { return b.region().raw }

// Offset returns where the first element lies in [Buffer.Raw], in bytes.
func (b *Buffer[T]) Offset() uint64 { return b.region().offset }

// SetLabel names the buffer in errors, and the slices that are made of it from now
// on. It must not be called while another goroutine uses b.
func (b *Buffer[T]) SetLabel(label string) { b.r.label = label }

// Err returns the error that any use of the buffer would give because of how it was
// made: it is nil, or a slice with a bad range.
func (b *Buffer[T]) Err() error { return b.region().check() }

// Destroy frees the buffer, and so its slices, once the work already submitted is done
// with it. Without that, it is freed some time after it is forgotten. Destroy does
// nothing to a Buffer that only borrows its memory, from another or from an [Arena].
func (b *Buffer[T]) Destroy() {
	if r := b.region(); r.owner {
		r.raw.Destroy()
	}
}

// Slice returns the elements from i up to j, which share memory with b. The range is
// as in Go, within Len. A bad one is the error of the slice's first use.
//
// A slice binds to a runtime-sized array at any element, and the shader sees nothing
// outside it. For any other variable it must begin at a multiple of 256 bytes.
func (b *Buffer[T]) Slice(i, j int) *Buffer[T] { return &Buffer[T]{b.region().slice(i, j)} }

// As returns the same memory as elements of type U. The size must be a whole number of them.
func As[U, T any](b *Buffer[T]) (*Buffer[U], error) {
	r, err := b.region().as(goreflect.TypeFor[U]())
	if err != nil {
		return nil, err
	}
	return &Buffer[U]{r}, nil
}

// Read waits for the work that has been submitted for the buffer, and returns a copy
// of the elements.
func (b *Buffer[T]) Read(ctx context.Context) ([]T, error) {
	data := make([]T, b.Len())
	if err := b.ReadAt(ctx, data, 0); err != nil {
		return nil, err
	}
	return data, nil
}

// ReadAt is like [Buffer.Read], but fills into with the elements from index first on.
func (b *Buffer[T]) ReadAt(ctx context.Context, into []T, first int) error {
	r := b.region()
	if err := r.checkRange(first, len(into)); err != nil {
		return err
	}
	return r.blame(r.raw.Read(ctx, r.offsetOf(first), memory.Bytes(into)))
}

// WriteAt sets the elements from index first on, after all submitted work and
// before any that is submitted later, even if that is already recorded. It does not wait.
//
// Devices write whole words. So where elements are smaller than that, the range
// begins at a multiple of 4 bytes, and ends at one or with the whole buffer.
func (b *Buffer[T]) WriteAt(data []T, first int) error {
	r := b.region()
	if err := r.checkRange(first, len(data)); err != nil {
		return err
	}
	part := r.slice(first, first+len(data))
	return part.write(memory.Bytes(data))
}

// Set gives the buffer the length and the elements of data, as for vertices that change
// with each frame. It takes effect as [Buffer.WriteAt] does.
//
// Like append, it keeps the memory while that is large enough, and otherwise moves
// to more, leaving the old to the slices and recorded commands that have it. It must
// not be called while another goroutine uses b, or on a Buffer that borrows its memory.
func (b *Buffer[T]) Set(data []T) error {
	r := b.region()
	if err := r.check(); err != nil {
		return err
	}
	if !r.owner {
		return fmt.Errorf("%s borrows its memory, so Set cannot change its length: use WriteAt", r)
	}
	next := *r
	next.length = len(data)
	if have := r.raw.Size(); next.words() > have && !r.raw.Destroyed() {
		d := r.raw.Device()
		size := max(next.words(), min(2*have, d.Limits().MaxBufferSize&^3))
		var err error
		next.raw, err = d.CreateBuffer(runtime.BufferDescriptor{Label: "[]" + r.element.String(), Size: size, Usage: bufferUsage})
		if err != nil {
			return r.blame(err)
		}
	}
	if err := next.write(memory.Bytes(data)); err != nil {
		return err
	}
	*r = next
	return nil
}

// wordSize is the unit in which devices write, copy and bind memory.
const wordSize = 4

func wholeWords(size uint64) uint64 { return ir.RoundUp(size, wordSize) }
