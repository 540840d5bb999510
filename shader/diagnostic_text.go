package shader

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// String returns the diagnostic for people to read, without a final newline. The
// first line has the form that editors recognize.
//
//	scale.wgsl:9:13: error: cannot multiply 'vec3<f32>' by 'u32'
//	  9 |   data[i] = data[i] * params.count;
//	    |             ^^^^^^^^^^^^^^^^^^^^^^
//	    = help: convert with f32(params.count)
func (d Diagnostic) String() string { return d.Render(false) }

// Render is like String, with ANSI colors for a terminal if color is set.
func (d Diagnostic) Render(color bool) string {
	lastLine := d.Line
	for _, note := range d.Notes {
		lastLine = max(lastLine, note.Line)
	}
	r := renderer{color: color, gutter: len(strconv.Itoa(lastLine)) + 2}
	r.entry(&d, d.Severity.String())
	if d.Help != "" {
		r.remark("help", d.Help)
	}
	for _, note := range d.Notes {
		if note.Line == 0 {
			r.remark("note", note.Message)
		} else {
			r.entry(&note, "note")
		}
	}
	return strings.Join(r.lines, "\n")
}

// Parameters of ANSI's "select graphic rendition" sequence.
const (
	bold   = "1"
	red    = "1;31"
	yellow = "1;33"
	blue   = "1;34"
	cyan   = "1;36"
)

type renderer struct {
	lines  []string
	color  bool
	gutter int // the width of the column of line numbers
}

func (r *renderer) paint(style, text string) string {
	if !r.color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// entry writes a message with its place and its line of source.
func (r *renderer) entry(d *Diagnostic, label string) {
	style := cyan
	switch d.Severity {
	case Error:
		style = red
	case Warning:
		style = yellow
	}
	place := d.File
	if d.Line > 0 {
		place = fmt.Sprintf("%s:%d:%d", d.File, d.Line, d.Column)
	}
	if place != "" {
		place = r.paint(bold, place+":") + " "
	}
	r.lines = append(r.lines, place+r.paint(style, label+":")+" "+r.paint(bold, printable(d.Message)))
	if e := d.excerpt; e.carets > 0 {
		r.lines = append(r.lines,
			r.paint(blue, fmt.Sprintf("%*d |", r.gutter, d.Line))+" "+e.text,
			r.paint(blue, fmt.Sprintf("%*s |", r.gutter, ""))+" "+strings.Repeat(" ", e.indent)+r.paint(style, strings.Repeat("^", e.carets)))
	}
}

// remark writes a message that has no place, below the entry that it is about.
func (r *renderer) remark(label, message string) {
	indent := strings.Repeat(" ", r.gutter+1)
	message = strings.ReplaceAll(printable(message), "\n", "\n"+indent+"  ")
	r.lines = append(r.lines, indent+r.paint(blue, "=")+" "+r.paint(bold, label+":")+" "+message)
}

// printable replaces what a terminal would act on or hide, for messages may quote
// the source.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) {
			return r
		}
		return utf8.RuneError
	}, text)
}
