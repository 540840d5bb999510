//go:build !(amd64 || arm64) || purego

package lane

// Vectorized reports whether the driver's assembly can run.
const Vectorized = false

func (u *Unit) run(instrs []Instr) { u.runPortable(instrs) }

func findSigns(signs []uint64, words []uint32) { findSignsPortable(signs, words) }
