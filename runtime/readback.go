package runtime

import (
	"slices"
	"sync"

	"github.com/glint/glint/runtime/internal/driver"
)

// A readback is a read that the driver has taken, as the ledger knows it.
//
// Where the host can reach a buffer, the driver's result is the buffer's own memory,
// which costs nothing and waits for no other work. It stays right only until the buffer
// is next used. So such a readback is listed with its buffer, and whatever is about to
// use the buffer first has the driver take a snapshot.
type readback struct {
	allocation
	ledger *ledger
	buffer *allocation

	// These are guarded by the Device's lock.
	read     driver.Read
	snapshot driver.Readback // which stands in for read.Result, once it is not nil

	// copying is held while the bytes go to the caller, and guards collected. It is taken
	// with the Device's lock held, and its holder waits for nothing.
	copying   sync.Mutex
	collected bool
}

// newReadback takes charge of the result of a read. It keeps the buffer's memory, even
// if that is destroyed. The caller holds d.mu, as it does for the rest of this file.
func (d *Device) newReadback(buffer *object, read driver.Read) *readback {
	r := &readback{ledger: d.ledger, buffer: buffer.alloc, read: read}
	r.raw = r
	d.enter(&r.allocation)
	r.dependOn(buffer.alloc)
	if read.Shared && !buffer.mapped { // No work can use a mapped buffer.
		r.buffer.sharers = append(r.buffer.sharers, r)
		d.sharers++
	}
	return r
}

func (r *readback) current() driver.Readback {
	if r.snapshot != nil {
		return r.snapshot
	}
	return r.read.Result
}

// Destroy implements driver.Object, for the ledger.
func (r *readback) Destroy() {
	r.unlist()
	r.read.Result.Destroy()
	if r.snapshot != nil {
		r.snapshot.Destroy()
	}
}

func (r *readback) unlist() {
	if i := slices.Index(r.buffer.sharers, r); i >= 0 {
		r.buffer.sharers = slices.Delete(r.buffer.sharers, i, i+1)
		r.ledger.sharers--
	}
}

// keepReadsOf is keepReads for all that a recording uses.
func (d *Device) keepReadsOf(used []*object) error {
	if d.sharers == 0 {
		return nil
	}
	for o := range withParts(used) {
		if err := d.keepReads(o); err != nil {
			return err
		}
	}
	return nil
}

// keepReads comes before anything that may change o. It gives each read that
// shares o's memory a snapshot.
func (d *Device) keepReads(o *object) error {
	if o.alloc == nil { // A bundle has no object in the driver.
		return nil
	}
	for len(o.alloc.sharers) > 0 {
		r := o.alloc.sharers[0]
		r.copying.Lock()
		collected := r.collected
		r.copying.Unlock()
		if !collected {
			again := []driver.Read{{Buffer: r.read.Buffer, Offset: r.read.Offset, Size: r.read.Size, Snapshot: true}}
			if err := d.submit(nil, again); err != nil {
				return err
			}
			r.snapshot = again[0].Result
		}
		r.unlist()
	}
	return nil
}

// wordsOf asks for the whole words that hold some bytes of a buffer.
func (b *Buffer) wordsOf(offset, size uint64) driver.Read {
	start := offset &^ 3
	return driver.Read{Buffer: b.raw, Offset: start, Size: roundUp(offset+size, 4) - start}
}

// readThrough has fill record a copy to a new staging buffer, and adds to s a result
// that shows the buffer's bytes to decode.
func (s *Submission) readThrough(desc BufferDescriptor, fill func(*recording, *Buffer) error, decode func(memory []byte)) error {
	d := s.dev
	staging, err := d.newBuffer(readStagingName, desc)
	if err != nil {
		return err
	}
	defer staging.destroyLocked() // The readback keeps its memory.
	commands, err := d.record(func(r *recording) error { return fill(r, staging) })
	if err != nil {
		return err
	}
	s.follow(commands[0].rec.used...)
	reads := []driver.Read{staging.wordsOf(0, staging.size)}
	if err := d.submit(commands, reads); err != nil {
		return err
	}
	s.results = append(s.results, result{readback: d.newReadback(staging.object, reads[0]), decode: decode})
	return nil
}

var readStagingName = name{kind: "readback buffer"}
