package lsp

import (
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/glint/glint/internal/ir"
)

// A text converts between the byte offsets of one file and the protocol's
// positions. Its lines end at LF, CRLF or CR, and not at WGSL's other line breaks.
type text struct {
	content string
	starts  []uint32 // of each line

	// The last conversion, from which the next one in the line goes on. Many places
	// in one long line then cost its length, and not that for each.
	lastOffset uint32
	last       position
}

func newText(content string) *text {
	t := &text{content: content, starts: []uint32{0}}
	for i := range len(content) {
		if content[i] == '\n' || content[i] == '\r' && !strings.HasPrefix(content[i:], "\r\n") {
			t.starts = append(t.starts, uint32(i+1))
		}
	}
	return t
}

// line returns the span of a line, without its end.
func (t *text) line(n int) ir.Span {
	start, end := t.starts[n], uint32(len(t.content))
	if n+1 < len(t.starts) {
		end = t.starts[n+1]
	}
	return ir.Span{Start: start, End: start + uint32(len(strings.TrimRight(t.content[start:end], "\r\n")))}
}

func (t *text) slice(span ir.Span) string { return t.content[span.Start:span.End] }

// offset converts a position. One past the end of its line or of the text stands for that end.
func (t *text) offset(p position) uint32 {
	if p.Line >= len(t.starts) {
		return uint32(len(t.content))
	}
	line := t.line(max(p.Line, 0))
	units := 0
	for i, r := range t.slice(line) {
		units += utf16.RuneLen(r)
		if units > p.Character {
			return line.Start + uint32(i)
		}
	}
	return line.End
}

func (t *text) span(r textRange) ir.Span {
	start, end := t.offset(r.Start), t.offset(r.End)
	return ir.Span{Start: min(start, end), End: max(start, end)}
}

func (t *text) position(offset uint32) position {
	offset = min(offset, uint32(len(t.content)))
	line, isStart := slices.BinarySearch(t.starts, offset)
	if !isStart {
		line--
	}
	if line != t.last.Line || offset < t.lastOffset {
		t.lastOffset = t.starts[line]
		t.last = position{Line: line}
	}
	for t.lastOffset < offset {
		r, size := utf8.DecodeRuneInString(t.content[t.lastOffset:])
		t.lastOffset += uint32(size)
		t.last.Character += utf16.RuneLen(r)
	}
	return t.last
}

func (t *text) rangeOf(span ir.Span) textRange {
	return textRange{t.position(span.Start), t.position(span.End)}
}

// touches reports whether an offset is within a span or at its end, as a cursor is after a word.
func touches(span ir.Span, offset uint32) bool { return span.Start <= offset && offset <= span.End }

// drivePath matches the path of a URI on Windows. Editors differ in the case of the letter.
var drivePath = regexp.MustCompile(`^/[A-Za-z]:`)

// pathOf returns the absolute path that a file URI stands for.
func pathOf(uri string) (path string, ok bool) {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" || u.Path == "" {
		return "", false
	}
	path = u.Path
	switch {
	case u.Host != "" && u.Host != "localhost":
		path = "//" + u.Host + path // a share
	case drivePath.MatchString(path):
		path = strings.ToUpper(path[:2]) + path[2:]
		if filepath.VolumeName(path[1:]) != "" {
			path = path[1:]
		}
	}
	return filepath.Clean(filepath.FromSlash(path)), true
}

// fileURI undoes pathOf.
func fileURI(path string) string {
	u := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	if share, ok := strings.CutPrefix(u.Path, "//"); ok {
		u.Host, u.Path, _ = strings.Cut(share, "/")
	}
	u.Path = "/" + strings.TrimPrefix(u.Path, "/")
	return u.String()
}
