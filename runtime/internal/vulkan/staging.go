//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"context"
	"slices"

	"github.com/glint/glint/runtime/internal/driver"
)

const (
	minChunkSize = 1 << 20

	// A pool that needs another chunk first frees idle ones beyond this many bytes.
	maxIdleStaging = 128 << 20
)

// A stagingPool hands out host-visible memory for transfers. It fills one chunk from
// front to back, and takes a chunk up again when the GPU and its readers are done.
type stagingPool struct {
	placement placement
	chunks    []*chunk
	current   *chunk
}

type chunk struct {
	*buffer
	used    uint64
	holders int // the transfers that are being prepared or read
}

func (c *chunk) idle() bool { return c.holders == 0 && c.device.done(c.lastUse) }

// take holds size bytes of a chunk; the caller lowers holders when it is done.
func (p *stagingPool) take(d *device, size uint64) (*chunk, span, error) {
	if c := p.current; c == nil || c.used+size > c.size {
		next, err := p.next(d, size)
		if err != nil {
			return nil, span{}, err
		}
		p.current, next.used = next, 0
	}
	c := p.current
	part := span{c.used, size}
	c.used = alignUp(part.end(), max(d.adapter.limits.NonCoherentAtomSize, 64))
	c.holders++
	return c, part, nil
}

// next returns the smallest idle chunk that is large enough, or a new one.
func (p *stagingPool) next(d *device, size uint64) (*chunk, error) {
	var best *chunk
	for _, c := range p.chunks {
		if c.size >= size && (best == nil || c.size < best.size) && c.idle() {
			best = c
		}
	}
	if best != nil {
		return best, nil
	}
	p.trim(maxIdleStaging)
	b, err := d.newBuffer(max(size, min(alignUp(size, minChunkSize), d.limits.MaxBufferSize)), 0, p.placement)
	if err != nil {
		return nil, err
	}
	best = &chunk{buffer: b}
	p.chunks = append(p.chunks, best)
	return best, nil
}

// trim frees idle chunks until they take no more than keep bytes.
func (p *stagingPool) trim(keep uint64) {
	p.chunks = slices.DeleteFunc(p.chunks, func(c *chunk) bool {
		if !c.idle() {
			return false
		}
		if c.size <= keep {
			keep -= c.size
			return false
		}
		if c == p.current {
			p.current = nil
		}
		c.free()
		return true
	})
}

// stageWrite has the GPU copy data to a buffer. It goes in pieces, so that the GPU
// copies one while the host fills the next.
func (d *device) stageWrite(b *buffer, offset uint64, data []byte) error {
	for piece := range slices.Chunk(data, maxPending) {
		c, part, err := d.uploads.take(d, uint64(len(piece)))
		if err != nil {
			return err
		}
		c.holders--
		if err := d.begin(); err != nil {
			return err
		}
		copy(c.bytes(part), piece)
		d.encoder.CopyBufferToBuffer(c.buffer, part.offset, b, offset, part.size)
		if err := d.addPending(part.size); err != nil {
			return err
		}
		offset += part.size
	}
	return nil
}

// A readback is part of a buffer that the host can read: the user's own, or a chunk.
type readback struct {
	buffer *buffer
	part   span
	chunk  *chunk // nil unless staged
	ready  driver.Serial
}

// prepareReads sets the Result of each read.
func (d *device) prepareReads(reads []driver.Read) error {
	for i := range reads {
		reads[i].Result = nil
	}
	for i, read := range reads {
		value := readback{buffer: read.Buffer.(*buffer), part: span{read.Offset, read.Size}}
		if read.Snapshot || !value.buffer.readable {
			c, part, err := d.downloads.take(d, read.Size)
			if err != nil {
				return err
			}
			value = readback{buffer: c.buffer, part: part, chunk: c}
		}
		if len(d.readbacks) == 0 {
			d.readbacks = append(d.readbacks, new(readback))
		}
		r := d.readbacks[len(d.readbacks)-1]
		d.readbacks = d.readbacks[:len(d.readbacks)-1]
		*r = value
		reads[i].Result, reads[i].Shared = r, r.chunk == nil
	}
	return nil
}

// recordReads copies the staged reads to their chunks.
func (d *device) recordReads(reads []driver.Read) error {
	for _, read := range reads {
		r := read.Result.(*readback)
		if r.chunk == nil {
			r.ready = r.buffer.lastUse
			continue
		}
		if err := d.begin(); err != nil {
			return err
		}
		d.encoder.CopyBufferToBuffer(read.Buffer, read.Offset, r.buffer, r.part.offset, read.Size)
		r.ready = d.latest()
	}
	return nil
}

func cancelReads(reads []driver.Read) {
	for i := range reads {
		if reads[i].Result != nil {
			reads[i].Result.Destroy()
			reads[i].Result = nil
		}
	}
}

func (r *readback) Wait(ctx context.Context) error { return r.buffer.device.Wait(ctx, r.ready) }

func (r *readback) Ready() bool { return r.buffer.device.done(r.ready) }

func (r *readback) Bytes() ([]byte, error) {
	b := r.buffer
	return b.bytes(r.part), b.device.memory.synchronize(memorySource.InvalidateMemory, b.memory, r.part)
}

func (r *readback) Destroy() {
	d := r.buffer.device
	if r.chunk != nil {
		r.chunk.holders--
		// The caller may have changed the bytes, and the host's cache must not write
		// them back later, over another read. If this fails, so will that read.
		_ = d.memory.synchronize(memorySource.FlushMemory, r.buffer.memory, r.part)
	}
	*r = readback{}
	d.readbacks = append(d.readbacks, r)
}
