//go:build !glint_cpu && (linux || darwin) && !android

package dl

import "unsafe"

// runCalls is the address of a function with C's calling convention that makes the
// calls in an array.
var runCalls uintptr

func (b *Batch) run() {
	if b.queued > 0 {
		b.caller.Call(runCalls, b.caller.Hold(unsafe.Pointer(&b.calls)), uintptr(b.queued))
	}
}
