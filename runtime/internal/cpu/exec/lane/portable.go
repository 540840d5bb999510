package lane

import "encoding/binary"

// Bytes returns the size bytes at address+offset in memory, or nil if any of them
// is outside it.
func Bytes(memory []byte, address, offset, size uint32) []byte {
	start := uint64(address) + uint64(offset)
	if end := start + uint64(size); end <= uint64(len(memory)) {
		return memory[start:end]
	}
	return nil
}

func (u *Unit) runPortable(code Code) {
	for i := range code.instrs[:len(code.instrs)-1] {
		switch in := &code.instrs[i]; in.Op {
		case Index:
			u.index(in)
		case Blend:
			dst := u.Row(in.Dst)
			for lane := range u.Active() {
				dst[lane] = u.At(in.A, lane)
			}
		case Load:
			u.load(in)
		case Store:
			u.store(in)
		default:
			apply := kernels[in.Op].granule
			for lane, end := u.span(in.Dst); lane < end; lane += Granule {
				apply(u.granule(in.Dst, lane), u.granule(in.A, lane), u.granule(in.B, lane), u.granule(in.C, lane))
			}
		}
	}
}

// span returns the lanes of dst that an instruction computes.
func (u *Unit) span(dst Operand) (lo, hi uint32) {
	if dst.IsUniform() {
		return 0, Granule
	}
	return u.lo, u.hi
}

func (u *Unit) index(in *Instr) {
	for lane, end := u.span(in.Dst); lane < end; lane += Granule {
		dst, base, index, count := u.granule(in.Dst, lane), u.granule(in.A, lane), u.granule(in.B, lane), u.granule(in.C, lane)
		for i := range dst {
			dst[i] = pick(Invalid, base[i]+index[i]*in.Imm, Bool(index[i] < count[i]))
		}
	}
}

// load reads for active lanes only: the stale address of another could name
// memory that a different core is writing, which the race detector would report.
func (u *Unit) load(in *Instr) {
	memory := u.Memory[u.At(in.C, 0)]
	read := func(lane int) uint32 {
		if b := Bytes(memory, u.At(in.A, lane), in.Imm, 4); b != nil {
			return binary.LittleEndian.Uint32(b)
		}
		return 0
	}
	if in.Dst.IsUniform() {
		u.Set(in.Dst, read(0))
		return
	}
	dst := u.Row(in.Dst)
	for lane := range u.Active() {
		dst[lane] = read(lane)
	}
}

func (u *Unit) store(in *Instr) {
	memory := u.Memory[u.At(in.C, 0)]
	for lane := range u.Active() {
		if b := Bytes(memory, u.At(in.A, lane), in.Imm, 4); b != nil {
			binary.LittleEndian.PutUint32(b, u.At(in.B, lane))
		}
	}
}

func (u *Unit) findSignsPortable(cond Operand) {
	clear(u.signs[:u.words])
	for lane := u.lo; lane < u.hi; lane += Granule {
		var signs uint64
		for i, word := range u.granule(cond, lane) {
			signs |= uint64(word>>31) << i
		}
		u.signs[lane/64] |= signs << (lane % 64)
	}
}
