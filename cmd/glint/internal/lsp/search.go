package lsp

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/diag"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/internal/ir"
)

// A search finds a name in every file, under any conditions. An analysis covers
// only what its root reaches, so each file that has the word is analyzed as a root:
// under the settings, and then under what turns on each place that is still off.

// A symbol is a declaration, in a form that is the same in every view. Those at
// module scope are known by name, so that the branches of an @if are one symbol.
type symbol struct {
	path   string
	owner  string // the structure of a member
	name   string
	offset uint32 // of a local
}

func (v *view) symbolOf(id syntax.DeclID) symbol {
	d := &v.Tree.Decls[id]
	p, _ := v.locate(d.NameSpan)
	s := symbol{path: p.path, name: v.nameOf(id)}
	if d.Kind == syntax.MemberDecl {
		s.owner = v.nameOf(v.ownerOf(id))
	} else if d.Local {
		s.offset = p.span.Start
	}
	return s
}

type search struct {
	target symbol
	word   string // as it is spelt at the cursor, which may be an import's name for it
	files  []*searchedFile
	// same links the symbols that one place names under different conditions. A
	// chain of links ends at the symbol that stands for them all.
	same map[symbol]symbol
}

type searchedFile struct {
	path string
	*text
	variants []variant
	meanings map[ir.Span]symbol
	declares map[ir.Span]bool

	damaged bool // it has a syntax error
	// unsure holds the places that may name the target, but of which no view can
	// tell: no conditions turn them on, or an error leaves them without a meaning.
	unsure []ir.Span
}

// A variant is what a file's names mean under some conditions.
type variant struct {
	conditions map[string]bool
	decls      []syntax.DeclID // of each name in the source
	errors     int
}

func variantOf(v *view, conditions map[string]bool) variant {
	r := variant{conditions: conditions}
	for _, name := range v.references() {
		r.decls = append(r.decls, name.Decl)
	}
	for _, d := range v.Diagnostics {
		if d.Severity == diag.Error {
			r.errors++
		}
	}
	return r
}

// search looks for what a name at the cursor stands for. It also covers the places
// of one other word.
func (w *workspace) search(ctx context.Context, c cursor, name front.Reference, other string) (*search, error) {
	s := &search{target: c.symbolOf(name.Decl), word: c.Source.Slice(name.Span), same: map[symbol]symbol{}}
	paths := []string{c.doc.path}
	if !c.Tree.Decls[name.Decl].Local {
		all, err := w.shaders(ctx, c.tree.Root)
		if err != nil {
			return nil, err
		}
		paths = all
		if s.target.path != "" && !slices.Contains(paths, s.target.path) {
			paths = append(paths, s.target.path)
		}
	}
	texts := w.unsaved()
	for _, path := range paths {
		content := w.read(path)
		if !strings.Contains(content, s.word) && !strings.Contains(content, other) {
			continue
		}
		file := &searchedFile{path: path, text: newText(content), meanings: map[ir.Span]symbol{}, declares: map[ir.Span]bool{}}
		if err := w.searchFile(ctx, s, file, other, texts); err != nil {
			return nil, err
		}
		s.files = append(s.files, file)
	}
	return s, nil
}

// maxRetries bounds the further views of one file that look for the meaning of a place.
const maxRetries = 16

func (w *workspace) searchFile(ctx context.Context, s *search, file *searchedFile, other string, texts map[string]string) error {
	places := file.scan(s.word, other)
	if len(places) == 0 {
		return nil
	}
	neverOn := slices.Clone(places)
	queue := []map[string]bool{w.settings.Conditions}
	retries := 0
	related := false // whether any view has read the target's file
	for len(queue) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		conditions := queue[0]
		queue = queue[1:]
		v, err := w.analyze(file.path, conditions, texts)
		if err != nil {
			return nil // a file that cannot be linked imports nothing
		}
		s.record(file, v, conditions)
		related = related || v.opened[s.target.path]
		isOn := func(span ir.Span) bool {
			_, off := inactiveAt(v.Tree, span.Start)
			return !off
		}
		neverOn = slices.DeleteFunc(neverOn, isOn)

		// A use may be on while its declaration or import is off. That is most likely
		// the first place that is off, or the last one before the use.
		unknown := s.unknownIn(file, v)
		file.unsure = append(file.unsure, unknown...)
		if off := slices.DeleteFunc(slices.Clone(places), isOn); len(unknown) > 0 && len(off) > 0 && retries < maxRetries {
			before := sort.Search(len(off), func(i int) bool { return off[i].Start > unknown[0].Start })
			for _, likely := range slices.Compact([]ir.Span{off[0], off[max(before-1, 0)]}) {
				if both, ok := w.activate(file.content, likely.Start, conditions); ok {
					queue = append(queue, both)
					retries++
				}
			}
		}
		v.Release()

		for ; len(queue) == 0 && len(neverOn) > 0; neverOn = neverOn[1:] {
			if next, ok := w.activate(file.content, neverOn[0].Start, w.settings.Conditions); ok {
				queue = append(queue, next)
			} else {
				file.unsure = append(file.unsure, neverOn[0])
			}
		}
	}
	file.unsure = slices.DeleteFunc(file.unsure, func(span ir.Span) bool {
		_, known := file.meanings[span]
		return known || !related || file.slice(span) != s.word
	})
	return nil
}

// scan returns the places of some words in the file, and notes whether it is damaged.
func (f *searchedFile) scan(words ...string) (places []ir.Span) {
	var faults diag.List
	for _, l := range syntax.ParseText(f.content, &faults).Lexemes {
		if l.Kind == syntax.Name && slices.Contains(words, f.slice(l.Span)) {
			places = append(places, l.Span)
		}
	}
	f.damaged = faults.Errors() > 0
	return places
}

// unknownIn returns the uses of the word in a view's root that could name the
// target, and to which no view so far has given a meaning.
func (s *search) unknownIn(file *searchedFile, v *view) (spans []ir.Span) {
	isMember := s.target.owner != ""
	for id := range v.Tree.Exprs {
		e := &v.Tree.Exprs[id]
		if !v.inRoot(e.Span) || v.Tree.Name(e.Sym) != s.word {
			continue
		}
		var span ir.Span
		switch {
		case e.Kind == syntax.IdentExpr && !isMember:
			span = v.Tree.NameSpan(syntax.ExprID(id))
		case e.Kind == syntax.MemberExpr && isMember && s.mayHaveTarget(v.TypeOf(e.X)):
			span = v.Tree.MemberSpan(e)
		default:
			continue
		}
		_, isPredeclared := v.referenceAt(span.End)
		if _, known := file.meanings[span]; !known && !isPredeclared {
			spans = append(spans, span)
		}
	}
	return spans
}

// mayHaveTarget reports whether a type, which is nil if it is not known, may be
// the structure of the target. The linker may have put a path before its name.
func (s *search) mayHaveTarget(t *ir.Type) bool {
	return t == nil || strings.HasSuffix("::"+t.StoreType().Name, "::"+s.target.owner)
}

// record notes what the names of a file mean in one view.
func (s *search) record(file *searchedFile, v *view, conditions map[string]bool) {
	file.variants = append(file.variants, variantOf(v, conditions))
	for _, name := range v.references() {
		if name.Decl == 0 || !v.inRoot(name.Span) || v.nameOf(name.Decl) != s.target.name && file.slice(name.Span) != s.word {
			continue
		}
		meaning := v.symbolOf(name.Decl)
		if earlier, ok := file.meanings[name.Span]; ok {
			s.unite(earlier, meaning)
		}
		file.meanings[name.Span] = meaning
		if v.Tree.Decls[name.Decl].NameSpan == name.Span {
			file.declares[name.Span] = true
		}
	}
}

// chief returns the symbol that stands for all that are the same as this one.
func (s *search) chief(of symbol) symbol {
	for {
		next, linked := s.same[of]
		if !linked {
			return of
		}
		of = next
	}
}

func (s *search) unite(a, b symbol) {
	if a, b := s.chief(a), s.chief(b); a != b {
		s.same[b] = a
	}
}

// spansIn returns the places in a file that name the target, in order.
func (s *search) spansIn(file *searchedFile) (spans []ir.Span) {
	target := s.chief(s.target)
	for span, meaning := range file.meanings {
		if s.chief(meaning) == target {
			spans = append(spans, span)
		}
	}
	slices.SortFunc(spans, func(a, b ir.Span) int { return cmp.Compare(a.Start, b.Start) })
	return spans
}
