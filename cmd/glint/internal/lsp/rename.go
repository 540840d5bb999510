package lsp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/glint/glint/cmd/glint/internal/project"
	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// renameTarget returns the name at a cursor, if it is the user's to change.
func (s *server) renameTarget(p positionParams) (cursor, front.Reference, error) {
	c, err := s.cursorAt(p)
	if err != nil {
		return c, front.Reference{}, err
	}
	name, ok := c.referenceAt(c.offset)
	if !ok {
		return c, name, errors.New("there is no declared name here")
	}
	word := c.Source.Slice(name.Span)
	if name.Decl == 0 {
		return c, name, fmt.Errorf("'%s' is predeclared", word)
	}
	if word != c.nameOf(name.Decl) {
		return c, name, nil // an import has given it this name
	}
	path := c.symbolOf(name.Decl).path
	if path == "" {
		return c, name, fmt.Errorf("'%s' is a constant of the host's", word)
	}
	if !s.owns(c, path) {
		return c, name, fmt.Errorf("'%s' is declared outside the workspace, in %s", word, path)
	}
	return c, name, nil
}

// owns reports whether a file is the user's to edit, and not a dependency's.
func (s *server) owns(c cursor, path string) bool {
	return project.Holds(c.tree.Root, path) || slices.ContainsFunc(s.folders, func(folder string) bool { return project.Holds(folder, path) })
}

func (s *server) prepareRename(_ context.Context, p positionParams) (textRange, error) {
	c, name, err := s.renameTarget(p)
	if err != nil {
		return textRange{}, err
	}
	return c.doc.rangeOf(name.Span), nil
}

// rename makes its edits on a copy first. It refuses unless every name in every
// variant that it looked at still means what it did.
func (s *server) rename(ctx context.Context, p renameParams) (*workspaceEdit, error) {
	c, name, err := s.renameTarget(p.positionParams)
	if err != nil {
		return nil, err
	}
	if !syntax.IsName(p.NewName) {
		return nil, fmt.Errorf("%.100q cannot be a name: it must be an identifier, and no keyword or reserved word", p.NewName)
	}
	found, err := s.search(ctx, c, name, p.NewName)
	if err != nil {
		return nil, err
	}
	edit := &workspaceEdit{Changes: map[string][]textEdit{}}
	texts := s.unsaved()
	for _, file := range found.files {
		// Where an import has given it another name, that stays.
		spans := slices.DeleteFunc(found.spansIn(file), func(span ir.Span) bool { return file.slice(span) != found.word })
		if err := file.checkUnderstood(found.word, len(spans) > 0); err != nil {
			return nil, err
		}
		uri := s.uriOf(file.path)
		for _, span := range spans {
			edit.Changes[uri] = append(edit.Changes[uri], textEdit{file.rangeOf(span), p.NewName})
		}
		texts[file.path] = replaceSpans(file.content, spans, p.NewName)
	}
	for _, file := range found.files {
		if err := s.checkUnchanged(ctx, file, texts); err != nil {
			return nil, fmt.Errorf("cannot rename '%s' to '%s': %w", found.word, p.NewName, err)
		}
	}
	return edit, nil
}

// checkUnderstood refuses a rename that could miss a place in the file.
func (f *searchedFile) checkUnderstood(word string, isEdited bool) error {
	if len(f.unsure) > 0 {
		return fmt.Errorf("cannot tell what '%s' means at %s:%d: an error hides it, or no conditions turn it on",
			word, filepath.Base(f.path), f.position(f.unsure[0].Start).Line+1)
	}
	if f.damaged && isEdited {
		return fmt.Errorf("a syntax error in %s may hide uses of '%s': mend it first", filepath.Base(f.path), word)
	}
	return nil
}

func replaceSpans(content string, spans []ir.Span, with string) string {
	var result strings.Builder
	end := uint32(0)
	for _, span := range spans {
		result.WriteString(content[end:span.Start])
		result.WriteString(with)
		end = span.End
	}
	return result.String() + content[end:]
}

// checkUnchanged analyzes a file again with the renamed texts. The declarations of
// a tree are numbered in order, so the same meanings have the same numbers.
func (w *workspace) checkUnchanged(ctx context.Context, file *searchedFile, texts map[string]string) error {
	for _, before := range file.variants {
		if err := ctx.Err(); err != nil {
			return err
		}
		v, err := w.analyze(file.path, before.conditions, texts)
		if err != nil {
			return err
		}
		err = compareVariants(v, before)
		v.Release()
		if err != nil {
			return err
		}
	}
	return nil
}

func compareVariants(v *view, before variant) error {
	where := func(span ir.Span) string {
		p := v.Source.Position(span.Start)
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	after := variantOf(v, before.conditions)
	if after.errors > before.errors && before.errors == 0 {
		first := v.Diagnostics[slices.IndexFunc(v.Diagnostics, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error })]
		return fmt.Errorf("%s would have an error: %s", where(first.Span), first.Message)
	}
	for i, name := range v.references()[:min(len(before.decls), len(after.decls))] {
		if name.Decl != before.decls[i] {
			return fmt.Errorf("'%s' at %s would name another declaration", v.Source.Slice(name.Span), where(name.Span))
		}
	}
	if after.errors > before.errors || len(after.decls) != len(before.decls) {
		return fmt.Errorf("it would clash with another name in %s", v.Source.Files[0].Name)
	}
	return nil
}
