package replay

import (
	"context"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

func (m *machine) createBuffer(d *runtime.Device) error {
	desc := arg[struct {
		Size             uint64
		Usage            gpu.BufferUsage
		MappedAtCreation bool
	}](m, 0)
	b, err := d.CreateBuffer(runtime.BufferDescriptor{Size: desc.Size, Usage: desc.Usage})
	err = keep(m, b, err)
	m.objects[m.call.ID].mappedAtCreation = desc.MappedAtCreation && err == nil
	return err
}

func (m *machine) bufferArg(i int) *runtime.Buffer { return handleArg[runtime.Buffer](m, i) }

func (m *machine) buffer(b *runtime.Buffer) error {
	o := m.self
	switch m.call.Op {
	case "mapAsync":
		return m.mapAsync(b)
	case "unmap":
		written := arg[[]byte](m, 0)
		if o.mappedAtCreation {
			o.mappedAtCreation = false
			return o.fill(b, written)
		}
		if o.mapping != nil {
			copy(o.mapping.memory, written)
		}
		return o.unmap()
	case "destroy":
		o.mappedAtCreation = false
		b.Destroy()
		_ = o.unmap() // Nothing can be written back to a destroyed buffer.
		return nil
	}
	return m.unknownMethod()
}

// fill gives a buffer what was written to it while it was mapped at creation. glint
// takes such contents in the descriptor, so the buffer is made again, unless another
// object refers to it by now.
func (o *object) fill(b *runtime.Buffer, contents []byte) error {
	if len(contents) == 0 {
		return nil
	}
	if o.named {
		return b.Write(0, contents)
	}
	filled, err := b.Device().CreateBuffer(runtime.BufferDescriptor{Size: b.Size(), Usage: b.Usage(), Contents: contents})
	if err != nil {
		return err
	}
	b.Destroy()
	o.handle = filled
	return nil
}

// A mapping keeps a goroutine inside the callback of MapRead or MapWrite, so that
// glint sees the buffer as mapped while later calls are made.
type mapping struct {
	memory  []byte
	release chan struct{} // closed to let the callback return
	result  chan error
}

// mapModeWrite is GPUMapMode.WRITE.
const mapModeWrite = 2

func (m *machine) mapAsync(b *runtime.Buffer) error {
	lend := b.MapRead
	if m.u32(0) == mapModeWrite {
		lend = b.MapWrite
	}
	p := &mapping{release: make(chan struct{}), result: make(chan error, 1)}
	lent := make(chan []byte)
	go func(ctx context.Context, offset, size uint64) {
		p.result <- lend(ctx, offset, size, func(memory []byte) {
			lent <- memory
			<-p.release
		})
	}(m.ctx, m.u64(1), m.size(2))

	select {
	case p.memory = <-lent:
		m.self.mapping = p
		return nil
	case err := <-p.result:
		return err
	}
}

// unmap ends the object's mapping, if it has one.
func (o *object) unmap() error {
	p := o.mapping
	if p == nil {
		return nil
	}
	o.mapping = nil
	close(p.release)
	return <-p.result
}
