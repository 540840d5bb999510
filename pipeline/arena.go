package pipeline

import (
	"errors"
	goreflect "reflect"
	"sync"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/runtime"
)

// An Arena packs many arrays, such as a model's weights or a scene's meshes, into a
// few large blocks of device memory. Its arrays are freed together.
//
// WebGPU lets no dispatch or render pass use one block both read-only and read_write.
// So keep what shaders write in another arena than what they only read.
type Arena struct {
	dev   *runtime.Device
	label string

	mu        sync.Mutex
	blocks    []block
	total     uint64 // the size of all blocks
	destroyed bool
}

// A block is a buffer whose first bytes have been given out.
type block struct {
	raw  *runtime.Buffer
	used uint64
}

// Each new block is as large as all before it, within these bounds, or as its first array.
const (
	minBlockSize = 1 << 20
	maxBlockSize = 256 << 20
)

// NewArena returns an empty arena. The label names its arrays in errors, and may be empty.
func NewArena(d *runtime.Device, label string) *Arena { return &Arena{dev: d, label: label} }

// NewBufferIn is [NewBuffer] with memory from an arena.
func NewBufferIn[T any](a *Arena, data []T) (*Buffer[T], error) {
	b, err := NewEmptyBufferIn[T](a, len(data))
	if err != nil {
		return nil, err
	}
	if err := b.r.write(memory.Bytes(data)); err != nil {
		return nil, err
	}
	return b, nil
}

// NewEmptyBufferIn is [NewEmptyBuffer] with memory from an arena.
func NewEmptyBufferIn[T any](a *Arena, n int) (*Buffer[T], error) {
	if a == nil || a.dev == nil {
		return nil, errors.New("the arena is nil, or has no device")
	}
	r, err := regionFor(goreflect.TypeFor[T](), n)
	if err != nil {
		return nil, err
	}
	r.label = a.label
	r.raw, r.offset, err = a.reserve(r.size())
	if err != nil {
		return nil, err
	}
	return &Buffer[T]{r}, nil
}

// reserve finds room for an array, at a place where any binding can begin.
func (a *Arena) reserve(size uint64) (raw *runtime.Buffer, offset uint64, err error) {
	size = ir.RoundUp(size, bindingAlignment)
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.destroyed {
		return nil, 0, errors.New("the arena is destroyed")
	}
	for i := range a.blocks {
		if b := &a.blocks[i]; size <= b.raw.Size()-b.used {
			b.used += size
			return b.raw, b.used - size, nil
		}
	}
	usual := min(max(a.total, minBlockSize), maxBlockSize, a.dev.Limits().MaxBufferSize)
	raw, err = a.dev.CreateBuffer(runtime.BufferDescriptor{Label: a.label, Size: max(size, usual), Usage: bufferUsage})
	if err != nil {
		return nil, 0, err
	}
	a.blocks = append(a.blocks, block{raw, size})
	a.total += raw.Size()
	return raw, 0, nil
}

// Destroy frees all of the arena's arrays once the work already submitted is done with
// them. Without that, a block is freed some time after the arena and its arrays are forgotten.
func (a *Arena) Destroy() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, b := range a.blocks {
		b.raw.Destroy()
	}
	a.blocks = nil
	a.destroyed = true
}
