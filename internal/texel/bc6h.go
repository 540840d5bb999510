package texel

import (
	"cmp"
	"strconv"
	"strings"
	"sync"
)

// A bc6hMode says how a block stores its endpoints.
type bc6hMode struct {
	subsets int
	bits    int    // of an endpoint
	deltas  [3]int // bits of each later endpoint's offset from the first; zero if they are stored whole
	// header lists the bits that follow the mode's. "g2:0-3" is bits 0 to 3 of
	// the green of endpoint 2; a range may descend.
	header string
}

// bc6hModes is keyed by the mode's bits. The keys that it lacks are reserved.
var bc6hModes = map[int]bc6hMode{
	0:  {2, 10, [3]int{5, 5, 5}, "g2:4 b2:4 b3:4 r0:0-9 g0:0-9 b0:0-9 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3"},
	1:  {2, 7, [3]int{6, 6, 6}, "g2:5 g3:4-5 r0:0-6 b3:0-1 b2:4 g0:0-6 b2:5 b3:2 g2:4 b0:0-6 b3:3 b3:5-4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5"},
	2:  {2, 11, [3]int{5, 4, 4}, "r0:0-9 g0:0-9 b0:0-9 r1:0-4 r0:10 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3"},
	6:  {2, 11, [3]int{4, 5, 4}, "r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 g3:4 g2:0-3 g1:0-4 g0:10 g3:0-3 b1:0-3 b0:10 b3:1 b2:0-3 r2:0-3 b3:0 b3:2 r3:0-3 g2:4 b3:3"},
	10: {2, 11, [3]int{4, 4, 5}, "r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:10 b2:4 g2:0-3 g1:0-3 g0:10 b3:0 g3:0-3 b1:0-4 b0:10 b2:0-3 r2:0-3 b3:1-2 r3:0-3 b3:4-3"},
	14: {2, 9, [3]int{5, 5, 5}, "r0:0-8 b2:4 g0:0-8 g2:4 b0:0-8 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3"},
	18: {2, 8, [3]int{6, 5, 5}, "r0:0-7 g3:4 b2:4 g0:0-7 b3:2 g2:4 b0:0-7 b3:3-4 r1:0-5 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-5 r3:0-5"},
	22: {2, 8, [3]int{5, 6, 5}, "r0:0-7 b3:0 b2:4 g0:0-7 g2:5-4 b0:0-7 g3:5 b3:4 r1:0-4 g3:4 g2:0-3 g1:0-5 g3:0-3 b1:0-4 b3:1 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3"},
	26: {2, 8, [3]int{5, 5, 6}, "r0:0-7 b3:1 b2:4 g0:0-7 b2:5 g2:4 b0:0-7 b3:5-4 r1:0-4 g3:4 g2:0-3 g1:0-4 b3:0 g3:0-3 b1:0-5 b2:0-3 r2:0-4 b3:2 r3:0-4 b3:3"},
	30: {2, 6, [3]int{}, "r0:0-5 g3:4 b3:0-1 b2:4 g0:0-5 g2:5 b2:5 b3:2 g2:4 b0:0-5 g3:5 b3:3 b3:5-4 r1:0-5 g2:0-3 g1:0-5 g3:0-3 b1:0-5 b2:0-3 r2:0-5 r3:0-5"},
	3:  {1, 10, [3]int{}, "r0:0-9 g0:0-9 b0:0-9 r1:0-9 g1:0-9 b1:0-9"},
	7:  {1, 11, [3]int{9, 9, 9}, "r0:0-9 g0:0-9 b0:0-9 r1:0-8 r0:10 g1:0-8 g0:10 b1:0-8 b0:10"},
	11: {1, 12, [3]int{8, 8, 8}, "r0:0-9 g0:0-9 b0:0-9 r1:0-7 r0:11-10 g1:0-7 g0:11-10 b1:0-7 b0:11-10"},
	15: {1, 16, [3]int{4, 4, 4}, "r0:0-9 g0:0-9 b0:0-9 r1:0-3 r0:15-10 g1:0-3 g0:15-10 b1:0-3 b0:15-10"},
}

// An endpointBit is where one bit of a header belongs.
type endpointBit struct{ endpoint, channel, bit int }

// bc6hHeaders holds each mode's header, a bit at a time.
var bc6hHeaders = sync.OnceValue(func() (headers [32][]endpointBit) {
	for number, mode := range bc6hModes {
		for field := range strings.FieldsSeq(mode.header) {
			bounds := strings.Split(field[3:], "-")
			// The table is constant, and tests decode every mode.
			bit, _ := strconv.Atoi(bounds[0])
			last, _ := strconv.Atoi(bounds[len(bounds)-1])
			for {
				headers[number] = append(headers[number], endpointBit{int(field[1] - '0'), strings.IndexByte("rgb", field[0]), bit})
				if bit == last {
					break
				}
				bit += cmp.Compare(last, bit) // one step toward it
			}
		}
	}
	return headers
})

func (b *Block) bc6h(r *bitReader, signed bool) {
	const halfOne = 0x3c00
	for i := range b {
		b[i][3] = halfOne
	}
	number := r.take(2) // The first two modes have two bits, and the others five.
	if number > 1 {
		number |= r.take(3) << 2
	}
	mode, ok := bc6hModes[number]
	if !ok {
		return // a reserved mode is black
	}
	var ends [4][3]int
	for _, to := range bc6hHeaders()[number] {
		ends[to.endpoint][to.channel] |= r.take(1) << to.bit
	}
	for c, delta := range mode.deltas {
		first := ends[0][c]
		for e := range ends {
			x := ends[e][c]
			if e > 0 && delta > 0 {
				x = (first + signExtend(x, delta)) & (1<<mode.bits - 1)
			}
			ends[e][c] = unquantize(x, mode.bits, signed)
		}
	}
	s := shape{subsets: 1}
	indexBits := 4
	if mode.subsets == 2 {
		s = shape{subsets: 2, number: r.take(5)}
		indexBits = 3
	}
	for i, weight := range r.weights(s, indexBits) {
		pair := ends[2*s.subset(i):]
		for c := range 3 {
			// Scaling by 31/32 keeps the exponent below that of infinity.
			switch x := interpolate(pair[0][c], pair[1][c], weight); {
			case !signed:
				b[i][c] = uint16(x * 31 >> 6)
			case x < 0:
				b[i][c] = uint16(-x*31>>5) | 0x8000
			default:
				b[i][c] = uint16(x * 31 >> 5)
			}
		}
	}
}

func signExtend(x, bits int) int { return int(int32(x) << (32 - bits) >> (32 - bits)) }

// unquantize stretches an endpoint to 16 bits.
func unquantize(x, bits int, signed bool) int {
	if !signed {
		return stretch(x, bits, 16)
	}
	x = signExtend(x, bits)
	if x < 0 {
		return -stretch(-x, bits-1, 15)
	}
	return stretch(x, bits-1, 15)
}

// stretch widens a magnitude, keeping its least and its greatest value.
func stretch(x, from, to int) int {
	switch {
	case from >= 15 || x == 0:
		return x
	case x >= 1<<from-1:
		return 1<<to - 1
	}
	return (x<<to + 1<<(to-1)) >> from
}
