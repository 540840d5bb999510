//go:build !wasm

package runtime

import "sync/atomic"

// A stamp holds the id of the last recording or scope that met an object, which spares
// that one most repeats of its checks. Any goroutine may overwrite it.
type stamp = atomic.Uint64
