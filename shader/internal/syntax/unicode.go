package syntax

import (
	"unicode"
	"unicode/utf8"
)

// isBlank reports whether r, which is not ASCII, is blankspace.
func isBlank(r rune) bool {
	return r == '\u0085' || r == '\u200e' || r == '\u200f' || r == '\u2028' || r == '\u2029'
}

// identifierEnd returns the end of the run of XID_Continue code points at i.
func identifierEnd(text string, i int) int {
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !isXIDContinue(r) {
			break
		}
		i += size
	}
	return i
}

// Package unicode has the properties from which UAX #31 derives ID_Start and
// ID_Continue. The XID sets also leave out what normalization would break.

func isXIDStart(r rune) bool {
	switch r {
	case 0x0e33, 0x0eb3, 0xff9e, 0xff9f:
		return false
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) && !unicode.Is(notXID, r)
}

func isXIDContinue(r rune) bool {
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start,
		unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue) && !unicode.Is(notXID, r)
}

var notXID = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x037a, Hi: 0x037a, Stride: 1},
	{Lo: 0x2e2f, Hi: 0x2e2f, Stride: 1},
	{Lo: 0x309b, Hi: 0x309c, Stride: 1},
	{Lo: 0xfc5e, Hi: 0xfc63, Stride: 1},
	{Lo: 0xfdfa, Hi: 0xfdfb, Stride: 1},
	{Lo: 0xfe70, Hi: 0xfe7e, Stride: 2},
}}
