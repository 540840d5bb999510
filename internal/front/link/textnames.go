package link

import (
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/internal/front/syntax"
)

// A spelling is a bare name as it is used within one function.
type spelling struct {
	user syntax.DeclID
	name string
}

// A namer chooses the names of the linked text.
type namer struct {
	taken  map[string]bool // by a declaration, or by a use of a predeclared name
	locals map[spelling]bool
	uses   map[syntax.DeclID][]spelling // with the name "" for a path
	suffix map[string]int               // the next number to try after each name
}

// textNames returns a name for each declaration that no other has, and that means
// it at each of its uses. The root has the first choice.
func (l *Linker) textNames() map[syntax.DeclID]string {
	t := l.tree
	n := l.newNamer()
	wanted := map[globalID]string{}
	var first, later []globalID
	want := func(list *[]globalID, id globalID, name string) {
		if id != noGlobal && l.globals[id].reached && wanted[id] == "" && l.decl(id).Kind != syntax.AssertDecl {
			wanted[id] = name
			*list = append(*list, id)
		}
	}
	root := l.root()
	for _, id := range l.reached {
		if g := &l.globals[id]; g.exposed != 0 {
			want(&first, id, t.Name(g.exposed))
		} else if g.file == root {
			want(&first, id, t.Source.Slice(l.decl(id).NameSpan))
		}
	}
	for i := root.Imports.First; i < root.Imports.End; i++ {
		if name := t.Name(t.Imports[i].Name.Sym); l.imports[i].asItem && syntax.IsName(name) {
			want(&first, l.imports[i].target, name)
		}
	}
	for _, id := range l.reached {
		want(&later, id, t.Source.Slice(l.decl(id).NameSpan))
	}

	// Those that can have their own names go first, so that none loses its name to
	// the numbered name of another.
	names := map[syntax.DeclID]string{}
	for _, numbered := range []bool{false, true} {
		for _, id := range slices.Concat(first, later) {
			d := l.globals[id].Decl
			if names[d] != "" {
				continue
			}
			if name := n.choose(d, wanted[id], numbered); name != "" {
				names[d] = name
			}
		}
	}
	return names
}

func (l *Linker) newNamer() *namer {
	t := l.tree
	n := &namer{taken: map[string]bool{}, locals: map[spelling]bool{}, uses: map[syntax.DeclID][]spelling{}, suffix: map[string]int{}}
	for _, g := range t.Globals {
		for _, local := range t.Decls[g.Locals.First:g.Locals.End] {
			if local.Local {
				n.locals[spelling{g.Decl, t.Name(local.Name)}] = true
			}
		}
		for _, id := range t.Free[g.Free.First:g.Free.End] {
			switch e := &t.Exprs[id]; {
			case e.Decl() == 0:
				n.taken[t.Name(e.Sym)] = true
			case e.Qualified():
				n.addUse(e.Decl(), spelling{user: g.Decl})
			default:
				n.addUse(e.Decl(), spelling{g.Decl, t.Name(e.Sym)})
			}
		}
	}
	return n
}

// addUse leaves out a repeat, since each name that is tried is held against all the uses.
func (n *namer) addUse(d syntax.DeclID, use spelling) {
	if uses := n.uses[d]; len(uses) == 0 || uses[len(uses)-1] != use {
		n.uses[d] = append(uses, use)
	}
}

// choose takes the name want for d. If that will not do, it returns "", or if
// numbered is set, takes want with a number.
func (n *namer) choose(d syntax.DeclID, want string, numbered bool) string {
	name := want
	for !n.suits(d, name) {
		if !numbered {
			return ""
		}
		name = strings.TrimLeft(want, "_")
		if !syntax.IsName(name + "0") {
			name = "_" + name
		}
		name += strconv.Itoa(n.suffix[want])
		n.suffix[want]++
	}
	n.taken[name] = true
	return name
}

// suits reports whether a name is free, and no local could hide it at a use of d.
// None does where the source has that very name.
func (n *namer) suits(d syntax.DeclID, name string) bool {
	return !n.taken[name] && syntax.IsName(name) && !slices.ContainsFunc(n.uses[d], func(use spelling) bool {
		return use.name != name && n.locals[spelling{use.user, name}]
	})
}
