package wgsl

import "github.com/glint/glint/internal/ir"

// A dialect holds the spellings in which a compiler departs from WGSL.
type dialect struct {
	implied ir.Extensions // those that it has without a directive, and refuses one for
	// immediate is its name for the immediate address space, for which it takes no
	// directive. It is empty for a compiler that keeps to WGSL there.
	immediate string
	// mark ends every declared name. naga reserves words that WGSL does not, such as
	// "signed" and "handle", and the list changes with its version. None ends so.
	mark string
}

func dialectOf(c ir.Consumer) dialect {
	const inEveryNaga = ir.EnableSubgroups | ir.EnableI64 | ir.EnableF64
	switch {
	case c.Naga == 0:
		return dialect{}
	case c.Naga <= 27:
		return dialect{implied: inEveryNaga | ir.EnablePrimitiveIndex, immediate: "push_constant", mark: "_"}
	default:
		return dialect{implied: inEveryNaga, immediate: "immediate", mark: "_"}
	}
}

// spaceName spells an address space.
func (w *writer) spaceName(space ir.Space) string {
	if space == ir.SpaceImmediate {
		if w.dialect.immediate != "" {
			return w.word(w.dialect.immediate)
		}
		w.require("immediate_address_space")
	}
	return w.word(space.String())
}

// memberName spells member i of a structure.
func (w *writer) memberName(t *ir.Type, i uint32) string {
	if t.Predeclared {
		return t.Members[i].Name // It may be the compiler's own structure.
	}
	return t.Members[i].Name + w.dialect.mark
}
