package shader

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// Compile checks a WGSL module. The name appears in diagnostics. The error, if
// there is one, is a [Diagnostics] that holds any warnings too.
func Compile(name, source string) (*Module, error) {
	source = strings.TrimPrefix(source, ir.ByteOrderMark)
	source = source[:min(len(source), syntax.MaxSourceSize+1)] // enough for the parser to refuse
	src := &ir.Source{Text: source, Files: []ir.File{{Name: name, Span: ir.Span{End: uint32(len(source))}}}}
	return newModule(front.Compile(src))
}

// CompileFS compiles several files as one module: each sees the declarations and
// directives of all. The error is a [Diagnostics], unless a file cannot be read.
func CompileFS(fsys fs.FS, names ...string) (*Module, error) {
	if len(names) == 0 {
		return nil, errors.New("shader: CompileFS needs the name of at least one file")
	}
	var text strings.Builder
	src := new(ir.Source)
	for i, name := range names {
		if separators := max(i-1, 0); text.Len()-separators > syntax.MaxSourceSize { // the parser will refuse
			break
		}
		data, err := readAtMost(fsys, name, int64(len(ir.ByteOrderMark)+syntax.MaxSourceSize+1))
		if err != nil {
			return nil, fmt.Errorf("shader: %w", err)
		}
		if i > 0 {
			text.WriteByte('\n')
		}
		start := text.Len()
		text.WriteString(strings.TrimPrefix(string(data), ir.ByteOrderMark))
		src.Files = append(src.Files, ir.File{Name: name, Span: ir.Span{Start: uint32(start), End: uint32(text.Len())}})
	}
	src.Text = text.String()
	return newModule(front.Compile(src))
}

func readAtMost(fsys fs.FS, name string, limit int64) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, limit))
}

// newModule returns the module with its warnings, or else the diagnostics as the error.
func newModule(r front.Result) (*Module, error) {
	var found error
	if len(r.Found.Items) > 0 {
		found = newDiagnostics(r.Source, &r.Found)
	}
	if r.Module == nil {
		return nil, found
	}
	return (*Module)(ir.NewHandle(r.Module, found)), nil
}
