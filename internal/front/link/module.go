package link

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/internal/front/syntax"
)

// A pkg is a WESL package: a tree of modules, stored in one file system.
type pkg struct {
	name string // as in Options.Packages; "" for the root's package
	fsys fs.FS  // nil for the constants
	top  *module
}

// fileName returns what diagnostics call a file of the package.
func (p *pkg) fileName(name string) string { return path.Join(p.name, name) }

// A module is what a module path names. There need be no file for it.
type module struct {
	pkg      *pkg
	parent   *module // nil for the package module
	name     string
	children map[string]*module

	// Once it has been opened, it has one of these.
	file *file
	err  error
}

// constantsPackage is the name under which Options.Constants are found.
const constantsPackage = "constants"

// extensions are those of a module's file, in the order in which they are tried.
var extensions = []string{".wesl", ".wgsl"}

func (m *module) child(name string) *module {
	c := m.children[name]
	if c == nil {
		if m.children == nil {
			m.children = map[string]*module{}
		}
		c = &module{pkg: m.pkg, parent: m, name: name}
		m.children[name] = c
	}
	return c
}

// String returns the module's path as the root would write it.
func (m *module) String() string {
	if m.parent == nil {
		return m.name
	}
	return m.parent.String() + "::" + m.name
}

// folder returns where the files of the module's children lie. Each name in it is
// an identifier or part of the root's valid path, so it is within the file system.
func (m *module) folder() string {
	if m.parent == nil {
		return "."
	}
	return path.Join(m.parent.folder(), m.name)
}

// stem returns the path of the module's file, without its extension.
func (m *module) stem() string {
	if m.parent == nil {
		return "package"
	}
	return m.folder()
}

// submodules lists the folders and files in the module's folder that a path can name.
func (m *module) submodules() []string {
	if m.pkg.fsys == nil {
		return nil
	}
	entries, _ := fs.ReadDir(m.pkg.fsys, m.folder()) // what is no folder has none
	var names []string
	for _, entry := range entries {
		name, extension := entry.Name(), path.Ext(entry.Name())
		isModule := entry.IsDir() && extension == "" || slices.Contains(extensions, extension)
		name = strings.TrimSuffix(name, extension)
		if isModule && syntax.IsSegment(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// exists reports whether there is a file or a folder for the module.
func (m *module) exists() bool {
	if m.parent == nil || m.file != nil {
		return true
	}
	return m.pkg.fsys != nil && slices.ContainsFunc(append([]string{""}, extensions...), func(extension string) bool {
		_, err := fs.Stat(m.pkg.fsys, m.folder()+extension)
		return err == nil
	})
}

func (l *Linker) newPackage(name string, fsys fs.FS) *pkg {
	p := &pkg{name: name, fsys: fsys}
	p.top = &module{pkg: p, name: name}
	if name == "" {
		p.top.name = "package"
	}
	l.distinct = append(l.distinct, p)
	return p
}

// packageNamed returns nil if there is no such package.
func (l *Linker) packageNamed(name string) *pkg {
	if p := l.packages[name]; p != nil {
		return p
	}
	fsys, given := l.options.Packages[name]
	if !given && name != constantsPackage {
		return nil
	}
	// A file system that has two names is one package. The usual case is a library's
	// own root, which other libraries know by name: its structures must be theirs.
	i := slices.IndexFunc(l.distinct, func(p *pkg) bool { return same(reflect.ValueOf(p.fsys), reflect.ValueOf(fsys)) })
	if i >= 0 {
		l.packages[name] = l.distinct[i]
	} else {
		l.packages[name] = l.newPackage(name, fsys)
	}
	return l.packages[name]
}

// packageNames returns what a path may start with.
func (l *Linker) packageNames() []string {
	names := append(slices.Collect(maps.Keys(l.options.Packages)), "package", "super")
	if len(l.options.Constants) > 0 {
		names = append(names, constantsPackage)
	}
	slices.Sort(names)
	return names
}

// same reports whether two file systems are one. It is ==, but that a map equals
// itself, where == would panic, and that two results of fs.Sub may be equal.
func same(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return false
	}
	switch a.Kind() {
	case reflect.Interface:
		return a.IsNil() && b.IsNil() || same(a.Elem(), b.Elem())
	case reflect.Map:
		return a.Pointer() == b.Pointer()
	case reflect.Pointer:
		return a.Equal(b) || a.Type().Elem().PkgPath() == "io/fs" && same(a.Elem(), b.Elem())
	case reflect.Struct:
		for i := range a.NumField() {
			if !same(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	default:
		return a.Comparable() && b.Comparable() && a.Equal(b)
	}
}

func checkOptions(fsys fs.FS, o Options) error {
	if fsys == nil {
		return errors.New("the file system is nil")
	}
	for _, name := range slices.Sorted(maps.Keys(o.Packages)) {
		switch {
		case !syntax.IsSegment(name):
			return fmt.Errorf("no import could name the package %q: its name must be an identifier, and no keyword", name)
		case o.Packages[name] == nil:
			return fmt.Errorf("the file system of package %q is nil", name)
		case name == constantsPackage && len(o.Constants) > 0:
			return fmt.Errorf("a package cannot be named %q when there are Constants, which take that name", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.Constants)) {
		switch value := o.Constants[name]; {
		case !syntax.IsName(name):
			return fmt.Errorf("the constant %q cannot be declared: its name must be an identifier, and no keyword or reserved word", name)
		case math.IsNaN(value) || math.IsInf(value, 0):
			return fmt.Errorf("the constant %q is %v, which WGSL has no value for", name, value)
		}
	}
	return nil
}

// constantsText returns the source of the module of the host's constants.
func constantsText(constants map[string]float64) []byte {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(constants)) {
		value := constants[name]
		literal := strconv.FormatFloat(value, 'g', -1, 64) // with a point or an exponent, unless whole and small
		if value == math.Trunc(value) && math.Abs(value) < 1<<63 {
			literal = strconv.FormatInt(int64(value), 10)
		}
		text = fmt.Appendf(text, "const %s = %s;\n", name, literal)
	}
	return text
}
