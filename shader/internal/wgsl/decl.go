package wgsl

import (
	"fmt"
	"strings"

	"github.com/glint/glint/internal/ir"
)

// typeName spells a type, and declares it first if it is a structure.
func (w *writer) typeName(t *ir.Type) string {
	if w.typeNames[t.ID] == "" {
		w.typeNames[t.ID] = w.spellType(t)
	}
	return w.typeNames[t.ID]
}

func (w *writer) spellType(t *ir.Type) string {
	w.enables |= t.Scalar.Extension()
	switch t.Kind {
	case ir.KindAtomic:
		if t.Scalar == ir.ScalarF32 {
			return "atomic<u32>" // The passes have left only operations on its bits.
		}
	case ir.KindStruct:
		return w.declareStruct(t)
	case ir.KindArray:
		if n := w.stage.Count(t); n != 0 {
			return "array<" + w.typeName(t.Elem) + ", " + count(n) + ">"
		}
		return "array<" + w.typeName(t.Elem) + ">"
	case ir.KindBuffer:
		w.require("buffer_view")
		if n := w.stage.Count(t); n != 0 {
			return w.word("buffer") + "<" + count(n) + ">"
		}
		return w.word("buffer")
	case ir.KindPointer:
		return "ptr<" + w.spaceName(t.Space) + ", " + w.typeName(t.Elem) + w.accessSuffix(t.Space, t.Access) + ">"
	case ir.KindTile:
		w.useTile(t.Tile)
	case ir.KindTexture:
		if t.Texture.Class == ir.TextureStorage {
			w.word(t.Texture.Format.String())
			w.word(t.Texture.Access.String())
		}
	}
	return t.String()
}

func (w *writer) accessSuffix(space ir.Space, access ir.Access) string {
	if space == ir.SpaceStorage && access != ir.Read {
		return ", " + w.word(access.String())
	}
	return ""
}

func (w *writer) declareStruct(t *ir.Type) string {
	name := w.structName(t)
	isIO := w.isInterface(t)
	var text strings.Builder
	for i, m := range t.Members {
		typeName := w.typeName(m.Type) // which declares it first, and so fills in w.aligned
		inner := m.Type
		for inner.Kind == ir.KindArray {
			inner = inner.Elem
		}
		text.WriteString(indent)
		// A member repeats the alignment that its type has from an @align. That is
		// redundant in WGSL, but naga forgets one once it is outside the structure.
		if m.Align != m.Type.Align || w.aligned[inner] {
			w.aligned[t] = true
			fmt.Fprintf(&text, "@align(%s) ", count(m.Align))
		}
		if m.Size != m.Type.Size {
			fmt.Fprintf(&text, "@size(%s) ", count(m.Size))
		}
		if isIO {
			text.WriteString(w.io(m.IO))
		}
		text.WriteString(w.memberName(t, uint32(i)) + ": " + typeName + ",\n")
	}
	fmt.Fprintf(&w.structText, "\nstruct %s {\n%s}\n", name, &text)
	return name
}

// io returns the attributes of an input or output. A depth mode is a hint that
// needs an extension, and is left out.
func (w *writer) io(io ir.IO) (text string) {
	if io.Builtin != ir.NoBuiltin {
		w.enables |= io.Builtin.Extension()
		text = "@builtin(" + io.Builtin.String() + ") "
	}
	if io.Invariant {
		text += "@invariant "
	}
	if !io.HasLocation {
		return text
	}
	text += fmt.Sprintf("@location(%s) ", count(io.Location))
	if io.HasBlendSrc {
		w.enables |= ir.EnableDualSourceBlending
		text += fmt.Sprintf("@blend_src(%d) ", io.BlendSrc)
	}
	switch {
	case io.Sampling != ir.SamplingCenter && io.Sampling != ir.SamplingFirst:
		text += fmt.Sprintf("@interpolate(%s, %s) ", io.Interpolation, io.Sampling)
	case io.Interpolation != ir.Perspective:
		text += fmt.Sprintf("@interpolate(%s) ", io.Interpolation)
	}
	return text
}

func (w *writer) global(index uint32) string {
	g := &w.stage.Globals[index]
	text := "var"
	if g.IsResource() {
		text = fmt.Sprintf("@group(%s) @binding(%s) var", count(g.Group), count(g.Binding))
	}
	if g.Space != ir.SpaceHandle {
		text += "<" + w.spaceName(g.Space) + w.accessSuffix(g.Space, g.Access) + ">"
	}
	text += " " + w.globals[index] + ": " + w.typeName(g.Type)
	if init := w.stage.Initializer(g); !init.IsZero() {
		text += " = " + w.constant(init)
	}
	return text + ";\n"
}
