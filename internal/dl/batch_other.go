//go:build !glint_cpu && (((linux || darwin) && arm64) || (windows && (amd64 || arm64))) && !android

package dl

import "unsafe"

func (b *Batch) run() {
	for i := range b.calls[:b.queued] {
		b.caller.Hold(unsafe.Pointer(b)) // for the addresses that Copy gave out
		b.caller.Call(b.calls[i].fn, b.calls[i].args[:]...)
	}
}
