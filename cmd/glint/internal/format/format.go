// Package format lays out WGSL and WESL text in one style.
//
// The compiler's parser judges the text, and hands over its tokens and comments.
// The formatter works on those and not on the tree, which lacks what conditions
// turn off. It changes only the space between them, and the commas and semicolons
// that the grammar leaves optional, so it cannot change what a shader means.
//
// There are three steps: scan finds the role of each bracket, punctuate settles
// the optional tokens, and a printer places what is left on lines.
package format

import (
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader"
)

// Source returns text formatted, with LF line ends and no byte order mark. If it
// does not parse, the error is a [shader.Diagnostics] for a file of this name.
func Source(name, text string) (string, error) {
	text = strings.TrimPrefix(text, ir.ByteOrderMark)
	var found diag.List
	tree := syntax.ParseText(text, &found)
	if found.Errors() > 0 {
		return "", syntaxErrors(name, tree.Source, &found)
	}
	return layOut(punctuate(scan(text, tree.Lexemes))), nil
}

func syntaxErrors(name string, source *ir.Source, found *diag.List) (errs shader.Diagnostics) {
	for _, d := range found.Items {
		if d.Severity != diag.Error {
			continue
		}
		start, end := source.Position(d.Span.Start), source.Position(d.Span.End)
		errs = append(errs, shader.Diagnostic{
			Message: d.Message, Help: d.Help,
			File: name, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column,
		})
	}
	return errs
}
