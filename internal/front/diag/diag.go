// Package diag collects the errors and warnings of a compilation. Every stage
// adds to one List; package shader turns its spans into lines and columns.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/internal/ir"
)

// MaxErrors is the number of errors at which a List is full. It bounds the
// warnings too, separately.
const MaxErrors = 100

// A Severity says how grave a diagnostic is.
type Severity uint8

// The severities of WGSL's diagnostic filters.
const (
	Error Severity = iota
	Warning
	Info
	Off
)

// String returns the severity as a diagnostic filter spells it.
func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Info: "info", Off: "off"}[s]
}

// A Diagnostic is one finding about a span of the source.
type Diagnostic struct {
	Severity Severity
	Span     ir.Span
	Message  string
	Notes    []Note
	Help     string // the cure, where it is known
	Fix      Fix    // the cure as an edit, where the help is that exact
}

// A Fix replaces the source under Span with Text. The zero Fix is none.
type Fix struct {
	Span ir.Span
	Text string
}

// New returns a diagnostic that is in no list yet.
func New(severity Severity, span ir.Span, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: severity, Span: span, Message: sprintf(format, args...)}
}

// A Note shows another place that bears on a diagnostic. One with the zero
// Span has no place, and may be several lines long.
type Note struct {
	Span    ir.Span
	Message string
}

// Notef adds a note, and returns d.
//
//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (d *Diagnostic) Notef(span ir.Span, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{span, sprintf(format, args...)})
	return d
}

// Helpf sets the help, and returns d.
//
//go:noinline // Inlined at each of its many calls, it would add kilobytes to a web page.
func (d *Diagnostic) Helpf(format string, args ...any) *Diagnostic {
	d.Help = sprintf(format, args...)
	return d
}

// A List holds diagnostics in the order of their discovery. The zero value is
// empty and ready to use.
type List struct {
	Items  []*Diagnostic
	errors int
}

// Reset empties the list.
func (l *List) Reset() { *l = List{} }

// Errors returns the number of errors reported, including any that were
// dropped.
func (l *List) Errors() int { return l.errors }

// Full reports whether further errors would be dropped, so that a stage may as
// well stop.
func (l *List) Full() bool { return l.errors >= MaxErrors }

// Errorf reports an error. The result, never nil, takes notes and help.
func (l *List) Errorf(span ir.Span, format string, args ...any) *Diagnostic {
	return l.Addf(Error, span, format, args...)
}

// Addf is Errorf for any severity. It drops a diagnostic that is Off.
func (l *List) Addf(severity Severity, span ir.Span, format string, args ...any) *Diagnostic {
	d := &Diagnostic{Severity: severity, Span: span}
	if l.add(d) {
		d.Message = sprintf(format, args...)
	}
	return d
}

// Add reports diagnostics that were made earlier.
func (l *List) Add(ds ...*Diagnostic) {
	for _, d := range ds {
		l.add(d)
	}
}

// add reports whether there was room for d.
func (l *List) add(d *Diagnostic) bool {
	earlier := len(l.Items) - min(l.errors, MaxErrors) // of those that are no errors
	if d.Severity == Error {
		earlier = l.errors
		l.errors++
	}
	if d.Severity == Off || earlier >= MaxErrors {
		return false
	}
	l.Items = append(l.Items, d)
	return true
}

// Sort puts the diagnostics in source order.
func (l *List) Sort() {
	slices.SortStableFunc(l.Items, func(a, b *Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}

// maxOperand bounds, in bytes, each name or type in a message. One of any length
// is valid, and may be quoted by every error.
const maxOperand = 1500

func sprintf(format string, args ...any) string {
	cutOperands(args)
	return fmt.Sprintf(format, args...)
}

func cutOperands(args []any) {
	for i, arg := range args {
		text, _ := arg.(string)
		if t, ok := arg.(*ir.Type); ok {
			text = t.String()
		}
		if len(text) > maxOperand {
			args[i] = strings.ToValidUTF8(text[:maxOperand], "") + "..."
		}
	}
}

// Shorten cuts a piece of source down to what a message can quote.
func Shorten(text string) string {
	const maxQuoted = 48
	count := 0
	for i := range text {
		count++
		if count > maxQuoted || ir.LineBreak(text[i:]) > 0 {
			return text[:i] + "..."
		}
	}
	return text
}
