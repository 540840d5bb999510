// Package lane is the vector unit of the CPU driver: straight-line instructions
// over registers that hold one 32-bit word for each of up to [Max] lanes, and the
// masks that say which lanes are active.
//
// Each operation is defined once in Go and again with AVX2 and with NEON. A
// whole sequence of instructions runs in one call, so that the cost of dispatch
// is small even for a register of a few vectors.
//
// The package trusts the operands of an instruction to lie in the register file.
// It trusts no address: every load and store is checked against its memory.
package lane

const (
	// Max is the largest number of lanes.
	Max = 1024
	// Granule is the number of lanes that are computed together. Registers are
	// made of whole granules.
	Granule = 16
	// Invalid is an address that stays outside every memory when an offset inside
	// that memory is added to it. So no memory may be longer than this.
	Invalid = 1 << 31
	// True is the word for true; false is 0.
	True = 1<<32 - 1
)

// An Operand locates a register. The zero Operand stands for an absent one.
type Operand struct {
	offset uint32 // in words
	shared uint32 // all ones if the register is uniform, so that lane &^ shared is 0
}

// Varying returns the register at a word offset that has a word for each lane.
func Varying(offset uint32) Operand { return Operand{offset: offset} }

// Uniform returns the register at a word offset that is one granule of equal
// words, which stands for every lane.
func Uniform(offset uint32) Operand { return Operand{offset: offset, shared: True} }

// IsUniform reports whether all lanes share the register's value.
func (o Operand) IsUniform() bool { return o.shared != 0 }

// at returns where the word of a lane is in the register file.
func (o Operand) at(lane uint32) uint32 { return o.offset + lane&^o.shared }

// An Instr computes Dst from A, B and C. If Dst is uniform the others must be too.
// Only [Blend] and [Store] spare inactive lanes; other operations may write
// anything there. Dst may be one of the operands.
type Instr struct {
	Op           Op
	Dst, A, B, C Operand
	Imm          uint32
}

// Code is a sequence of instructions that is ready to run.
type Code struct{ instrs []Instr }

// Assemble returns the code for instrs.
func Assemble(instrs []Instr) Code {
	code := Code{append(instrs[:len(instrs):len(instrs)], Instr{Op: stop})}
	for i := range code.instrs {
		if in := &code.instrs[i]; in.Op == stop || in.Op == StopIfTrue || in.Op == StopIfFalse {
			in.Imm = uint32(i) // for Unit.stoppedAt
		}
	}
	return code
}

// Run executes code from a position on. It returns the position of the guard that has stopped
// it, or else the number of its instructions. At least one lane must be active.
func (u *Unit) Run(code Code, from int) int {
	u.run(code.instrs[from:])
	return int(u.stoppedAt)
}

// A Unit is a register file with a set of active lanes. It belongs to one goroutine.
type Unit struct {
	// Memory holds what [Load] and [Store] can reach.
	Memory [][]byte

	regs   []uint32
	active Mask
	lo, hi uint32 // whole granules around the active lanes; both 0 if there are none
	lanes  uint32
	words  int // of a Mask that are in use

	stoppedAt uint32 // the position at which the last run ended

	signs   Mask      // scratch for Split
	halves  [8]uint16 //nolint:unused // Only the assembly of StoreF16 uses it.
	scratch []uint32  // for runPortable
}

// NewUnit returns a unit with a register file of so many words, whose varying
// registers have so many lanes. Both are multiples of Granule.
func NewUnit(words, lanes int) Unit {
	// Whole cache lines make the allocator align the file to one. Absent operands
	// read the first register, and a bool is read in stretches of 64 lanes.
	return Unit{regs: make([]uint32, max(words, lanes)+64), lanes: uint32(lanes), words: (lanes + 63) / 64}
}

// At returns the word of a register for one lane.
func (u *Unit) At(o Operand, lane int) uint32 { return u.regs[o.at(uint32(lane))] }

// Row returns the words of a varying register.
func (u *Unit) Row(o Operand) []uint32 { return u.regs[o.offset : o.offset+u.lanes] }

// Set gives a uniform register its value.
func (u *Unit) Set(o Operand, word uint32) {
	g := u.granule(o, 0)
	for i := range g {
		g[i] = word
	}
}

type granule = [Granule]uint32

func (u *Unit) granule(o Operand, lane uint32) *granule {
	return (*granule)(u.regs[o.at(lane):])
}
