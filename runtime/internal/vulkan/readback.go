//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"context"

	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// The host reads memory that it does not cache a hundred times more slowly. Up to this
// size, that is still better than to queue a copy behind other work.
const maxUncachedRead = 64 << 10

// A readback is part of a buffer that the host can read: the user's own, or a chunk.
type readback struct {
	buffer *buffer
	part   span
	chunk  *chunk // nil unless staged
	ready  point

	// If the copy is in pieces, each is a submission of its own on this queue, and the
	// first is done at ready.
	pieces *queue
}

var _ driver.PiecewiseReadback = (*readback)(nil)

// prepareReads sets Result and Shared in each read. They are alone if no commands come with them.
func (d *device) prepareReads(reads []driver.Read, alone bool) error {
	for i := range reads {
		reads[i].Result = nil
	}
	for i := range reads {
		read := &reads[i]
		b := read.Buffer.(*buffer)
		value := readback{buffer: b, part: span{read.Offset, read.Size}}
		overtakes := alone && b.writable && read.Size <= maxUncachedRead
		read.Shared = !read.Snapshot && (b.readable || overtakes && d.behindOtherWork(&b.lastUse))
		if !read.Shared {
			c, part, err := d.downloads.take(d, read.Size)
			if err != nil {
				return err
			}
			value = readback{buffer: c.buffer, part: part, chunk: c}
		}
		if len(d.readbacks) == 0 {
			d.readbacks = append(d.readbacks, new(readback))
		}
		r := pop(&d.readbacks)
		*r = value
		read.Result = r
	}
	return nil
}

// submitReads starts the staged reads, and submits the main queue's batch.
func (d *device) submitReads(reads []driver.Read) error {
	for _, read := range reads {
		r, b := read.Result.(*readback), read.Buffer.(*buffer)
		var err error
		switch {
		case read.Shared:
			r.ready = b.lastUse // and not lastWrite, since the caller may change the bytes
		case b.readable && d.done(b.lastWrite):
			err = r.copyOnHost(b, read.Offset)
		default:
			err = r.copyOnDevice(b, read.Offset)
		}
		if err != nil {
			return err
		}
	}
	return d.main.flush()
}

// copyOnHost takes a snapshot of a buffer that nothing is writing.
func (r *readback) copyOnHost(from *buffer, offset uint64) error {
	copyBytes(r.buffer.bytes(r.part), from.bytes(span{offset, r.part.size}))
	return r.synchronize(memorySource.FlushMemory, r.part)
}

func (r *readback) copyOnDevice(from *buffer, offset uint64) error {
	q, err := from.device.route(from.read(), r.part.size)
	if err != nil {
		return err
	}
	inPieces := r.part.size > pieceSize
	r.ready[q.index] = q.submitted + 1
	for start := uint64(0); start < r.part.size; start += pieceSize {
		if err := q.begin(); err != nil {
			return err
		}
		piece := r.piece(start)
		q.access(from.read())
		q.retain(&r.buffer.resource)
		q.cmd.CopyBuffer(from.handle, r.buffer.handle, vk.BufferCopy{SrcOffset: offset + start, DstOffset: piece.offset, Size: piece.size})
		if inPieces || q.index != mainQueue {
			if err := q.flush(); err != nil {
				return err
			}
		}
	}
	// No context ends the wait for the later pieces, so they must not depend on a window.
	if inPieces && q.port.clear() {
		r.pieces = q
	} else {
		r.ready[q.index] = q.latest()
	}
	return nil
}

// piece returns the part of r.buffer that holds the piece which starts so far into the read.
func (r *readback) piece(start uint64) span {
	return span{r.part.offset + start, min(pieceSize, r.part.size-start)}
}

func (r *readback) synchronize(op memoryOperation, part span) error {
	return r.buffer.device.memory.synchronize(op, r.buffer.memory, part)
}

func cancelReads(reads []driver.Read) {
	for i := range reads {
		if reads[i].Result != nil {
			reads[i].Result.Destroy()
			reads[i].Result = nil
		}
	}
}

func (r *readback) Wait(ctx context.Context) error { return r.buffer.device.wait(ctx, r.ready) }

func (r *readback) Ready() bool {
	d := r.buffer.device
	return d.done(r.ready) || d.health.check() != nil
}

// awaitPiece waits for the piece that holds the byte so far into the read.
func (r *readback) awaitPiece(at uint64) error {
	return r.pieces.wait(context.Background(), r.ready[r.pieces.index]+at/pieceSize)
}

func (r *readback) Bytes() ([]byte, error) {
	if r.pieces != nil {
		if err := r.awaitPiece(r.part.size - 1); err != nil {
			return nil, err
		}
	}
	return r.buffer.bytes(r.part), r.synchronize(memorySource.InvalidateMemory, r.part)
}

func (r *readback) CopyTo(into []byte, skip int) error {
	if r.pieces == nil {
		memory, err := r.Bytes()
		if err == nil {
			copyBytes(into, memory[skip:])
		}
		return err
	}
	for at := uint64(skip); at < r.part.size && len(into) > 0; {
		if err := r.awaitPiece(at); err != nil {
			return err
		}
		piece := r.piece(at - at%pieceSize)
		if err := r.synchronize(memorySource.InvalidateMemory, piece); err != nil {
			return err
		}
		memory := r.buffer.bytes(piece)[at%pieceSize:]
		r.buffer.device.copyPiece(into, memory)
		into = into[min(len(memory), len(into)):]
		at += uint64(len(memory))
	}
	return nil
}

func (r *readback) Destroy() {
	d := r.buffer.device
	if r.chunk != nil {
		r.chunk.holders--
		// The caller may have changed the bytes, and the host's cache must not write
		// them back later, over another read. If this fails, so will that read.
		_ = r.synchronize(memorySource.FlushMemory, r.part)
	}
	*r = readback{}
	d.readbacks = append(d.readbacks, r)
}
