package link

import "github.com/glint/glint/internal/front/syntax"

// A namespace is a set of declarations that the host looks up by name.
type namespace uint8

const (
	bindings namespace = iota
	otherVariables
	overrides
	constants
	functions
	types
)

func (l *Linker) namespaceOf(d *syntax.Decl) namespace {
	switch d.Kind {
	case syntax.VarDecl:
		template := l.tree.List(d.Template)
		if l.isResource(d) || len(template) > 0 && l.tree.Name(l.tree.Exprs[template[0]].Sym) == "immediate" {
			return bindings
		}
		return otherVariables
	case syntax.OverrideDecl:
		return overrides
	case syntax.ConstDecl:
		return constants
	case syntax.FuncDecl:
		return functions
	default:
		return types
	}
}

// nameDeclarations gives each declaration the name that the later stages, and so
// the host, know it by. That is its own, or the one that the root exports it as.
// Where several of one namespace share a name, the root's keeps it, and the others
// go by their paths, such as package::light::params.
func (l *Linker) nameDeclarations() {
	type key struct {
		namespace
		name syntax.Symbol
	}
	holders := make(map[key]int, len(l.reached))
	for _, id := range l.reached {
		g := &l.globals[id]
		d := l.decl(id)
		if g.exposed != 0 {
			d.Name = g.exposed
		}
		if !g.hidden {
			holders[key{l.namespaceOf(d), d.Name}]++
		}
	}
	for _, id := range l.reached {
		g := &l.globals[id]
		d := l.decl(id)
		shared := d.Name != 0 && g.file != l.root() && g.exposed == 0 && holders[key{l.namespaceOf(d), d.Name}] > 1
		if shared || g.hidden {
			d.Name = l.tree.Intern(g.file.module.String() + "::" + l.tree.Name(d.Name))
		}
		// A hidden override has "a mangled name and no @id".
		if g.hidden && d.Attrs.Len() == 1 && l.hasAttribute(d, syntax.SymID) {
			l.hiddenIDs = append(l.hiddenIDs, l.tree.Attrs(d.Attrs)[0].Span)
			d.Attrs.End = d.Attrs.First
		}
	}
}
