package format

import (
	"strings"
	"unicode/utf8"
)

const (
	indentUnit = "  "
	// maxAligned is the width of code past which a line's comment does not draw
	// those of its neighbors out to it.
	maxAligned = 80
)

// A page collects lines, so that the comments at their ends can be aligned.
type page struct{ lines []line }

type line struct {
	indent  int
	code    []byte
	comment string // a line comment that follows the code
}

func (l *line) isBlank() bool { return len(l.code) == 0 }

// current returns the line that is being written.
func (p *page) current() *line {
	if len(p.lines) == 0 {
		p.lines = append(p.lines, line{})
	}
	return &p.lines[len(p.lines)-1]
}

func (p *page) indent() int { return p.current().indent }

// breakLine starts a line, perhaps after a blank one. A file starts with neither.
func (p *page) breakLine(indent int, blank bool) {
	if p.current().isBlank() {
		return
	}
	if blank {
		p.lines = append(p.lines, line{})
	}
	p.lines = append(p.lines, line{indent: indent})
}

func (p *page) write(text string, spaced bool) {
	l := p.current()
	if spaced && !l.isBlank() {
		l.code = append(l.code, ' ')
	}
	l.code = append(l.code, text...)
}

func (p *page) writeComment(c comment, spaced bool) {
	l := p.current()
	lines := strings.Split(c.text, "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " \t\r")
	}
	if c.endsLine() && !l.isBlank() {
		l.comment = lines[0]
		return
	}
	if l.isBlank() {
		reindent(lines[1:], c.indent, strings.Repeat(indentUnit, l.indent))
	}
	p.write(strings.Join(lines, "\n"), spaced)
}

// reindent moves the later lines of a comment along with its first, if they all
// have at least its indentation.
func reindent(lines []string, from, to string) {
	for _, text := range lines {
		if text != "" && !strings.HasPrefix(text, from) {
			return
		}
	}
	for i, text := range lines {
		if text != "" {
			lines[i] = to + text[len(from):]
		}
	}
}

// String returns the text of the page. The comments that end a run of lines of
// one indentation start in one column.
func (p *page) String() string {
	var text strings.Builder
	for lines := p.lines; len(lines) > 0; {
		n, width := alignedRun(lines)
		for _, l := range lines[:n] {
			if !l.isBlank() {
				text.WriteString(strings.Repeat(indentUnit, l.indent))
				text.Write(l.code)
			}
			if l.comment != "" {
				text.WriteString(strings.Repeat(" ", 1+width-utf8.RuneCount(l.code)) + l.comment)
			}
			text.WriteByte('\n')
		}
		lines = lines[n:]
	}
	// The last line is that of the token which ends the file, and is blank.
	return strings.TrimSuffix(text.String(), "\n")
}

// alignedRun returns how many of the first lines have their comments aligned, at
// least one, and the width of the widest.
func alignedRun(lines []line) (n, width int) {
	for ; n < len(lines); n++ {
		l := &lines[n]
		w := utf8.RuneCount(l.code)
		if l.comment == "" || l.indent != lines[0].indent || w > maxAligned {
			break
		}
		width = max(width, w)
	}
	if n == 0 {
		return 1, utf8.RuneCount(lines[0].code)
	}
	return n, width
}
