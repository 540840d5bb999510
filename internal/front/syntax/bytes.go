package syntax

import (
	"math/bits"
	"unicode/utf8"

	"github.com/glint/glint/internal/ir"
)

// The functions here test eight bytes of text at once, in the lanes of a uint64.
// That spares mispredicted branches, which are most of a lexer's time.

const (
	lanes    = 0x0101010101010101 // times a byte, that byte in each lane
	highBits = 0x80 * lanes
)

// spaces counts the bytes at the start of w that are ASCII blankspace.
func spaces(w uint64) int {
	return int(leading(w, between(w, ' ', ' ')|between(w, '\t', '\r')))
}

// wordBytes counts the ASCII letters, digits and underscores at the start of w. It
// spells out between and leading, to be small enough to be inlined.
func wordBytes(w uint64) uint {
	folded := w | 0x20*lanes
	matches := ((folded + (0x80-'a')*lanes) ^ (folded + (0x7f-'z')*lanes)) |
		((w + (0x80-'0')*lanes) ^ (w + (0x7f-'9')*lanes)) |
		((w + (0x80-'_')*lanes) ^ (w + (0x7f-'_')*lanes))
	return uint(bits.TrailingZeros64((w|^matches)&highBits)) / 8
}

// between sets the high bit of each ASCII lane that lies from low to high. Lanes
// above one that is not ASCII may be wrong.
func between(w, low, high uint64) uint64 {
	// The first sum carries into the high bit from low on, and the second above high.
	return (w + (0x80-low)*lanes) ^ (w + (0x7f-high)*lanes)
}

// leading counts the lanes at the start of w that are ASCII, and whose high bit is
// set in matches.
func leading(w, matches uint64) uint {
	return uint(bits.TrailingZeros64((w|^matches)&highBits)) / 8
}

// lineEnd returns the offset of the first line break or null from i on.
func lineEnd(text string, i int) int {
	for ; i < len(text); i++ {
		// No line break starts with an ASCII byte above '\r'.
		for i+8 < len(text) {
			w := load64(text[i : i+8])
			n := leading(w, between(w, '\r'+1, 0x7f))
			i += int(n)
			if n < 8 {
				break
			}
		}
		if c := text[i]; c == 0 || (c <= '\r' || c >= utf8.RuneSelf) && ir.LineBreak(text[i:]) > 0 {
			break
		}
	}
	return i
}

// load64 returns the first eight bytes of s, in little-endian order. It
// compiles to one load.
func load64(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
