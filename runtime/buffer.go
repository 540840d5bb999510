package runtime

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// WholeSize as the size of a buffer range stands for the rest of the buffer.
const WholeSize = ^uint64(0)

// BufferDescriptor describes a buffer.
type BufferDescriptor struct {
	Label string
	Size  uint64 // in bytes; zero stands for len(Contents)
	Usage gpu.BufferUsage
	// Contents are the first bytes of the buffer, whatever its usage. The rest are zero.
	Contents []byte
}

// A Buffer is a block of device memory.
type Buffer struct {
	*object
	size  uint64
	usage gpu.BufferUsage
}

// CreateBuffer makes a buffer.
func (d *Device) CreateBuffer(desc BufferDescriptor) (*Buffer, error) {
	return build(d, name{"buffer", desc.Label}, func(n name) (*Buffer, error) { return d.newBuffer(n, desc) })
}

func (d *Device) newBuffer(n name, desc BufferDescriptor) (*Buffer, error) {
	size, usage := cmp.Or(desc.Size, uint64(len(desc.Contents))), desc.Usage
	switch {
	case usage == 0:
		return nil, errors.New("it has no usage")
	case usage >= gpu.BufferQueryResolve<<1:
		return nil, fmt.Errorf("usage %s has unknown bits", usage)
	case usage&gpu.BufferMapRead != 0 && usage&^(gpu.BufferMapRead|gpu.BufferCopyDst) != 0:
		return nil, fmt.Errorf("usage is %s, but MAP_READ goes only with COPY_DST", usage)
	case usage&gpu.BufferMapWrite != 0 && usage&^(gpu.BufferMapWrite|gpu.BufferCopySrc) != 0:
		return nil, fmt.Errorf("usage is %s, but MAP_WRITE goes only with COPY_SRC", usage)
	case uint64(len(desc.Contents)) > size:
		return nil, fmt.Errorf("%d bytes of contents do not fit in size %d", len(desc.Contents), size)
	}
	if err := checkLimit("the size", size, "MaxBufferSize", d.limits.MaxBufferSize); err != nil {
		return nil, err
	}
	raw := driver.BufferDescriptor{
		Label: n.label, Size: max(roundUp(size, 4), 4), Contents: desc.Contents,
		Usage: usage | gpu.BufferCopySrc | gpu.BufferCopyDst,
	}
	if usage&(gpu.BufferQueryResolve|gpu.BufferIndirect) != 0 {
		raw.Usage |= gpu.BufferStorage // for scaleTimestamps and dispatchGuarded
	}
	o, err := d.create(n, raw.Size, func() (driver.Object, error) { return d.raw.CreateBuffer(&raw) })
	return &Buffer{o, size, usage}, err
}

func (b *Buffer) ref() *object {
	if b == nil {
		return nil
	}
	return b.object
}

// Size returns the size in bytes.
func (b *Buffer) Size() uint64 { return b.size }

// Usage returns what the buffer may be used for.
func (b *Buffer) Usage() gpu.BufferUsage { return b.usage }

// Destroy frees the buffer once the work already submitted is done with it. Any
// later use is an error.
func (b *Buffer) Destroy() { b.ref().destroy() }

// Write copies data into the buffer, after all submitted work and before any that
// is submitted later. It does not wait, and does not keep data.
//
// The buffer needs the usage BufferCopyDst. The offset is a multiple of 4, and so
// is the length unless the data reaches the end of the buffer.
func (b *Buffer) Write(offset uint64, data []byte) error {
	return b.ref().do("Write", func() error {
		size := uint64(len(data))
		if err := cmp.Or(b.checkAvailable(), b.checkUsage(gpu.BufferCopyDst), b.checkWords(offset, size)); err != nil {
			return err
		}
		whole := size &^ 3
		if err := b.write(offset, data[:whole]); err != nil || whole == size {
			return err
		}
		last := make([]byte, 4)
		copy(last, data[whole:])
		return b.write(offset+whole, last)
	})
}

func (b *Buffer) write(offset uint64, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	d := b.dev
	if err := d.addPending(uint64(len(data))); err != nil {
		return err
	}
	return d.retry(func() error { return d.raw.WriteBuffer(b.raw, offset, data) })
}

// Read waits for all submitted work, and then fills into with the bytes from offset
// on. The buffer needs the usage BufferCopySrc or BufferMapRead. Work that another
// goroutine submits meanwhile may or may not show.
func (b *Buffer) Read(ctx context.Context, offset uint64, into []byte) error {
	return b.ref().do("Read", func() error { return b.dev.read(ctx, nil, []BufferRead{{b, offset, into}}) })
}

// MapRead waits for all submitted work, and lends a range of the buffer to use,
// which must not change it or keep it. Meanwhile no work can use the buffer.
//
// The buffer needs the usage BufferMapRead. The offset is a multiple of 8. The size
// is a multiple of 4, unless it reaches the end of the buffer, as [WholeSize] does.
func (b *Buffer) MapRead(ctx context.Context, offset, size uint64, use func(memory []byte)) error {
	return b.ref().do("MapRead", func() error { return b.mapRange(ctx, gpu.BufferMapRead, offset, size, use) })
}

// MapWrite is like [Buffer.MapRead], but use may change the memory, and the buffer
// needs the usage BufferMapWrite.
func (b *Buffer) MapWrite(ctx context.Context, offset, size uint64, use func(memory []byte)) error {
	return b.ref().do("MapWrite", func() error { return b.mapRange(ctx, gpu.BufferMapWrite, offset, size, use) })
}

func (b *Buffer) mapRange(ctx context.Context, mode gpu.BufferUsage, offset, size uint64, use func([]byte)) error {
	size = b.rest(offset, size)
	err := cmp.Or(b.checkAvailable(), b.checkUsage(mode), checkMultiple("offset", offset, 8), b.checkWords(offset, size))
	if err != nil {
		return err
	}
	if use == nil {
		return errors.New("the callback is nil")
	}
	var writeBack func([]byte) error
	if mode == gpu.BufferMapWrite && size > 0 {
		writeBack = func(memory []byte) error { return b.write(offset, memory) }
	}
	b.mapped = true
	defer func() { b.mapped = false }()
	lent := span{b.object, offset, size}
	if size == 0 { // which the callback still gets to see
		lent = span{b.object, 0, 1}
	}
	return b.dev.borrow(ctx, nil, []span{lent}, func(_ int, memory []byte) { use(memory[:size:size]) }, writeBack)
}

// rest resolves WholeSize.
func (b *Buffer) rest(offset, size uint64) uint64 {
	if size == WholeSize {
		return b.size - min(offset, b.size)
	}
	return size
}

func (b *Buffer) checkUsage(want gpu.BufferUsage) error {
	if b.usage&want == 0 {
		return fmt.Errorf("%s needs the usage %s, but has %s", b.name, want, b.usage)
	}
	return nil
}

func (b *Buffer) checkRange(offset, size uint64) error {
	if !fits(offset, size, b.size) {
		return fmt.Errorf("%d bytes at offset %d do not fit in %s of %d bytes", size, offset, b.name, b.size)
	}
	return nil
}

// checkWords checks a range that the host writes or maps.
func (b *Buffer) checkWords(offset, size uint64) error {
	if err := cmp.Or(b.checkRange(offset, size), checkMultiple("offset", offset, 4)); err != nil || offset+size == b.size {
		return err
	}
	return checkMultiple("size", size, 4)
}
