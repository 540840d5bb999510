//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"github.com/glint/glint/gpu"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

type buffer struct {
	*object[native.Buffer]
	size      uint64
	mappable  bool // the host can read its memory
	padded    bool // see zeroPadding
	destroyed bool

	// defined is the length of the start of the buffer that has been written or zeroed.
	// It is the whole size from the first Submit on.
	defined uint64
	lastUse atomicSerial // the last submission that uses it, which may be the next
}

func (b *buffer) Destroy() {
	b.destroyed = true
	b.object.Destroy()
}

// uniformSize rounds up the size of uniform buffers and their bindings, as the
// shader's translation may do to the variable.
func uniformSize(size uint64) uint64 { return (size + 15) &^ 15 }

func (d *device) CreateBuffer(desc *driver.BufferDescriptor) (driver.Buffer, error) {
	if d.faults.OutOfMemory() {
		return nil, driver.ErrOutOfMemory
	}
	b := &buffer{size: desc.Size, mappable: d.adapter.shouldMap(desc.Usage)}
	if desc.Usage&gpu.BufferUniform != 0 {
		b.size = uniformSize(b.size)
	}
	usage := native.BufferUsage(desc.Usage &^ (gpu.BufferMapRead | gpu.BufferMapWrite))
	if b.mappable {
		usage |= native.BufferUsageMapRead
	}
	size := b.size
	b.padded = desc.Usage&gpu.BufferVertex != 0 && platformAPI().backend == native.InstanceBackendVulkan && size < d.adapter.info.Limits.MaxBufferSize
	if b.padded {
		size++
	}
	var err error
	b.object, err = create(d, func() native.Buffer {
		return d.handle.CreateBuffer(&native.BufferDescriptor{Label: native.StringOf(desc.Label), Usage: usage, Size: size})
	})
	if err != nil {
		return nil, err
	}
	if err := d.writeContents(b, desc.Contents); err != nil {
		b.Destroy()
		return nil, err
	}
	d.newBuffers = append(d.newBuffers, b)
	b.lastUse.store(d.queue.next())
	return b, nil
}

// writeContents pads the contents with zeros to a whole word.
func (d *device) writeContents(b *buffer, contents []byte) error {
	whole := len(contents) &^ 3
	if whole > 0 {
		if err := d.WriteBuffer(b, 0, contents[:whole]); err != nil {
			return err
		}
	}
	if whole == len(contents) {
		return nil
	}
	last := make([]byte, 4)
	copy(last, contents[whole:])
	return d.WriteBuffer(b, uint64(whole), last)
}

// An upload is a write that the next submission makes, from a staging buffer of its own.
type upload struct {
	staging      native.Buffer
	dst          *buffer
	offset, size uint64
}

func (d *device) WriteBuffer(dst driver.Buffer, offset uint64, data []byte) error {
	b := dst.(*buffer)
	// A write through wgpu's queue comes before all that the next submission does. So it
	// must not overtake an upload, nor land in the part that is still to be zeroed.
	leavesNoGap := offset <= b.defined
	err := d.try(func(a *attempt) {
		written := leavesNoGap && len(d.uploads) == 0 && d.queue.tryWrite(b.handle, offset, data)
		if !written {
			d.addUpload(a, b, offset, data)
		}
	})
	if err != nil {
		return err
	}
	if leavesNoGap {
		b.defined = max(b.defined, offset+uint64(len(data)))
	}
	b.lastUse.store(d.queue.next())
	return nil
}

func (d *device) addUpload(a *attempt, dst *buffer, offset uint64, data []byte) {
	size := uint64(len(data))
	staging := d.handle.CreateBuffer(&native.BufferDescriptor{
		Usage: native.BufferUsageMapWrite | native.BufferUsageCopySrc, Size: size, MappedAtCreation: native.BoolOf(true),
	})
	if a.err() != nil {
		staging.Release()
		return
	}
	copy(staging.GetMappedRange(0, size), data)
	staging.Unmap()
	d.uploads = append(d.uploads, upload{staging, dst, offset, size})
}

func (e *encoder) copyUploads() {
	for _, u := range e.device.uploads {
		if !u.dst.destroyed {
			e.handle.CopyBufferToBuffer(u.staging, 0, e.use(u.dst), u.offset, u.size)
		}
	}
}

func (d *device) releaseUploads() {
	for _, u := range d.uploads {
		u.staging.Release()
	}
	d.uploads = nil
}
