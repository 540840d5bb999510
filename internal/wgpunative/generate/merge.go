package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A layout is a struct of one release, or of several, in Go's terms.
type layout struct {
	releases []string
	fields   []goField // those that glint can use
	used     int       // the end of the last field, usable or not
	size     int
}

type goField struct {
	name, typ           string
	offset, size, align int
	refersTo            string   // the struct that typ holds or points to, if any
	releases            []string // those that have the field
}

// A merged struct is one of the wanted structs, across the releases.
type merged struct {
	name string
	// all has every release's fields. If the releases differ so much that no one
	// Go struct can serve them all, its offsets mean nothing, and there are variants.
	all      layout
	variants []layout
}

func mergeStructs(headers []*header, w wanted) ([]*merged, error) {
	var list []*merged
	byName := map[string]*merged{}
	for _, name := range w.structs {
		var layouts []layout
		for _, h := range headers {
			if t := h.types[name]; t != nil {
				layouts = append(layouts, goLayout(h, t, w))
			}
		}
		if len(layouts) == 0 {
			return nil, fmt.Errorf("no release has the struct %s", name)
		}
		byName[name] = merge(name, layouts, isElement(name, headers))
		list = append(list, byName[name])
	}
	for _, m := range list {
		for _, l := range append([]layout{m.all}, m.variants...) {
			if err := hideVariants(l.fields, byName); err != nil {
				return nil, fmt.Errorf("%s: %w", m.name, err)
			}
		}
	}
	return list, nil
}

// goLayout gives Go's types to the fields of a struct.
func goLayout(h *header, t *cType, w wanted) layout {
	l := layout{releases: []string{h.release}, size: t.size}
	for i, f := range t.fields {
		l.used = f.offset + f.size
		if startsArray(t.fields[i:]) {
			continue // The next field takes it in.
		}
		g := goField{name: strings.ToUpper(f.name[:1]) + f.name[1:], offset: f.offset, size: f.size, align: pointerSize, releases: l.releases}
		member := h.types[f.typ]
		switch {
		case f.typ == "void":
			g.typ = "uintptr" // the address of something of C's, such as a window
			l.fields = append(l.fields, g)
			continue
		case member == nil:
			continue // It points to a type that the header leaves open.
		case member.kind == scalarKind:
			g.typ = member.goName
		case slices.Contains(w.structs, f.typ):
			g.typ = f.typ
			g.refersTo = f.typ
		case slices.Contains(w.enums, f.typ) || slices.Contains(w.namedEnums, f.typ):
			g.typ = f.typ
		default:
			continue // Its type is not wanted, so it is padding.
		}
		switch {
		case i > 0 && startsArray(t.fields[i-1:]):
			g.typ = "Array[" + g.typ + "]"
			g.offset -= pointerSize
			g.size += pointerSize
		case f.pointer:
			g.typ = "*" + g.typ
		default:
			g.align = member.align
		}
		l.fields = append(l.fields, g)
	}
	return l
}

// startsArray reports whether the first two fields are a count and a pointer to that many elements.
func startsArray(fields []field) bool {
	return len(fields) > 1 && fields[0].typ == "size_t" && strings.HasSuffix(fields[0].name, "Count") && fields[1].pointer
}

// isElement reports whether a struct lies in an array or in another struct, where its size matters.
func isElement(name string, headers []*header) bool {
	for _, h := range headers {
		for _, t := range h.types {
			for i, f := range t.fields {
				if f.typ == name && (!f.pointer || i > 0 && startsArray(t.fields[i-1:])) {
					return true
				}
			}
		}
	}
	return false
}

func samePlace(a, b goField) bool { return a.name == b.name && a.typ == b.typ && a.offset == b.offset }

func merge(name string, layouts []layout, isElement bool) *merged {
	m := &merged{name: name}
	for _, l := range layouts {
		m.all.releases = append(m.all.releases, l.releases...)
		m.all.size = max(m.all.size, l.size)
		for _, f := range l.fields {
			i := slices.IndexFunc(m.all.fields, func(g goField) bool { return g.name == f.name })
			if i < 0 {
				m.all.fields = append(m.all.fields, f)
			} else {
				m.all.fields[i].releases = slices.Concat(m.all.fields[i].releases, f.releases)
			}
		}
	}
	slices.SortStableFunc(m.all.fields, func(a, b goField) int { return cmp.Compare(a.offset, b.offset) })

	if !slices.ContainsFunc(layouts, func(l layout) bool { return !serves(m.all, l, isElement) }) {
		return m
	}
	for _, l := range layouts {
		i := slices.IndexFunc(m.variants, func(v layout) bool { return v.size == l.size && slices.EqualFunc(v.fields, l.fields, samePlace) })
		if i < 0 {
			m.variants = append(m.variants, l)
		} else {
			m.variants[i].releases = slices.Concat(m.variants[i].releases, l.releases)
		}
	}
	return m
}

// serves reports whether a library that expects l can be given all. It can if all
// only adds fields past the end of l's, where that library does not look.
func serves(all, l layout, isElement bool) bool {
	if isElement && all.size != l.size {
		return false
	}
	end := 0
	for i, f := range all.fields {
		if f.offset < end || i < len(l.fields) && !samePlace(f, l.fields[i]) || i >= len(l.fields) && f.offset < l.used {
			return false
		}
		end = f.offset + f.size
	}
	return true
}

// hideVariants makes the fields that point to a struct with variants take only what LayOut returns.
func hideVariants(fields []goField, structs map[string]*merged) error {
	for i, f := range fields {
		if f.refersTo == "" || structs[f.refersTo].variants == nil {
			continue
		}
		if f.typ == f.refersTo {
			return fmt.Errorf("the field %s holds a struct whose layout differs between releases", f.name)
		}
		fields[i].typ = strings.Replace(f.typ, f.refersTo, "LaidOut["+f.refersTo+"]", 1)
	}
	return nil
}
