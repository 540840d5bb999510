package lane

import (
	"math/bits"
	"unsafe"
)

// Word returns the word at address+offset in memory as a variable for
// sync/atomic, or nil if it is outside. All three must be aligned to four bytes.
func Word(memory []byte, address, offset uint32) *uint32 {
	start := uint64(address) + uint64(offset)
	if start+4 > uint64(len(memory)) {
		return nil
	}
	return (*uint32)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(memory)), start))
}

// DoubleWord is Word for eight bytes.
func DoubleWord(memory []byte, address, offset uint32) *uint64 {
	start := uint64(address) + uint64(offset)
	if start+8 > uint64(len(memory)) {
		return nil
	}
	return (*uint64)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(memory)), start))
}

// AddWords adds to the word at each active lane's address+offset, in turn, and gives the
// lane the word's old value, or 0 if it is outside. No other core may use the memory.
// Histograms spend most of their time here, so the loop keeps all that it needs at hand.
func (u *Unit) AddWords(memory []byte, address Operand, offset uint32, operand, old Operand) {
	regs := u.regs
	for w := u.lo / 64; w < (u.hi+63)/64; w++ {
		if u.active[w] == 1<<64-1 && !address.IsUniform() {
			row := func(o Operand) *[64]uint32 { return (*[64]uint32)(regs[o.at(64*w):]) }
			addWords64(memory, row(address), offset, row(operand), operand.shared, row(old))
			continue
		}
		for left := u.active[w]; left != 0; left &= left - 1 {
			lane := 64*w + uint32(bits.TrailingZeros64(left))
			var was uint32
			if word := Word(memory, regs[address.at(lane)], offset); word != nil {
				was = *word
				*word = was + regs[operand.at(lane)]
			}
			regs[old.offset+lane] = was
		}
	}
}

// addWords64 is AddWords for 64 lanes that are all active, each with its own address. It is
// not inlined, so that its few values stay in registers.
//
//go:noinline
func addWords64(memory []byte, addresses *[64]uint32, offset uint32, operands *[64]uint32, shared uint32, old *[64]uint32) {
	for i := range uint32(64) {
		var was uint32
		if word := Word(memory, addresses[i], offset); word != nil {
			was = *word
			*word = was + operands[(i&^shared)%64]
		}
		old[i] = was
	}
}
