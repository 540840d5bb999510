package shader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// A Severity says how grave a diagnostic is. Only an error rejects a shader.
type Severity int

// The severities, gravest first.
const (
	Error Severity = iota
	Warning
	Info
)

var severityNames = []string{Error: "error", Warning: "warning", Info: "info"}

// String returns "error", "warning" or "info".
func (s Severity) String() string {
	if s < Error || s > Info {
		return fmt.Sprintf("Severity(%d)", int(s))
	}
	return severityNames[s]
}

// MarshalText returns the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText sets s from its name.
func (s *Severity) UnmarshalText(text []byte) error {
	i := slices.Index(severityNames, string(text))
	if i < 0 {
		return fmt.Errorf("shader: unknown severity %q", text)
	}
	*s = Severity(i)
	return nil
}

// A Diagnostic is an error in a shader, or a remark about one.
//
// Lines and columns count from 1, and columns count code points. The end is just
// past the text in question. All four are 0 if the diagnostic has no place in the
// source, as when an unknown override is given a value.
type Diagnostic struct {
	Severity  Severity `json:"severity"`
	Message   string   `json:"message"`
	File      string   `json:"file"`
	Line      int      `json:"line"`
	Column    int      `json:"column"`
	EndLine   int      `json:"endLine"`
	EndColumn int      `json:"endColumn"`

	// Help is the cure, where it is known.
	Help string `json:"help,omitempty"`
	// Notes show the other end of the matter: the first of two declarations, say,
	// or the path of a non-uniform value. Each has the severity Info, and no help
	// or notes of its own.
	Notes []Diagnostic `json:"notes,omitempty"`

	excerpt excerpt
}

// Diagnostics is a list of diagnostics in source order. It is the type of the
// errors that compiling and specializing return, which hold any warnings too.
type Diagnostics []Diagnostic

// Error returns every diagnostic as [Diagnostic.String] does, one after another.
func (ds Diagnostics) Error() string {
	texts := make([]string, len(ds))
	for i, d := range ds {
		texts[i] = d.String()
	}
	return strings.Join(texts, "\n")
}

// newDiagnostics locates and sorts what the stages reported.
func newDiagnostics(src *ir.Source, list *diag.List) Diagnostics {
	list.Sort()
	ds := make(Diagnostics, len(list.Items))
	for i, item := range list.Items {
		d := locate(src, item.Span, Severity(item.Severity), item.Message)
		d.Help = item.Help
		for _, note := range item.Notes {
			d.Notes = append(d.Notes, locate(src, note.Span, Info, note.Message))
		}
		ds[i] = d
	}
	if list.Full() {
		last := &ds[len(ds)-1]
		last.Notes = append(last.Notes, locate(src, ir.Span{}, Info, fmt.Sprintf("stopped after %d errors", diag.MaxErrors)))
	}
	return ds
}

func locate(src *ir.Source, span ir.Span, severity Severity, message string) Diagnostic {
	d := Diagnostic{Severity: severity, Message: message}
	if span == (ir.Span{}) {
		if len(src.Files) > 0 {
			d.File = src.Files[0].Name
		}
		return d
	}
	start, end := src.Position(span.Start), src.Position(span.End)
	d.File = start.File
	d.Line = start.Line
	d.Column = start.Column
	d.EndLine = end.Line
	d.EndColumn = end.Column
	d.excerpt = newExcerpt(src.Text, span, start.Column)
	return d
}
