package gen

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A module is a function that compiles a shader, and the programs that it serves.
type module struct {
	Name       string
	Title      string // its files and named conditions, for comments
	Files      []File // of plain WGSL
	Link       *link  // or else how to link it
	Conditions *conditionsType
	Programs   []*program
}

// A link holds the arguments of shader.Load.
type link struct {
	*Linking
	Files    string            // the variable for the root's package
	Packages map[string]string // those for the others, by name
	On       []string          // the conditions that are on for the whole module
}

// A conditionsType is the struct that chooses among the variants of a family.
type conditionsType struct {
	Name, Title string
	Fields      []condition
}

type condition struct {
	Name, Field string
	bit         Setting
}

// A fileSystem is a variable that holds the files of a WESL package, once for all modules.
type fileSystem struct {
	Name  string
	Files map[string]string
}

// A source is a Module, with its variants sorted into families.
type source struct {
	Module
	families []family
	naming   Setting
}

func newSource(m Module) source {
	list, naming := families(m.Variants)
	return source{m, list, naming}
}

// namesOf returns the conditions that are on in a setting.
func (s *source) namesOf(on Setting) (names []string) {
	for i, name := range s.Conditions {
		if on&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// suffixOf returns what the Go names of a family end in.
func (s *source) suffixOf(f *family) (suffix string) {
	for _, name := range s.namesOf(f.on) {
		suffix += exported(name)
	}
	return suffix
}

// addModules plans a module for each family of a source.
func (p *plan) addModules(s *source) {
	base, stem := p.baseModule(s)
	shared := map[string]string{}
	for i := range s.families {
		f := &s.families[i]
		m := base
		suffix := s.suffixOf(f)
		m.Name = p.scope.claim(p.prefix + exported(stem) + suffix + "Module")
		if named := s.namesOf(f.on); named != nil {
			m.Title += " with " + list(named)
			withNamed := *m.Link
			withNamed.On = slices.Concat(m.Link.On, named)
			m.Link = &withNamed
		}
		p.addPrograms(&m, f.groups(), stem, suffix)
		if len(s.families) > 1 {
			shareTypes(m.Programs, shared)
		}
		p.Modules = append(p.Modules, &m)
	}
}

// baseModule returns what the modules of a source have in common, and the name
// of its main file without the extension.
func (p *plan) baseModule(s *source) (m module, stem string) {
	if s.Linking != nil {
		stem = withoutExtension(path.Base(s.Linking.Root))
		m.Title = printable(s.Linking.Root)
		m.Link = p.link(s.Linking, stem)
		m.Conditions = p.conditionsType(s, stem, m.Title)
		p.titles = append(p.titles, m.Title)
		return m, stem
	}
	var titles []string
	taken := scope{}
	for _, f := range s.Files {
		// Without folders, the output does not depend on where the command ran.
		name := filepath.Base(f.Name)
		m.Files = append(m.Files, File{taken.claim(name), f.Text})
		titles = append(titles, printable(name))
	}
	m.Title = list(titles)
	p.titles = append(p.titles, m.Title)
	last := m.Files[len(m.Files)-1].Name // shared declarations come first, by custom
	return m, withoutExtension(last)
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func (p *plan) link(l *Linking, stem string) *link {
	planned := &link{Linking: l, Files: p.fileSystem(l.Own, stem), Packages: map[string]string{}, On: l.On}
	for _, name := range slices.Sorted(maps.Keys(l.Packages)) {
		planned.Packages[name] = p.fileSystem(l.Packages[name], name)
	}
	return planned
}

// fileSystem adds a package's files to its variable, and returns the name of that.
func (p *plan) fileSystem(pkg Package, name string) string {
	fsys := p.fileSystems[pkg.Folder]
	if fsys == nil {
		fsys = &fileSystem{Name: p.scope.claim("filesOf" + p.prefix + exported(name)), Files: map[string]string{}}
		p.fileSystems[pkg.Folder] = fsys
		p.FileSystems = append(p.FileSystems, fsys)
	}
	maps.Copy(fsys.Files, pkg.Files)
	return fsys.Name
}

// conditionsType returns nil if every condition is part of a name.
func (p *plan) conditionsType(s *source, stem, title string) *conditionsType {
	t := conditionsType{Title: title}
	fields := scope{}
	for i, name := range s.Conditions {
		if bit := Setting(1) << i; s.naming&bit == 0 {
			t.Fields = append(t.Fields, condition{name, fields.claim(exported(name)), bit})
		}
	}
	if t.Fields == nil {
		return nil
	}
	t.Name = p.scope.claim(p.prefix + exported(stem) + "Conditions")
	p.ConditionTypes = append(p.ConditionTypes, &t)
	return &t
}
