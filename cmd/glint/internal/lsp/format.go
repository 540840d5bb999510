package lsp

import (
	"context"
	"strings"

	"github.com/glint/glint/cmd/glint/internal/format"
	"github.com/glint/glint/internal/ir"
)

// format changes only the lines that differ, so that the editor keeps its marks.
func (s *server) format(_ context.Context, p documentParams) ([]textEdit, error) {
	d, err := s.document(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	formatted, err := format.Source(d.path, d.content)
	if err != nil {
		return nil, nil // the syntax error shows already, and editors format at each save
	}
	starts := []uint32{0} // of the lines as package format counts them
	for line := range strings.Lines(d.content) {
		starts = append(starts, starts[len(starts)-1]+uint32(len(line)))
	}
	edits := []textEdit{}
	for _, e := range format.Edits(d.content, d.withLineEnds(formatted)) {
		edits = append(edits, textEdit{d.rangeOf(ir.Span{Start: starts[e.Start], End: starts[e.End]}), strings.Join(e.Lines, "")})
	}
	return edits, nil
}

// withLineEnds gives new text the line ends of the document, which are the editor's choice.
func (d *document) withLineEnds(text string) string {
	if !strings.Contains(d.content, "\r\n") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
}
