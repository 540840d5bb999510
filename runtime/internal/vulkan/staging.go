//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"slices"

	"github.com/glint/glint/internal/vk"
)

const (
	// A large transfer goes in pieces, so that the GPU copies one while the host copies
	// the next. A piece is small enough to still be in the processor's cache by then.
	pieceSize = 2 << 20

	minChunkSize = 1 << 20

	// A pool that moves on to another chunk frees idle ones beyond this many bytes.
	maxIdleStaging = 128 << 20
)

// A stagingPool hands out host-visible memory for transfers. It fills one chunk from
// front to back, and takes a chunk up again when the GPU and its readers are done.
// So the transfers of one chunk never conflict, and need no barrier between them.
type stagingPool struct {
	placement placement
	maxIdle   uint64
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
	full := p.current == nil || p.current.used+size > p.current.size
	if full {
		next, err := p.next(d, size)
		if err != nil {
			return nil, span{}, err
		}
		next.used = 0
		p.current = next
	}
	c := p.current
	part := span{c.used, size}
	c.used = alignUp(part.end(), max(d.adapter.limits.NonCoherentAtomSize, 64))
	c.holders++
	if full {
		p.trim(p.maxIdle)
	}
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

// stageWrite has the GPU copy data to a buffer.
func (d *device) stageWrite(b *buffer, offset uint64, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	q, err := d.route(b.write(), uint64(len(data)))
	if err != nil {
		return err
	}
	for piece := range slices.Chunk(data, pieceSize) {
		if err := d.stagePiece(q, b, offset, piece); err != nil {
			return err
		}
		offset += pieceSize
	}
	return nil
}

func (d *device) stagePiece(q *queue, b *buffer, offset uint64, piece []byte) error {
	c, part, err := d.uploads.take(d, uint64(len(piece)))
	if err != nil {
		return err
	}
	defer func() { c.holders-- }()
	d.copyPiece(c.bytes(part), piece)
	if err := q.begin(); err != nil {
		return err
	}
	q.access(b.write())
	q.retain(&c.resource)
	q.cmd.CopyBuffer(c.handle, b.handle, vk.BufferCopy{SrcOffset: part.offset, DstOffset: offset, Size: part.size})
	return q.addPending(part.size)
}
