//go:build !(amd64 || arm64) || purego

package lane

// Vectorized reports whether the driver's assembly can run.
const Vectorized = false

// Run executes code. At least one lane must be active.
func (u *Unit) Run(code Code) { u.runPortable(code) }

func findSigns(signs []uint64, words []uint32) { findSignsPortable(signs, words) }
