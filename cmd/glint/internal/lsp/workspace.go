package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/glint/glint/cmd/glint/internal/project"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A workspace is the files that the editor has open, over those on disk. It
// knows a file by its absolute path.
type workspace struct {
	folders   []string
	documents map[string]*document
	settings  settings
	finder    project.Finder
}

// settings have the meanings of the command's flags. Their folders are relative
// to the workspace's first.
type settings struct {
	Conditions    map[string]bool
	Constants     map[string]float64
	Root          string
	Dependencies  map[string]string
	FlattenBlocks bool
}

// A document is a file that is open in the editor.
type document struct {
	uri, path string
	version   int
	*text

	// These are made on demand, and dropped by a change.
	lexemes []syntax.Lexeme
	view    *view

	stale bool                    // found is out of date
	found map[string][]diagnostic // what its view says of each file
}

// setText gives a document new content. The compiler drops a byte order mark and
// the editor counts it, so a blank character of the same size takes its place.
func (d *document) setText(content string) {
	if rest, ok := strings.CutPrefix(content, ir.ByteOrderMark); ok {
		content = "\u200E" + rest
	}
	d.text = newText(content)
	d.lexemes = nil
}

// scan returns the document's tokens and comments.
func (d *document) scan() []syntax.Lexeme {
	if d.lexemes == nil {
		d.lexemes = syntax.ParseText(d.content, new(diag.List)).Lexemes
	}
	return d.lexemes
}

func (d *document) invalidate() {
	if d.view != nil {
		d.view.Release()
	}
	d.view = nil
	d.stale = true
}

// documentPath returns the path of a document. One that is no file, such as a
// new buffer, is given a folder of its own that is not on disk.
func documentPath(uri string) string {
	if path, ok := pathOf(uri); ok {
		return path
	}
	return filepath.Join(os.TempDir(), "glint-unsaved", url.QueryEscape(uri), "unsaved.wesl")
}

func (w *workspace) uriOf(path string) string {
	if d := w.documents[path]; d != nil {
		return d.uri // as the editor spells it
	}
	return fileURI(path)
}

func (w *workspace) document(uri string) (*document, error) {
	d := w.documents[documentPath(uri)]
	if d == nil {
		return nil, &responseError{codeInvalidParams, fmt.Sprintf("%.200s is not open", uri)}
	}
	return d, nil
}

func (w *workspace) didOpen(p didOpenParams) error {
	d := &document{uri: p.TextDocument.URI, path: documentPath(p.TextDocument.URI), version: p.TextDocument.Version}
	d.setText(p.TextDocument.Text)
	w.documents[d.path] = d
	w.changed(d.path)
	return nil
}

func (w *workspace) didChange(p didChangeParams) error {
	d, err := w.document(p.TextDocument.URI)
	if err != nil {
		return err
	}
	for _, change := range p.ContentChanges {
		span := ir.Span{End: uint32(len(d.content))}
		if change.Range != nil {
			span = d.span(*change.Range)
		}
		d.setText(d.content[:span.Start] + change.Text + d.content[span.End:])
	}
	d.version = p.TextDocument.Version
	w.changed(d.path)
	return nil
}

func (w *workspace) didClose(p documentParams) error {
	path := documentPath(p.TextDocument.URI)
	w.changed(path)
	delete(w.documents, path)
	return nil
}

// changed invalidates each document whose analysis has asked for a file.
func (w *workspace) changed(path string) {
	for _, d := range w.documents {
		if d.view == nil || d.view.opened[path] {
			d.invalidate()
		}
	}
}

func (w *workspace) diskChanged(struct{}) error {
	w.finder = project.Finder{}
	for _, d := range w.documents {
		d.invalidate()
	}
	return nil
}

func isAbsent(value json.RawMessage) bool {
	return value == nil || string(value) == "null" || string(value) == "{}" || string(value) == "[]"
}

// configure takes settings, which may lie within a section named glint. If there
// are none, the old ones stay.
func (w *workspace) configure(value json.RawMessage) error {
	if isAbsent(value) {
		return nil
	}
	var given struct {
		settings
		Glint *settings
	}
	if err := json.Unmarshal(value, &given); err != nil {
		return fmt.Errorf("the settings are not valid: %w", err)
	}
	switch {
	case given.Glint != nil:
		w.settings = *given.Glint
	case reflect.ValueOf(given.settings).IsZero():
		return nil // they are for another server
	default:
		w.settings = given.settings
	}
	if w.settings.Root != "" {
		w.settings.Root = w.absolute(w.settings.Root)
	}
	for name, folder := range w.settings.Dependencies {
		w.settings.Dependencies[name] = w.absolute(folder)
	}
	return w.diskChanged(struct{}{})
}

func (w *workspace) absolute(path string) string {
	if filepath.IsAbs(path) || len(w.folders) == 0 {
		absolute, _ := filepath.Abs(path) // without a working folder, nothing is found
		return absolute
	}
	return filepath.Join(w.folders[0], path)
}

// treeOf returns the WESL package of a file.
func (w *workspace) treeOf(path string) (*project.Tree, error) {
	// Of the roots in the settings, the innermost is the file's.
	root := ""
	for _, folder := range append(slices.Collect(maps.Values(w.settings.Dependencies)), w.settings.Root) {
		if len(folder) > len(root) && project.Holds(folder, path) {
			root = folder
		}
	}
	find := func() (*project.Tree, error) { return w.finder.Find(path, "") }
	if root != "" {
		find = func() (*project.Tree, error) { return w.finder.At(root) }
	}
	tree, err := find()
	if err != nil {
		return nil, err
	}
	return tree.With(w.settings.Dependencies), nil
}

// unsaved returns the text of each document, by path.
func (w *workspace) unsaved() map[string]string {
	texts := make(map[string]string, len(w.documents))
	for path, d := range w.documents {
		texts[path] = d.content
	}
	return texts
}

// read returns the text of a file as the compiler sees it, or "" if it cannot be read.
func (w *workspace) read(path string) string {
	if d := w.documents[path]; d != nil {
		return d.content
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	content, _ := io.ReadAll(io.LimitReader(f, syntax.MaxSourceSize)) // what was read may still be of use
	return strings.TrimPrefix(string(content), ir.ByteOrderMark)
}

// shaders returns the documents, and the shaders in the workspace and in some
// further folders, sorted. It passes over hidden folders and those of npm.
func (w *workspace) shaders(ctx context.Context, further ...string) ([]string, error) {
	paths := slices.Collect(maps.Keys(w.documents))
	for _, folder := range slices.Concat(w.folders, further) {
		err := fs.WalkDir(os.DirFS(folder), ".", func(name string, d fs.DirEntry, err error) error {
			switch {
			case err != nil || name == ".":
				return ctx.Err() // a folder that cannot be read has nothing to import
			case d.IsDir() && (d.Name()[0] == '.' || d.Name() == "node_modules"):
				return fs.SkipDir
			case !d.IsDir() && project.IsShader(name):
				paths = append(paths, filepath.Join(folder, name))
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}
