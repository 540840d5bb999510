package lane

import (
	"iter"
	"math/bits"
)

// A Mask is a set of lanes. Those that wait for the end of a branch, loop or
// function are parked in one.
type Mask [Max / 64]uint64

// Activate makes the first n lanes, and no others, active.
func (u *Unit) Activate(n int) {
	for w := range u.words {
		u.active[w] = 1<<min(max(n-64*w, 0), 64) - 1
	}
	u.lo, u.hi = 0, uint32(n+Granule-1)&^(Granule-1)
}

// Idle reports whether no lane is active.
func (u *Unit) Idle() bool { return u.hi == 0 }

// IsActive reports whether a lane, which may be any number, is active.
func (u *Unit) IsActive(lane int) bool {
	return uint(lane) < Max && u.active[lane/64]>>(lane%64)&1 != 0
}

// Active yields the active lanes in ascending order.
func (u *Unit) Active() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range u.active[:(u.hi+63)/64] {
			for ; word != 0; word &= word - 1 {
				if !yield(w*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// A Verdict is what a bool is in the active lanes.
type Verdict uint8

// The values of Verdict.
const (
	AllFalse Verdict = iota
	AllTrue
	Mixed
)

// verdict leaves the bits of a varying cond in u.signs.
func (u *Unit) verdict(cond Operand) Verdict {
	if cond.IsUniform() {
		if u.At(cond, 0) == 0 {
			return AllFalse
		}
		return AllTrue
	}
	first, end := u.lo/64, (u.hi+63)/64
	active, signs := u.active[first:end], u.signs[first:end]
	findSigns(signs, u.regs[cond.offset+64*first:cond.offset+64*end])
	var anyTrue, anyFalse uint64
	for w, lanes := range active {
		anyTrue |= lanes & signs[w]
		anyFalse |= lanes &^ signs[w]
	}
	switch {
	case anyTrue == 0:
		return AllFalse
	case anyFalse == 0:
		return AllTrue
	}
	return Mixed
}

// Split finds what the bool cond is in the active lanes, of which there must be some. If
// they differ, it keeps active those in which cond is keep, and parks the others.
func (u *Unit) Split(cond Operand, keep bool, parked *Mask) Verdict {
	if verdict := u.verdict(cond); verdict != Mixed {
		return verdict
	}
	var flip uint64
	if keep {
		flip = ^flip
	}
	for w := u.lo / 64; w < (u.hi+63)/64; w++ {
		leaving := u.active[w] & (u.signs[w] ^ flip)
		u.active[w] ^= leaving
		parked[w] |= leaving
	}
	u.bound()
	return Mixed
}

// Park moves every active lane to parked.
func (u *Unit) Park(parked *Mask) {
	for w := range u.words {
		parked[w] |= u.active[w]
		u.active[w] = 0
	}
	u.lo, u.hi = 0, 0
}

// Resume makes the parked lanes active too, and empties parked.
func (u *Unit) Resume(parked *Mask) {
	for w := range u.words {
		u.active[w] |= parked[w]
		parked[w] = 0
	}
	u.bound()
}

// Swap exchanges the active lanes with the parked ones.
func (u *Unit) Swap(parked *Mask) {
	for w := range u.words {
		u.active[w], parked[w] = parked[w], u.active[w]
	}
	u.bound()
}

// Retire ends the given lanes, if they are active.
func (u *Unit) Retire(lanes *Mask) {
	for w := range u.words {
		u.active[w] &^= lanes[w]
	}
	u.bound()
}

// Add puts a lane in the set.
func (m *Mask) Add(lane int) { m[lane/64] |= 1 << (lane % 64) }

func (u *Unit) bound() {
	first, last := 0, u.words-1
	for last >= 0 && u.active[last] == 0 {
		last--
	}
	if last < 0 {
		u.lo, u.hi = 0, 0
		return
	}
	for u.active[first] == 0 {
		first++
	}
	u.lo = uint32(first*64+bits.TrailingZeros64(u.active[first])) &^ (Granule - 1)
	u.hi = uint32(last*64+bits.Len64(u.active[last])+Granule-1) &^ (Granule - 1)
}

// AnyInQuad reports whether one of the four lanes from a multiple of 4 is active.
func (u *Unit) AnyInQuad(first int) bool { return u.active[first/64]>>(first%64)&0xf != 0 }
