//go:build !purego

package lane

import "golang.org/x/sys/cpu"

// Vectorized reports whether the driver's assembly can run.
var Vectorized = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasF16C && cpu.X86.HasFMA

// Run executes code. At least one lane must be active.
func (u *Unit) Run(code Code) {
	if Vectorized {
		runAVX2(u, &code.instrs[0])
		return
	}
	u.runPortable(code)
}

// findSigns sets each of some words of a mask from 64 bools.
func findSigns(signs []uint64, words []uint32) {
	if Vectorized {
		findSignsAVX2(&signs[0], &words[0], len(signs))
		return
	}
	findSignsPortable(signs, words)
}

//go:noescape
func runAVX2(u *Unit, code *Instr)

//go:noescape
func findSignsAVX2(signs *uint64, words *uint32, n int)
