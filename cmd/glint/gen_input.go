package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/glint/glint/cmd/glint/internal/gen"
	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

// maxVaried bounds the conditions that a Go program chooses for one module, since
// gen compiles every combination of them to learn its types.
const maxVaried = 10

// plainInput describes a unit of plain WGSL to package gen.
func plainInput(u *unit) (gen.Module, error) {
	m, found, err := u.compile(nil)
	if err != nil {
		return gen.Module{}, err
	}
	if m == nil {
		return gen.Module{}, found
	}
	u.report(found)
	input := gen.Module{Variants: []gen.Variant{{Reflection: reflect.Of(m)}}}
	for _, file := range u.files {
		text, err := u.read(file.path)
		if err != nil {
			return gen.Module{}, err
		}
		input.Files = append(input.Files, gen.File{Name: file.path, Text: text})
	}
	return input, nil
}

// linkedInput describes every variant of a unit of WESL. A variant that does not
// compile is left out, since conditions often exclude each other.
func (f *genFlags) linkedInput(u *unit) (gen.Module, error) {
	input := gen.Module{Linking: newLinking(u)}
	results := findings{seen: map[finding]bool{}}
	var failed []uint
	// The conditions grow, since one may lead to a file that has others.
	for set := uint(0); set < 1<<len(input.Conditions); set++ {
		on := namesOf(input.Conditions, set)
		err := u.analyze(on, func(a *front.Analysis) {
			input.Conditions = slices.DeleteFunc(u.openConditions(input.Conditions, a), f.fixes)
			addFiles(input.Linking, u, a)
		})
		if err != nil {
			return input, err
		}
		if len(input.Conditions) > maxVaried {
			return input, usagef("%s has more than %d conditions: name those that the program chooses with --vary, from %s",
				u.files[0].path, maxVaried, strings.Join(input.Conditions, ", "))
		}
		m, found, err := u.compile(on)
		if err != nil {
			return input, err
		}
		if m == nil {
			failed = append(failed, set)
			continue
		}
		results.record(found, on)
		input.Variants = append(input.Variants, gen.Variant{On: gen.Setting(set), Reflection: reflect.Of(m)})
	}
	if input.Variants == nil {
		_, err := u.load()
		return input, err
	}
	u.report(results.all)
	if failed != nil {
		flags := append([]string{"glint check"}, namesOf(input.Conditions, failed[0])...)
		u.report(shader.Diagnostics{{
			Severity: shader.Warning,
			File:     u.files[0].path,
			Message:  fmt.Sprintf("%d of its %d variants have errors, and no pipeline can be made of those", len(failed), 1<<len(input.Conditions)),
			Help:     fmt.Sprintf("'%s' shows the first", strings.Join(flags, " -D ")),
		}})
	}
	return input, nil
}

// fixes reports whether a condition that -D does not set is always false.
func (f *genFlags) fixes(condition string) bool {
	return f.Target == gen.Cogentcore || f.vary != nil && !slices.Contains(f.vary, condition)
}

func newLinking(u *unit) *gen.Linking {
	l := &gen.Linking{
		Root:          u.name,
		Own:           gen.Package{Folder: u.tree.Root, Files: map[string]string{}},
		Packages:      map[string]gen.Package{},
		Constants:     u.options.Constants,
		FlattenBlocks: u.options.FlattenBlocks,
	}
	for _, name := range slices.Sorted(maps.Keys(u.options.Conditions)) {
		if u.options.Conditions[name] {
			l.On = append(l.On, name)
		}
	}
	return l
}

// addFiles adds the files that a link has read.
func addFiles(l *gen.Linking, u *unit, a *front.Analysis) {
	for _, file := range a.Files {
		if file.Path == "" {
			continue // the module of the constants
		}
		pkg := l.Own
		if file.Package != "" {
			pkg = packageFor(l, file.Package, u.tree.Packages[file.Package])
		}
		pkg.Files[file.Path] = a.Source.Slice(file.Span)
	}
	// The linker tells only one name of a package, and the files may use others.
	for name, folder := range u.tree.Packages {
		isRead := func(p gen.Package) bool { return p.Folder == folder }
		if isRead(l.Own) || slices.ContainsFunc(slices.Collect(maps.Values(l.Packages)), isRead) {
			packageFor(l, name, folder)
		}
	}
}

func packageFor(l *gen.Linking, name, folder string) gen.Package {
	if _, ok := l.Packages[name]; !ok {
		l.Packages[name] = gen.Package{Folder: folder, Files: map[string]string{}}
	}
	return l.Packages[name]
}
