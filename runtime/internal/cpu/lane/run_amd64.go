//go:build !purego

package lane

import (
	"bytes"
	"encoding/binary"
	"slices"

	"golang.org/x/sys/cpu"
)

// Vectorized reports whether the driver's assembly can run.
var Vectorized = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasF16C && cpu.X86.HasFMA

// wideSeries has each word of series eight times, so that an instruction can take a whole
// vector of it from memory. The allocator aligns it to vectors.
var wideSeries = func() (wide []byte) { //nolint:unused // Only the assembly uses it.
	table, _ := binary.Append(nil, binary.LittleEndian, &series) // It fails only for other types.
	for word := range slices.Chunk(table, 4) {
		wide = append(wide, bytes.Repeat(word, 8)...)
	}
	return wide
}()

func (u *Unit) run(instrs []Instr) {
	if Vectorized {
		runAVX2(u, &instrs[0])
		return
	}
	u.runPortable(instrs)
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
