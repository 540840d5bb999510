package shader

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/glint/glint/internal/front/check"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/lower"
	"github.com/glint/glint/internal/front/order"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/front/uniformity"
	"github.com/glint/glint/internal/ir"
)

const byteOrderMark = "\uFEFF"

// Compile checks a WGSL module. The name appears in diagnostics. The error, if
// there is one, is a [Diagnostics] that holds any warnings too.
func Compile(name, source string) (*Module, error) {
	source = strings.TrimPrefix(source, byteOrderMark)
	source = source[:min(len(source), syntax.MaxSourceSize+1)] // enough for the parser to refuse
	return compile(&ir.Source{Text: source, Files: []ir.File{{Name: name, Span: ir.Span{End: uint32(len(source))}}}})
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
		data, err := readAtMost(fsys, name, int64(len(byteOrderMark)+syntax.MaxSourceSize+1))
		if err != nil {
			return nil, fmt.Errorf("shader: %w", err)
		}
		if i > 0 {
			text.WriteByte('\n')
		}
		start := text.Len()
		text.WriteString(strings.TrimPrefix(string(data), byteOrderMark))
		src.Files = append(src.Files, ir.File{Name: name, Span: ir.Span{Start: uint32(start), End: uint32(text.Len())}})
	}
	src.Text = text.String()
	return compile(src)
}

func readAtMost(fsys fs.FS, name string, limit int64) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, limit))
}

// A frontEnd holds the scratch memory of every stage, for one compilation at a time.
type frontEnd struct {
	parser     syntax.Parser
	order      order.Order
	checker    check.Checker
	uniformity uniformity.Analyzer
	lowerer    lower.Lowerer
	found      diag.List
	largest    int // the size of the largest source so far, which its memory is fit for
}

var frontEnds = sync.Pool{New: func() any { return new(frontEnd) }}

func compile(src *ir.Source) (*Module, error) {
	fe := frontEnds.Get().(*frontEnd)
	fe.found.Reset()
	m := fe.run(src)
	var found error
	if len(fe.found.Items) > 0 {
		found = newDiagnostics(src, &fe.found)
	}
	if fe.worthKeeping(len(src.Text)) {
		frontEnds.Put(fe)
	}
	if m == nil {
		return nil, found
	}
	return (*Module)(ir.NewHandle(m, found)), nil
}

// worthKeeping notes the size of the source just compiled. The collector empties
// an idle pool, but a steady run of small shaders would keep the memory of one
// huge one for good, and with it pieces that point into its source.
func (fe *frontEnd) worthKeeping(size int) bool {
	const modest = 1 << 20
	fe.largest = max(fe.largest, size)
	return fe.largest <= max(modest, 8*size)
}

// run returns nil if it finds an error.
func (fe *frontEnd) run(src *ir.Source) *ir.Module {
	tree, ok := fe.parser.Parse(src, &fe.found)
	if !ok {
		return nil
	}
	fe.order.Resolve(tree, &fe.found)
	info := fe.checker.Check(tree, &fe.order, &fe.found)
	if fe.found.Errors() > 0 {
		return nil
	}
	fe.uniformity.Analyze(tree, &fe.order, info, &fe.found)
	if fe.found.Errors() > 0 {
		return nil
	}
	m := fe.lowerer.Lower(tree, &fe.order, info, &fe.found)
	if fe.found.Errors() > 0 {
		return nil
	}
	return m
}
