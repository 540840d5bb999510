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

func (u *Unit) runPortable(instrs []Instr) {
	for i := range instrs {
		switch in := &instrs[i]; in.Op {
		case stop, StopIfTrue, StopIfFalse:
			if u.stops(in) {
				u.stoppedAt = in.Imm
				return
			}
		case Index:
			dst, a, b, c := u.operands(in)
			stride := in.Imm
			each(dst, a, b, c, func(a, b, c uint32) uint32 { return pick(Invalid, a+b*stride, Bool(b < c)) })
		case mixUnorm8:
			dst, a, b, c := u.operands(in)
			shift := 8 * in.Imm
			each(dst, a, b, c, func(a, b, c uint32) uint32 { return mix(unorm8(a, shift), unorm8(b, shift), c) })
		case Blend:
			dst := u.Row(in.Dst)
			for lane := range u.Active() {
				dst[lane] = u.At(in.A, lane)
			}
		case Load, LoadF16:
			u.load(in)
		case Store, StoreF16:
			u.store(in)
		default:
			in.Op.apply(u.operands(in))
		}
	}
}

func (u *Unit) stops(in *Instr) bool {
	switch in.Op {
	case StopIfTrue:
		return u.verdict(in.A) != AllFalse
	case StopIfFalse:
		return u.verdict(in.A) != AllTrue
	default:
		return true
	}
}

// operands returns the words of each operand for the lanes that in computes. Those of
// a uniform one are repeated in scratch space.
func (u *Unit) operands(in *Instr) (dst, a, b, c []uint32) {
	lo, hi := u.lo, u.hi
	if in.Dst.IsUniform() {
		lo, hi = 0, Granule
	}
	words := func(o Operand, scratch []uint32) []uint32 {
		if !o.IsUniform() || in.Dst.IsUniform() {
			return u.regs[o.offset+lo : o.offset+hi]
		}
		value := *u.granule(o, 0)
		for lane := lo; lane < hi; lane += Granule {
			*(*granule)(scratch[lane:]) = value
		}
		return scratch[lo:hi]
	}
	if u.scratch == nil {
		u.scratch = make([]uint32, 3*u.lanes)
	}
	return words(in.Dst, nil), words(in.A, u.scratch), words(in.B, u.scratch[u.lanes:]), words(in.C, u.scratch[2*u.lanes:])
}

// load reads for active lanes only: the stale address of another could name
// memory that a different core is writing, which the race detector would report.
func (u *Unit) load(in *Instr) {
	memory := u.Memory[u.At(in.C, 0)]
	address, offset := in.A, in.Imm
	half := in.Op == LoadF16
	if in.Dst.IsUniform() {
		u.Set(in.Dst, read(memory, u.At(address, 0), offset, half))
		return
	}
	dst := u.Row(in.Dst)
	for lane := range u.Active() {
		dst[lane] = read(memory, u.At(address, lane), offset, half)
	}
}

func read(memory []byte, address, offset uint32, half bool) uint32 {
	if half {
		if b := Bytes(memory, address, offset, 2); b != nil {
			return widenF16(uint32(binary.LittleEndian.Uint16(b)))
		}
	} else if b := Bytes(memory, address, offset, 4); b != nil {
		return binary.LittleEndian.Uint32(b)
	}
	return 0
}

func (u *Unit) store(in *Instr) {
	memory := u.Memory[u.At(in.C, 0)]
	for lane := range u.Active() {
		if in.Op == StoreF16 {
			if b := Bytes(memory, u.At(in.A, lane), in.Imm, 2); b != nil {
				binary.LittleEndian.PutUint16(b, uint16(narrowF16(u.At(in.B, lane))))
			}
		} else if b := Bytes(memory, u.At(in.A, lane), in.Imm, 4); b != nil {
			binary.LittleEndian.PutUint32(b, u.At(in.B, lane))
		}
	}
}

func findSignsPortable(signs []uint64, words []uint32) {
	for w := range signs {
		var bits uint64
		for i, word := range (*[64]uint32)(words[64*w:]) {
			bits |= uint64(word>>31) << i
		}
		signs[w] = bits
	}
}
