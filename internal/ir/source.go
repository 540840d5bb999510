package ir

import (
	"slices"
	"sort"
	"sync"
	"unicode/utf8"
)

// A Span is a half-open range of bytes in a Source's Text.
type Span struct{ Start, End uint32 }

// To returns the span from the start of s to the end of t.
func (s Span) To(t Span) Span { return Span{s.Start, t.End} }

// A File is one input of a compilation.
type File struct {
	Name   string
	Span   Span   // its text, without a leading byte order mark
	Module string // its path in WESL, such as "package::post::blur"; "" if it was not linked
}

// ByteOrderMark is what some editors start a file with. It is not part of the text.
const ByteOrderMark = "\uFEFF"

// A Source is the text of a module. Its files lie one after another in Text,
// a newline apart, so one offset names both a file and a place in it.
type Source struct {
	Text  string
	Files []File

	indexOnce  sync.Once
	lineStarts []uint32
	milestones []milestone
}

// A milestone counts the code points before an offset. There is one every
// milestoneGap bytes or so, to spare counting from the start of a long line.
type milestone struct{ offset, codePoints uint32 }

const milestoneGap = 1024

// A Position is a place in a file. Lines and columns count from 1, and a
// column counts code points.
type Position struct {
	File         string
	Line, Column int
}

// Slice returns the text under s.
func (src *Source) Slice(s Span) string { return src.Text[s.Start:s.End] }

// Position locates a byte offset.
func (src *Source) Position(offset uint32) Position {
	src.indexOnce.Do(src.index)
	file, line := src.FileAt(offset), src.lineAt(offset)
	return Position{
		File:   file.Name,
		Line:   line - src.lineAt(file.Span.Start) + 1,
		Column: src.codePointsBefore(offset) - src.codePointsBefore(src.lineStarts[line]) + 1,
	}
}

// Line returns the line that holds offset, with its line break.
func (src *Source) Line(offset uint32) Span {
	src.indexOnce.Do(src.index)
	line := src.lineAt(offset)
	if line+1 == len(src.lineStarts) {
		return Span{src.lineStarts[line], uint32(len(src.Text))}
	}
	return Span{src.lineStarts[line], src.lineStarts[line+1]}
}

// LineBreak returns the length in bytes of the WGSL line break that s starts
// with, or 0.
func LineBreak(s string) int {
	switch {
	case s == "":
		return 0
	case s[0] == '\r' && len(s) > 1 && s[1] == '\n':
		return 2
	case '\n' <= s[0] && s[0] <= '\r':
		return 1
	case s[0] < utf8.RuneSelf:
		return 0
	}
	if r, n := utf8.DecodeRuneInString(s); r == '\u0085' || r == '\u2028' || r == '\u2029' {
		return n
	}
	return 0
}

// FileAt returns the file that holds offset.
func (src *Source) FileAt(offset uint32) File { return src.Files[src.FileIndex(offset)] }

// FileIndex returns the index in Files of the one that holds offset.
func (src *Source) FileIndex(offset uint32) int {
	after := sort.Search(len(src.Files), func(i int) bool { return src.Files[i].Span.Start > offset })
	return max(after-1, 0)
}

func (src *Source) lineAt(offset uint32) int {
	line, exact := slices.BinarySearch(src.lineStarts, offset)
	if !exact {
		line--
	}
	return line
}

func (src *Source) codePointsBefore(offset uint32) int {
	after := sort.Search(len(src.milestones), func(i int) bool { return src.milestones[i].offset > offset })
	m := src.milestones[after-1]
	return int(m.codePoints) + utf8.RuneCountInString(src.Text[m.offset:offset])
}

// index runs on the first request for a position, which a clean compilation
// never makes.
func (src *Source) index() {
	src.lineStarts, src.milestones = []uint32{0}, []milestone{{}}
	var count uint32
	for i, r := range src.Text {
		if i >= len(src.milestones)*milestoneGap {
			src.milestones = append(src.milestones, milestone{uint32(i), count})
		}
		count++
		// Of a CRLF, the line feed alone ends the line.
		if (r <= '\r' || r >= utf8.RuneSelf) && LineBreak(src.Text[i:]) == utf8.RuneLen(r) {
			src.lineStarts = append(src.lineStarts, uint32(i+utf8.RuneLen(r)))
		}
	}
}
