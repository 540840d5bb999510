package lsp

import (
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/ir"
)

// source is what editors show as the origin of a diagnostic.
const source = "glint"

var severities = [...]int{diag.Error: severityError, diag.Warning: severityWarning, diag.Info: severityInformation}

// publish checks the stale documents, and sends the diagnostics of those and of
// each other file for which they have changed. A file has what any document finds
// in it, so an error in an import shows there even if that is not open.
func (s *server) publish() {
	type key struct {
		path, message string
		where         textRange
	}
	seen := map[key]bool{}
	current := map[string][]diagnostic{}
	checked := map[string]bool{}
	for _, path := range slices.Sorted(maps.Keys(s.documents)) {
		d := s.documents[path]
		if d.stale {
			d.stale = false // first, so that a fault in the check is not repeated for every message
			d.found = s.check(d)
			checked[path] = true
		}
		for file, found := range d.found {
			current[file] = slices.Grow(current[file], len(found))
			for _, item := range found {
				if k := (key{file, item.Message, item.Range}); !seen[k] {
					seen[k] = true
					current[file] = append(current[file], item)
				}
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(s.published)) {
		if _, ok := current[path]; !ok {
			s.send(path, s.published[path].URI, nil)
			delete(s.published, path)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(current)) {
		if checked[path] || !reflect.DeepEqual(s.published[path].Diagnostics, orEmpty(current[path])) {
			s.send(path, s.uriOf(path), current[path])
		}
	}
}

func (s *server) send(path, uri string, found []diagnostic) {
	params := publishDiagnosticsParams{URI: uri, Diagnostics: orEmpty(found)}
	if d := s.documents[path]; d != nil {
		params.Version = new(d.version)
	}
	s.published[path] = params
	s.conn.notify("textDocument/publishDiagnostics", params)
}

// orEmpty returns a list that is not null in JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// check returns what a document's view finds in each file. The document always has an entry.
func (s *server) check(d *document) map[string][]diagnostic {
	found := map[string][]diagnostic{d.path: nil}
	v, err := s.viewOf(d)
	if err != nil { // a wesl.toml or a setting is wrong
		found[d.path] = []diagnostic{{Severity: severityError, Source: source, Message: err.Error()}}
		return found
	}
	for _, item := range v.Diagnostics {
		path, converted := s.convert(v, item)
		if path == "" {
			path, converted.Range = d.path, textRange{}
		}
		found[path] = append(found[path], converted)
	}
	for _, span := range v.Tree.Inactive {
		if v.inRoot(span) {
			found[d.path] = append(found[d.path], diagnostic{
				Range: d.rangeOf(span), Severity: severityHint, Source: source, Tags: []int{tagUnnecessary},
				Message: "the conditions turn this code off",
			})
		}
	}
	return found
}

// convert returns a diagnostic as the client takes it, and its file.
func (s *server) convert(v *view, d *diag.Diagnostic) (path string, converted diagnostic) {
	p, t := v.locate(d.Span)
	converted = diagnostic{Range: t.rangeOf(p.span), Severity: severities[d.Severity], Source: source, Message: d.Message}
	if d.Help != "" {
		converted.Message += "\nhelp: " + d.Help
	}
	for _, note := range d.Notes {
		if where, ok := s.location(v, note.Span); ok && note.Span != (ir.Span{}) {
			converted.Related = append(converted.Related, relatedNote{where, note.Message})
		} else {
			converted.Message += "\nnote: " + note.Message
		}
	}
	return p.path, converted
}

// codeActions offers the fix of each diagnostic in a range.
func (s *server) codeActions(_ context.Context, p rangeParams) ([]codeAction, error) {
	d, err := s.document(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	v, err := s.viewOf(d)
	if err != nil {
		return nil, err
	}
	span := d.span(p.Range)
	actions := []codeAction{}
	for _, item := range v.Diagnostics {
		if item.Fix == (diag.Fix{}) || item.Span.Start > span.End || item.Span.End < span.Start {
			continue
		}
		where, ok := s.location(v, item.Fix.Span)
		if !ok {
			continue
		}
		_, converted := s.convert(v, item)
		edit := textEdit{where.Range, d.withLineEnds(item.Fix.Text)}
		actions = append(actions, codeAction{
			Title: item.Help, Kind: "quickfix", Diagnostics: []diagnostic{converted},
			Edit: workspaceEdit{map[string][]textEdit{where.URI: {edit}}},
		})
	}
	return actions, nil
}
