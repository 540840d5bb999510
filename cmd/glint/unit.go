package main

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/glint/glint/cmd/glint/internal/project"
	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/internal/front/link"
	"github.com/glint/glint/shader"
)

// A unit is the source of one module: files of plain WGSL, or a root of WESL.
type unit struct {
	*loader
	files []input
	text  string // of the file, if there is only one

	// Plain WGSL has been compiled already.
	plain    *shader.Module
	plainErr error

	// WESL has a tree, in which the root has a name.
	tree    *project.Tree
	name    string
	overlay project.Overlay
}

// findTree makes u a unit of WESL.
func (u *unit) findTree() error {
	in := u.files[0]
	path, err := filepath.Abs(displayName(in.path))
	if err != nil {
		return err
	}
	if in.path == standardStream && u.root != "" {
		path = filepath.Join(u.root, displayName(in.path))
	}
	u.tree, err = u.treeOf(in, path)
	if err != nil {
		return err
	}
	u.name, err = u.tree.Name(path)
	if err != nil {
		return usageError{err}
	}
	// The text has been read, and a pipe cannot be read again.
	u.overlay = project.Overlay{Texts: map[string]string{path: u.text}, Opened: map[string]bool{}}
	return nil
}

// linking returns the arguments of a link. The conditions that -D leaves open are
// false, but for those that are on.
func (u *unit) linking(on []string) (fs.FS, shader.LoadOptions) {
	own, packages := u.tree.FS(&u.overlay)
	o := u.options
	o.Packages = packages
	o.Conditions = maps.Clone(o.Conditions)
	for _, name := range on {
		o.Conditions[name] = true
	}
	return own, o
}

// compile returns the module, or nil if it has an error, and its diagnostics.
func (u *unit) compile(on []string) (*shader.Module, shader.Diagnostics, error) {
	if u.tree == nil {
		found, err := diagnosticsOf(u.plain, u.plainErr)
		return u.plain, found, err
	}
	fsys, o := u.linking(on)
	m, err := shader.Load(fsys, u.name, o)
	found, err := diagnosticsOf(m, err)
	u.showPaths(found)
	u.explainTree(found)
	return m, found, err
}

// analyze links a unit of WESL for what a module does not tell: its files, its
// conditions and its text. The analysis is valid until use returns.
func (u *unit) analyze(on []string, use func(*front.Analysis)) error {
	fsys, o := u.linking(on)
	a, err := front.Analyze(fsys, u.name, link.Options(o))
	if err != nil {
		return err
	}
	defer a.Release()
	for _, name := range a.Conditions() {
		u.mentioned[name] = true
	}
	use(a)
	return nil
}

// openConditions appends to known the conditions of a link that are not in it, and that -D leaves open.
func (u *unit) openConditions(known []string, a *front.Analysis) []string {
	for _, name := range a.Conditions() {
		if _, set := u.options.Conditions[name]; !set && !slices.Contains(known, name) {
			known = append(known, name)
		}
	}
	return known
}

// noteConditions records the conditions of the files that -D leads to.
func (u *unit) noteConditions() error {
	if u.tree == nil || len(u.options.Conditions) == 0 {
		return nil
	}
	return u.analyze(nil, func(*front.Analysis) {})
}

// load compiles the unit as the flags say, and prints its warnings. It refuses
// an output that is one of the files that it read.
func (u *unit) load(outputs ...string) (*shader.Module, error) {
	if err := u.noteConditions(); err != nil {
		return nil, err
	}
	u.warnOfUnknown()
	m, found, err := u.compile(nil)
	if err != nil {
		return nil, err
	}
	for _, output := range outputs {
		if err := u.checkOutput(output); err != nil {
			return nil, err
		}
	}
	if m == nil {
		return nil, found
	}
	u.report(found)
	return m, nil
}

func (u *unit) checkOutput(output string) error {
	out, err := os.Stat(output)
	if err != nil {
		return nil // a file that is not there is no input
	}
	inputs := each(u.files, func(in input) string { return in.path })
	for _, path := range slices.AppendSeq(inputs, maps.Keys(u.overlay.Opened)) {
		if in, err := os.Stat(path); err == nil && os.SameFile(in, out) {
			return usagef("the output %s is also an input", output)
		}
	}
	return nil
}

// showPaths gives each diagnostic the path by which the user can open its file.
func (u *unit) showPaths(found shader.Diagnostics) {
	for i := range found {
		found[i].File = u.pathOf(found[i].File)
		u.showPaths(found[i].Notes)
	}
}

// pathOf undoes the linker's name for a file: its name in the tree, or that of a
// package and its name there. The path is relative if the root's was.
func (u *unit) pathOf(name string) string {
	typed := u.files[0].path
	if name == u.name {
		return displayName(typed)
	}
	path := u.tree.Path("", name)
	if pkg, rest, _ := strings.Cut(name, "/"); !u.overlay.Opened[path] {
		path = u.tree.Path(pkg, rest)
	}
	if !project.IsShader(path) {
		return name // the module of the constants has no file
	}
	here, err := os.Getwd()
	if err != nil || filepath.IsAbs(typed) {
		return path
	}
	relative, err := filepath.Rel(here, path)
	if err != nil {
		return path
	}
	return relative
}

// explainTree adds the command's cure to an import that leads nowhere.
func (u *unit) explainTree(found shader.Diagnostics) {
	for i, d := range found {
		var cure string
		switch {
		case strings.HasPrefix(d.Help, "did you mean"):
			continue
		case strings.HasPrefix(d.Message, "there is no module 'package::"), strings.HasPrefix(d.Message, "'super' leads out"):
			cure = fmt.Sprintf("'package' is the folder %s; --root or a %s names another", u.tree.Root, project.ManifestName)
		case strings.HasPrefix(d.Message, "there is no package"):
			cure = fmt.Sprintf("--dep or a %s adds a package", project.ManifestName)
		default:
			continue
		}
		found[i].Notes = append(d.Notes, shader.Diagnostic{Severity: shader.Info, Message: cure})
	}
}

// withConditions returns a note that names the flags which lead to a diagnostic.
func withConditions(on []string) shader.Diagnostic {
	return shader.Diagnostic{Severity: shader.Info, Message: fmt.Sprintf("with -D %s", strings.Join(on, " -D "))}
}

// namesOf returns those of the conditions whose bits are set.
func namesOf(conditions []string, bits uint) (names []string) {
	for i, name := range conditions {
		if bits&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}
