//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package dl

import "unsafe"

// maxCopied is the most that one call in a Batch may pass through Copy, in words.
const maxCopied = 256

// A Batch puts off calls that have no result, to make many in one switch to the
// system stack: that switch costs more than a short C function does. It belongs to
// one goroutine at a time, and its zero value is ready.
type Batch struct {
	calls  [64]queuedCall
	queued int
	data   [2 * maxCopied]uint64 // what the queued calls point to
	used   int                   // words of data
	caller Caller
}

// batch_amd64.s knows this layout.
type queuedCall struct {
	fn   uintptr
	args [10]uintptr // The function ignores those that it does not take.
}

// Add queues a call with integer arguments, and pointers that come from Copy.
func (b *Batch) Add(fn uintptr, args ...uintptr) {
	call := &b.calls[b.queued]
	call.fn = fn
	copy(call.args[:len(args)], args)
	b.queued++
	// The next call must find a free slot, and room for all that it may copy.
	if b.queued == len(b.calls) || b.used > maxCopied {
		b.Flush()
	}
}

// Copy returns the address of a copy of values, for the next Add. They must hold no
// pointers, and one call's must come to no more than 2 KiB.
func Copy[T any](b *Batch, values ...T) uintptr {
	if len(values) == 0 {
		return 0
	}
	words := (len(values)*int(unsafe.Sizeof(values[0])) + 7) / 8
	start := unsafe.Pointer(&b.data[b.used : b.used+words][0])
	copy(unsafe.Slice((*T)(start), len(values)), values)
	b.used += words
	return uintptr(start)
}

// Flush makes the queued calls, in order.
func (b *Batch) Flush() {
	b.run()
	b.queued = 0
	b.used = 0
}
