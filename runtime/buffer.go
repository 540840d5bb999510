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

// A span is a range of a buffer.
type span struct {
	buffer       *object
	offset, size uint64
}

// CreateBuffer makes a buffer.
func (d *Device) CreateBuffer(desc BufferDescriptor) (*Buffer, error) {
	return build(d, name{"buffer", desc.Label}, func(n name) (*Buffer, error) { return d.newBuffer(n, desc) })
}

func (d *Device) newBuffer(n name, desc BufferDescriptor) (*Buffer, error) {
	size := cmp.Or(desc.Size, uint64(len(desc.Contents)))
	usage := desc.Usage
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
	return b.ref().doWithRoom("Write", func() error {
		if err := b.checkWrite(offset, data); err != nil {
			return err
		}
		return b.write(offset, data)
	})
}

func (b *Buffer) checkWrite(offset uint64, data []byte) error {
	return cmp.Or(b.checkAvailable(), b.checkUsage(gpu.BufferCopyDst), b.checkWords(offset, uint64(len(data))))
}

// write does a Write that has been checked. The caller holds dev.mu.
func (b *Buffer) write(offset uint64, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	d := b.dev
	if err := d.keepReads(b.object); err != nil {
		return err
	}
	if err := d.holdBack(uint64(len(data))); err != nil {
		return err
	}
	d.unsubmitted.written += uint64(len(data))

	// A driver takes whole words, and its buffer has room for the last one.
	whole := len(data) &^ 3
	if whole > 0 {
		if err := d.raw.WriteBuffer(b.raw, offset, data[:whole]); err != nil {
			return d.note(err)
		}
	}
	if whole == len(data) {
		return nil
	}
	last := make([]byte, 4)
	copy(last, data[whole:])
	return d.note(d.raw.WriteBuffer(b.raw, offset+uint64(whole), last))
}

// Read fills into with the bytes from offset on, as the work submitted so far leaves
// them. The buffer needs the usage BufferCopySrc or BufferMapRead.
//
// Where the host can reach the buffer's memory, or the device has a transfer queue, it
// waits only for the work that uses this buffer. On the cpu driver, if ctx ends, it may stop
// that work as [Device.Wait] does.
func (b *Buffer) Read(ctx context.Context, offset uint64, into []byte) error {
	return b.ref().do("Read", func() error {
		return b.dev.readNow(ctx, func(s *Submission) error { return s.readBuffer(BufferRead{b, offset, into}) })
	})
}

// StartRead is [Buffer.Read] without the wait. [Submission.Wait] fills into.
func (b *Buffer) StartRead(offset uint64, into []byte) (*Submission, error) {
	return b.ref().startRead(func(s *Submission) error { return s.readBuffer(BufferRead{b, offset, into}) })
}

// readBuffer checks and starts a read, and adds its result to s.
func (s *Submission) readBuffer(r BufferRead) error {
	if err := s.dev.checkRead(r); err != nil || len(r.Into) == 0 {
		return err
	}
	reads := []driver.Read{r.Buffer.wordsOf(r.Offset, uint64(len(r.Into)))}
	if err := s.dev.submit(nil, reads); err != nil {
		return err
	}
	s.expect(r, reads[0])
	s.follow(r.Buffer.object)
	return nil
}

// MapRead waits as [Buffer.Read] does, and lends a range of the buffer to use,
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
	if err := checkContext(ctx); err != nil {
		return err
	}
	d := b.dev
	b.mapped = true
	b.pins++ // It may be destroyed meanwhile, and is still written back.
	s := &Submission{dev: d}
	defer func() {
		s.release()
		b.mapped = false
		b.unpin()
	}()

	if err := d.withRoom(ctx, func() error { return s.readMapped(b, offset, size) }); err != nil {
		return err
	}
	sources, err := s.await(ctx)
	if err != nil {
		return err
	}
	memory, err := d.lend(sources[0], func(memory []byte) { use(memory[:size:size]) })
	if err != nil || mode != gpu.BufferMapWrite || size == 0 {
		return d.note(err)
	}
	if d.err != nil {
		return d.err
	}
	return d.withRoom(ctx, func() error { return b.write(offset, memory) })
}

// readMapped starts the read that a mapping lends, and adds its result to s.
func (s *Submission) readMapped(b *Buffer, offset, size uint64) error {
	d := s.dev
	if err := d.keepReads(b.object); err != nil { // since the callback may change the memory
		return err
	}
	reads := []driver.Read{b.wordsOf(offset, size)}
	if size == 0 { // which the callback still gets to see
		reads[0] = b.wordsOf(0, 1)
	}
	if err := d.submit(nil, reads); err != nil {
		return err
	}
	s.results = append(s.results, result{readback: d.newReadback(b.object, reads[0])})
	s.follow(b.object)
	return nil
}

// lend shows a readback to use, with d.mu dropped. That may call the device, close it, or
// panic, so Close does not wait for it, and leaves the freeing to the last who is lent memory.
func (d *Device) lend(r driver.Readback, use func([]byte)) ([]byte, error) {
	d.lent++
	d.mu.Unlock()
	defer func() {
		d.mu.Lock()
		d.lent--
		_ = d.freeIfUnused() // Close has returned, so there is nobody to tell.
	}()
	memory, err := r.Bytes()
	if err == nil {
		use(memory)
	}
	return memory, err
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
	if err := cmp.Or(b.checkRange(offset, size), checkMultiple("offset", offset, 4)); err != nil {
		return err
	}
	if offset+size == b.size { // The buffer may end within a word.
		return nil
	}
	return checkMultiple("size", size, 4)
}
