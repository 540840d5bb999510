package runtime

import (
	"bytes"
	"slices"
	"sync"

	"github.com/glint/glint/gpu"
)

// Transient copies data to device memory that belongs to the pass's command buffer
// or bundle, and returns where it lies. The place suits a uniform or read-only
// storage binding, best one with a dynamic offset: then a value that changes at
// each draw needs neither a buffer nor a bind group of its own.
//
// Only these commands may read the place, and none may write it: once they are
// submitted, the buffer serves others. If the encoder has failed, the buffer is nil.
func (p *pass) Transient(data []byte) (b *Buffer, offset uint32) {
	p.do("Transient", func(r *recording) (err error) {
		if len(data) > chunkSize {
			b, err = r.dev.CreateBuffer(BufferDescriptor{Label: chunkLabel, Usage: chunkUsage, Contents: data})
			return err
		}
		at, err := r.transients.add(r, data)
		if err == nil {
			b, offset = at.chunk.buffer, uint32(at.offset)
		}
		return err
	})
	return b, offset
}

const (
	chunkLabel = "transient values"
	chunkUsage = gpu.BufferUniform | gpu.BufferStorage
	chunkSize  = 64 << 10

	// A bundle keeps its chunks for good, so they start at this size, and double.
	firstBundleChunkSize = 1 << 10

	// maxIdleChunks bounds what a device keeps between submissions: room for 131,072 small values.
	maxIdleChunks = 512

	// transientAlignment is the most that a device may ask of a binding's offset.
	transientAlignment = 256
)

// A chunk is a buffer, and the values that are still to be written to it.
type chunk struct {
	buffer *Buffer
	values []byte // its capacity is the buffer's size
}

// A transient is the place of one value.
type transient struct {
	chunk        *chunk
	offset, size int
}

// transients are the values of one recording. They stay in Go's memory until it is
// submitted, and are then written like any other data, in the order of the queue. So
// a chunk is free again as soon as it is submitted, with no wait for the GPU, and the
// chunks of commands that are never submitted are simply collected.
type transients struct {
	chunks    []*chunk
	forBundle bool

	// latest holds the last value of each of a few classes of size. A frame's camera,
	// which comes again with each draw, is found here and stored once.
	latest [13]transient
}

// idleChunks are those of a device that no recording has.
type idleChunks struct {
	sync.Mutex
	chunks []*chunk
}

func (t *transients) add(r *recording, data []byte) (transient, error) {
	latest := &t.latest[len(data)/4%len(t.latest)]
	if c := latest.chunk; c != nil && bytes.Equal(c.values[latest.offset:][:latest.size], data) {
		return *latest, nil
	}
	size := int(roundUp(uint64(max(len(data), 1)), transientAlignment))
	c, err := t.chunkWithRoom(r, size)
	if err != nil {
		return transient{}, err
	}
	*latest = transient{c, len(c.values), len(data)}
	c.values = c.values[:len(c.values)+size]
	copy(c.values[latest.offset:], data)
	return *latest, nil
}

func (t *transients) chunkWithRoom(r *recording, size int) (*chunk, error) {
	next := firstBundleChunkSize
	if n := len(t.chunks); n > 0 {
		last := t.chunks[n-1]
		if len(last.values)+size <= cap(last.values) {
			return last, nil
		}
		next = min(2*cap(last.values), chunkSize)
	}
	var c *chunk
	var err error
	if t.forBundle {
		c, err = r.dev.newChunk(max(next, size))
	} else {
		c, err = r.dev.takeChunk()
	}
	if err != nil {
		return nil, err
	}
	t.chunks = append(t.chunks, c)
	return c, r.use("buffer", c.buffer.object)
}

func (d *Device) newChunk(size int) (*chunk, error) {
	b, err := d.CreateBuffer(BufferDescriptor{Label: chunkLabel, Usage: chunkUsage, Size: uint64(size)})
	return &chunk{b, make([]byte, 0, size)}, err
}

// takeChunk returns an idle chunk, or else a new one.
func (d *Device) takeChunk() (*chunk, error) {
	idle := Local[idleChunks](d)
	idle.Lock()
	last := len(idle.chunks) - 1
	if last < 0 {
		idle.Unlock()
		return d.newChunk(chunkSize)
	}
	defer idle.Unlock()
	c := idle.chunks[last]
	idle.chunks = slices.Delete(idle.chunks, last, last+1)
	return c, nil
}

// write sends the values to the device, ahead of their commands. The caller holds d.mu.
func (t *transients) write(d *Device) error {
	for _, c := range t.chunks {
		if err := c.buffer.checkAlive(); err != nil {
			return err
		}
		if err := d.raw.WriteBuffer(c.buffer.raw, 0, c.values); err != nil {
			return d.note(err)
		}
	}
	return nil
}

// reset gives the chunks back to the device, unless a bundle has them.
func (t *transients) reset(d *Device) {
	if len(t.chunks) == 0 {
		t.forBundle = false
		return
	}
	if !t.forBundle {
		idle := Local[idleChunks](d)
		idle.Lock()
		// In this order the next frame gets the same chunks for the same draws, and so
		// needs the same bind groups.
		for _, c := range slices.Backward(t.chunks) {
			if len(idle.chunks) < maxIdleChunks && !c.buffer.destroyed.Load() {
				c.values = c.values[:0]
				idle.chunks = append(idle.chunks, c)
			}
		}
		idle.Unlock()
	}
	clear(t.chunks)
	*t = transients{chunks: t.chunks[:0]}
}
