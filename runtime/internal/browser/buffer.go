//go:build js && !glint_cpu

package browser

import (
	"context"
	"fmt"
	"syscall/js"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

func (d *device) CreateBuffer(desc *driver.BufferDescriptor) (driver.Buffer, error) {
	// Mapping is built on reads and writes, so the browser maps only staging buffers.
	usage := desc.Usage &^ (gpu.BufferMapRead | gpu.BufferMapWrite)
	b, err := d.plain("createBuffer", dict{"label": desc.Label, "size": desc.Size, "usage": uint32(usage)})
	if err != nil {
		return nil, err
	}
	whole := len(desc.Contents) &^ 3
	err = d.WriteBuffer(b, 0, desc.Contents[:whole])
	if err == nil && whole < len(desc.Contents) {
		var last [4]byte
		copy(last[:], desc.Contents[whole:])
		err = d.WriteBuffer(b, uint64(whole), last[:])
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (d *device) CreateQuerySet(kind gpu.QueryType, count uint32) (driver.QuerySet, error) {
	return d.plain("createQuerySet", dict{"type": kind.String(), "count": count})
}

// A readback is a staging buffer, which is mapped by the time that its serial is reached.
type readback struct {
	*object
	size   uint64
	serial driver.Serial
}

func (d *device) newReadback(size uint64, serial driver.Serial) (*readback, error) {
	o, err := d.create(d.handle, "createBuffer", dict{"size": size, "usage": uint32(gpu.BufferMapRead | gpu.BufferCopyDst)})
	if err != nil {
		return nil, err
	}
	return &readback{o, size, serial}, nil
}

func (r *readback) Wait(ctx context.Context) error { return r.device.Wait(ctx, r.serial) }
func (r *readback) Ready() bool                    { return r.device.Completed() >= r.serial }

func (r *readback) Bytes() ([]byte, error) {
	bytes := make([]byte, r.size)
	return bytes, r.CopyTo(bytes, 0)
}

// CopyTo makes it a [driver.PiecewiseReadback], though of one piece, which spares a copy.
func (r *readback) CopyTo(into []byte, skip int) error {
	var mapped js.Value
	err := catch(func() { mapped = js.Global().Get("Uint8Array").New(r.handle.Call("getMappedRange"), skip) })
	if err != nil {
		// The news of a lost device can come later than the failure of its mappings.
		r.device.lose(fmt.Sprintf("a read has failed: %v", err))
		return r.device.lost
	}
	js.CopyBytesToGo(into, mapped)
	return nil
}
