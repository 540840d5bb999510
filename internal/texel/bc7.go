package texel

import "encoding/binary"

// A bitReader takes fields from a 128-bit block, lowest bit first.
type bitReader struct{ low, high uint64 }

func newBitReader(src []byte) *bitReader {
	return &bitReader{binary.LittleEndian.Uint64(src), binary.LittleEndian.Uint64(src[8:])}
}

func (r *bitReader) take(n int) int {
	field := r.low & (1<<n - 1)
	r.low, r.high = r.low>>n|r.high<<(64-n), r.high>>n
	return int(field)
}

// A shape divides a block into subsets, each with its own pair of endpoints.
type shape struct{ subsets, number int }

func (s shape) subset(texel int) int {
	switch s.subsets {
	case 2:
		return int(twoSubsets[s.number] >> texel & 1)
	case 3:
		return int(threeSubsets[s.number] >> (2 * texel) & 3)
	}
	return 0
}

// isAnchor reports whether a texel's index is stored without its top bit.
func (s shape) isAnchor(texel int) bool {
	digit := "0123456789abcdef"[texel]
	return texel == 0 ||
		s.subsets == 2 && twoAnchors[s.number] == digit ||
		s.subsets == 3 && (threeAnchors[0][s.number] == digit || threeAnchors[1][s.number] == digit)
}

// weights reads an index per texel, and returns the second endpoint's share in 64ths.
func (r *bitReader) weights(s shape, bits int) (w [16]int) {
	top := 1<<bits - 1
	for i := range w {
		n := bits
		if s.isAnchor(i) {
			n--
		}
		w[i] = (r.take(n)*64 + top/2) / top
	}
	return w
}

func interpolate(a, b, weight int) int { return (a*(64-weight) + b*weight + 32) >> 6 }

// A bc7Mode gives the number of subsets, and the bits of each other field.
type bc7Mode struct {
	subsets, shape, rotation, selector int
	color, alpha                       int
	endpointLow, subsetLow             int // the lowest bit of all channels, stored per endpoint or per subset
	index, index2                      int
}

var bc7Modes = [8]bc7Mode{
	{subsets: 3, shape: 4, color: 4, endpointLow: 1, index: 3},
	{subsets: 2, shape: 6, color: 6, subsetLow: 1, index: 3},
	{subsets: 3, shape: 6, color: 5, index: 2},
	{subsets: 2, shape: 6, color: 7, endpointLow: 1, index: 2},
	{subsets: 1, rotation: 2, selector: 1, color: 5, alpha: 6, index: 2, index2: 3},
	{subsets: 1, rotation: 2, color: 7, alpha: 8, index: 2, index2: 2},
	{subsets: 1, color: 7, alpha: 7, endpointLow: 1, index: 4},
	{subsets: 2, shape: 6, color: 5, alpha: 5, endpointLow: 1, index: 2},
}

func (b *Block) bc7(r *bitReader) {
	number := 0 // of the mode, which is stored as so many zeros and a one
	for r.take(1) == 0 {
		number++
		if number == len(bc7Modes) {
			return // a reserved mode is transparent black
		}
	}
	mode := &bc7Modes[number]
	s := shape{mode.subsets, r.take(mode.shape)}
	rotation := r.take(mode.rotation)     // 1 + the channel that trades places with alpha, or 0
	swapped := r.take(mode.selector) == 1 // color and alpha trade their indices
	ends := mode.endpoints(r)
	colorWeights := r.weights(s, mode.index)
	alphaWeights := colorWeights
	if mode.index2 > 0 {
		alphaWeights = r.weights(s, mode.index2)
	}
	if swapped {
		colorWeights, alphaWeights = alphaWeights, colorWeights
	}
	for i := range b {
		pair := ends[2*s.subset(i):]
		for c, weight := range [4]int{colorWeights[i], colorWeights[i], colorWeights[i], alphaWeights[i]} {
			b[i][c] = uint16(interpolate(pair[0][c], pair[1][c], weight))
		}
		if rotation > 0 {
			b[i][rotation-1], b[i][3] = b[i][3], b[i][rotation-1]
		}
	}
}

// endpoints reads two colors per subset, and widens them to 8 bits.
func (m *bc7Mode) endpoints(r *bitReader) (ends [6][4]int) {
	n := 2 * m.subsets
	widths := [4]int{m.color, m.color, m.color, m.alpha}
	for c, bits := range widths {
		for e := range n {
			ends[e][c] = r.take(bits)
		}
	}
	extra := m.endpointLow + m.subsetLow // 1 if a lowest bit follows, and otherwise 0
	low := 0
	for e := range n {
		if m.subsetLow == 0 || e%2 == 0 {
			low = r.take(extra)
		}
		for c, bits := range widths {
			if bits == 0 {
				ends[e][c] = 255
			} else {
				ends[e][c] = int(widen(uint16(ends[e][c]<<extra|low), bits+extra))
			}
		}
	}
	return ends
}

// The subset of each texel by shape, the first texel in the lowest bits.
var (
	twoSubsets = [64]uint16{
		0xcccc, 0x8888, 0xeeee, 0xecc8, 0xc880, 0xfeec, 0xfec8, 0xec80, 0xc800, 0xffec, 0xfe80, 0xe800, 0xffe8, 0xff00, 0xfff0, 0xf000,
		0xf710, 0x008e, 0x7100, 0x08ce, 0x008c, 0x7310, 0x3100, 0x8cce, 0x088c, 0x3110, 0x6666, 0x366c, 0x17e8, 0x0ff0, 0x718e, 0x399c,
		0xaaaa, 0xf0f0, 0x5a5a, 0x33cc, 0x3c3c, 0x55aa, 0x9696, 0xa55a, 0x73ce, 0x13c8, 0x324c, 0x3bdc, 0x6996, 0xc33c, 0x9966, 0x0660,
		0x0272, 0x04e4, 0x4e40, 0x2720, 0xc936, 0x936c, 0x39c6, 0x639c, 0x9336, 0x9cc6, 0x817e, 0xe718, 0xccf0, 0x0fcc, 0x7744, 0xee22,
	}
	threeSubsets = [64]uint32{
		0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
		0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
		0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
		0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
		0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
		0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
		0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
		0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254,
	}
)

// The anchor texel of each subset after the first: a hexadecimal digit per shape.
const twoAnchors = "ffffffffffffffff" + "f282288f28228822" + "ff6828ff28222ff6" + "6268ff22fffff22f"

var threeAnchors = [2]string{
	"33ff83ff88666533" + "338f336a588685ff" + "8f356a8ff3f5ffff" + "3f55585a5a8dfc33",
	"f883ff38fffffff8" + "f8f3f8f83f6affa8" + "f3faa89a6f8f3668" + "f3ffffffffff3ff8",
}
