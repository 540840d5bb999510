//go:build !purego

package lane

// Vectorized reports whether the driver's assembly can run.
const Vectorized = true

func (u *Unit) run(instrs []Instr) { runNEON(u, &instrs[0]) }

// findSigns sets each of some words of a mask from 64 bools.
func findSigns(signs []uint64, words []uint32) { findSignsNEON(&signs[0], &words[0], len(signs)) }

//go:noescape
func runNEON(u *Unit, code *Instr)

//go:noescape
func findSignsNEON(signs *uint64, words *uint32, n int)
