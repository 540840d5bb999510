package link

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A file is the source of a module, parsed.
type file struct {
	syntax.File
	index        int32 // in Linker.files
	module       *module
	path         string // within its package's file system; "" for the constants
	syntaxErrors []*diag.Diagnostic

	used        bool // a name has been looked up in it
	contributes bool // one of its declarations has been reached

	// These are set by checkWildcards.
	wildcards     []wildcard
	lacksWildcard bool // the module of one is missing, so any name might have come from it
}

// A File says where a file of a link came from.
type File struct {
	Package string // its key in Options.Packages; "" for the root's file system
	Path    string // within that file system; "" for the module of the constants
	Span    ir.Span
}

// Files returns the files that were read, the root first. They are parallel to Source.Files.
func (l *Linker) Files() []File {
	files := make([]File, len(l.files))
	for i, f := range l.files {
		files[i] = File{f.module.pkg.name, f.path, f.Span}
	}
	return files
}

var (
	errTooLarge = fmt.Errorf("the module's source is larger than the limit of %d MiB", syntax.MaxSourceSize>>20)
	errTooMany  = fmt.Errorf("the module has more files than the limit of %d", MaxFiles)
)

// openRoot reads the root. Its module path is that of its file.
func (l *Linker) openRoot(name string) error {
	if !fs.ValidPath(name) {
		return fmt.Errorf(`%w: the path of the root must lie within the file system, with '/' between its names and no "." or ".."`,
			&fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid})
	}
	m := l.own.top
	if stem := strings.TrimSuffix(name, path.Ext(name)); stem != m.stem() {
		for segment := range strings.SplitSeq(stem, "/") {
			m = m.child(segment)
		}
	}
	text, err := l.read(l.own.fsys, name)
	switch {
	case errors.Is(err, errTooLarge):
		l.errs.Errorf(ir.Span{End: 1}, "%v", err)
		text = []byte(" ") // a place for the error
	case err != nil:
		return err
	}
	l.parse(m, name, text)
	return nil
}

// open returns the file of a module, which it reads on the first call.
func (l *Linker) open(m *module) (*file, error) {
	if m.file == nil && m.err == nil {
		m.file, m.err = l.find(m)
	}
	return m.file, m.err
}

func (l *Linker) find(m *module) (*file, error) {
	if m.pkg.fsys == nil {
		if m.parent != nil {
			return nil, fs.ErrNotExist
		}
		return l.parse(m, "", constantsText(l.options.Constants)), nil
	}
	for _, extension := range extensions {
		name := m.stem() + extension
		if m.pkg == l.own && name == l.root().path {
			return l.root(), nil
		}
		text, err := l.read(m.pkg.fsys, name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return nil, err
		}
		return l.parse(m, name, text), nil
	}
	return nil, fs.ErrNotExist
}

// read returns the text of a file, which is valid until the next call. It reads
// no more than the limits leave room for.
func (l *Linker) read(fsys fs.FS, name string) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if len(l.files) >= MaxFiles {
		return nil, errTooMany
	}
	room := syntax.MaxSourceSize - l.size
	l.scratch.Reset()
	if _, err := l.scratch.ReadFrom(io.LimitReader(f, int64(len(ir.ByteOrderMark)+room+1))); err != nil {
		return nil, err
	}
	text := bytes.TrimPrefix(l.scratch.Bytes(), []byte(ir.ByteOrderMark))
	if len(text) > room {
		l.size = syntax.MaxSourceSize // so that no other file is read as far
		return nil, errTooLarge
	}
	return text, nil
}

// parse adds a file to the source and to the tree.
func (l *Linker) parse(m *module, name string, text []byte) *file {
	l.text.Grow(len(text) + 1)
	if len(l.files) > 0 {
		l.text.WriteByte('\n')
	}
	span := ir.Span{Start: uint32(l.text.Len()), End: uint32(l.text.Len() + len(text))}
	l.text.Write(text)
	l.size += len(text)
	src := l.tree.Source
	src.Text = l.text.String()
	src.Files = append(src.Files, ir.File{Name: m.pkg.fileName(name), Span: span, Module: m.String()})

	var errs diag.List
	f := &file{File: *l.parser.ParseFile(len(l.files), &errs), index: int32(len(l.files)), module: m, path: name}
	f.syntaxErrors = errs.Items
	l.files = append(l.files, f)
	for _, g := range l.tree.Globals[f.Globals.First:] {
		l.globals = append(l.globals, global{Global: g, file: f})
	}
	l.imports = append(l.imports, make([]imported, f.Imports.Len())...)
	l.declareNames(f)
	return f
}
