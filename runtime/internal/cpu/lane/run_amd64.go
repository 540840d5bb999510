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

// findSigns sets the bits lo to hi of u.signs from the sign bits of cond.
func (u *Unit) findSigns(cond Operand) {
	if Vectorized {
		findSignsAVX2(u, cond.offset, cond.shared)
		return
	}
	u.findSignsPortable(cond)
}

//go:noescape
func runAVX2(u *Unit, code *Instr)

//go:noescape
func findSignsAVX2(u *Unit, offset, shared uint32)
