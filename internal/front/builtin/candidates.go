package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/internal/few"
	"github.com/glint/glint/internal/ir"
)

// Candidates returns the signature of each overload, those closest to the call first.
func (f *Func) Candidates(call Call) []string {
	type candidate struct {
		text  string
		score int
	}
	var all []candidate
	hidden := f.beyondWGSL(&call)
	for i := range overloads[f.Op] {
		o := &overloads[f.Op][i]
		for k := range textureKinds {
			// An overload without a texture is listed once.
			if kind := &textureKinds[k]; o.textures&(1<<k) != 0 || o.textures == 0 && k == 0 {
				all = append(all, candidate{f.signature(o, kind, hidden), o.closeness(kind, &call)})
			}
		}
	}
	few.Sort(all, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	texts := make([]string, len(all))
	for i, c := range all {
		texts[i] = c.text
	}
	return texts
}

// beyondWGSL returns the scalars that f takes only under glint's extensions, unless
// the call has such an argument. To list them would not help with plain WGSL.
func (f *Func) beyondWGSL(call *Call) ir.ScalarSet {
	extra := ir.Wide
	if f.Op.IsAtomic() {
		extra |= onlyF32
	}
	if len(call.Args) > 0 && extra.Has(call.Args[0].StoreType().Scalar) {
		return 0
	}
	return extra
}

// closeness scores a call against the overload for one kind of texture. The
// right texture outweighs all else: it is the argument least likely to be the mistake.
func (o *overload) closeness(kind *ir.Texture, call *Call) int {
	score := 0
	if slices.ContainsFunc(call.Args, func(t *ir.Type) bool { return sameKind(&t.Texture, kind) }) {
		score = 4 * MaxParams
	}
	b := binding{o: o, t: o.t}
	args := call.Args
	for _, p := range o.params {
		if !p.form.appliesTo(kind) {
			continue
		}
		switch {
		case len(args) > 0:
			b.texture = kind // even if an earlier argument was another texture
			if b.bind(p.form, args[0], call.Template) {
				score += 2
			}
			args = args[1:]
		case p.form&ifFlat == 0: // a required argument is missing
			score--
		}
	}
	return score - len(args)
}

// A speller writes the forms of one overload, and gathers what it says of their variables.
type speller struct {
	o      *overload
	kind   *ir.Texture
	hidden ir.ScalarSet // the scalars to leave out
	where  []string
}

func (f *Func) signature(o *overload, kind *ir.Texture, hidden ir.ScalarSet) string {
	s := speller{o: o, kind: kind, hidden: hidden}
	var params []string
	optional := ""
	for _, p := range o.params {
		if !p.form.appliesTo(kind) {
			continue
		}
		if text := p.name + ": " + s.spell(p.form); p.form&ifFlat != 0 {
			optional = "[, " + text + "]"
		} else {
			params = append(params, text)
		}
	}
	text := f.Op.String()
	if f.Template {
		text += "<T>"
	}
	text += "(" + strings.Join(params, ", ") + optional + ")"
	if o.result != void {
		text += " -> " + s.spell(o.result)
	}
	if len(s.where) > 0 {
		text += " where " + strings.Join(s.where, "; ")
	}
	return text
}

func (s *speller) note(clause string) {
	if !slices.Contains(s.where, clause) {
		s.where = append(s.where, clause)
	}
}

var spellings = map[form]string{
	sampler:           "sampler",
	samplerComparison: "sampler_comparison",
	arrayPointer:      "ptr<storage, array<E>, AM>",
	bufferPointer:     "ptr<AS, buffer, AM>",
	frexpResult:       "{fract, exp}",
	modfResult:        "{fract, whole}",
	exchangeResult:    "{old_value, exchanged}",
	pointee:           "T",
	cast:              "T",
	view:              "ptr<AS, T, AM>",
}

func (s *speller) spell(f form) string {
	if text, ok := spellings[f]; ok {
		return text
	}
	switch f.shape() {
	case texture:
		return s.texture()
	case atomicPointer:
		return "ptr<AS, atomic<" + s.component(tT) + ">, read_write>"
	case workgroupPointer:
		s.note("T is constructible or atomic")
		return "ptr<workgroup, T>"
	case sameSize:
		s.note("S and T are numeric scalars or vectors of the same size")
		return "S"
	case matrix:
		return "matCxR<" + s.component(tT) + ">"
	case transposed:
		return "matRxC<" + s.component(tT) + ">"
	case square:
		return "matNxN<" + s.component(tT) + ">"
	}
	c := s.component(f.component())
	switch n := f.width(0, s.kind); {
	case n == 1:
		return c
	case n > 1:
		return fmt.Sprintf("vec%d<%s>", n, c)
	case s.o.minN > 1:
		return "vecN<" + c + ">"
	default:
		return c + " | vecN<" + c + ">"
	}
}

// component names the concrete scalars that c may be: the only ones a user can write.
func (s *speller) component(c form) string {
	set := allowed[c] &^ abstracts
	if c == tT {
		set &= s.o.t &^ s.hidden
	}
	var names []string
	for _, scalar := range &byRank {
		if set.Has(scalar) {
			names = append(names, scalar.String())
		}
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	variable := "T"
	if c == index {
		variable = "I"
	}
	s.note(variable + " is " + strings.Join(names[:last], ", ") + " or " + names[last])
	return variable
}

func (s *speller) texture() string {
	name, _, _ := strings.Cut(s.kind.String(), "<")
	switch access := s.o.textures.access(); {
	case s.kind.Class == ir.TextureSampled:
		return name + "<" + s.component(tT) + ">"
	case s.kind.Class != ir.TextureStorage:
		return name
	case access != 0:
		s.note("AM is " + access.String() + " or read_write")
		s.note("F has channels of type T")
	}
	return name + "<F, AM>"
}
