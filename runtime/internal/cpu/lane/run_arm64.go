//go:build !purego

package lane

// Vectorized reports whether the driver's assembly can run.
const Vectorized = true

// Run executes code. At least one lane must be active.
func (u *Unit) Run(code Code) { runNEON(u, &code.instrs[0]) }

// findSigns sets the bits lo to hi of u.signs from the bool cond.
func (u *Unit) findSigns(cond Operand) { findSignsNEON(u, cond.offset, cond.shared) }

//go:noescape
func runNEON(u *Unit, code *Instr)

//go:noescape
func findSignsNEON(u *Unit, offset, shared uint32)
