package project

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// ManifestName is the name of the file that describes a WESL package.
const ManifestName = "wesl.toml"

// A manifest is a wesl.toml. Its paths are relative to its folder.
type manifest struct {
	PackageManager   string `toml:"package-manager"`
	Root             string
	Include, Exclude []string
	Dependencies     toml.Primitive // a table, or "auto"

	folder           string
	dependencies     map[string]dependency
	include, exclude []*regexp.Regexp
}

// A dependency has a Path, or else is the Package of a package manager.
type dependency struct{ Path, Package string }

func readManifest(folder string) (*manifest, error) {
	m := &manifest{folder: folder}
	if err := m.read(); err != nil {
		return nil, fmt.Errorf("%s: %w", m.path(), err)
	}
	return m, nil
}

func (m *manifest) path() string { return filepath.Join(m.folder, ManifestName) }

func (m *manifest) read() error {
	meta, err := toml.DecodeFile(m.path(), m)
	if err != nil {
		return err
	}
	// "auto" asks npm or Cargo, of which Go's shaders have none.
	if meta.IsDefined("dependencies") && meta.Type("dependencies") != "String" {
		if err := meta.PrimitiveDecode(m.Dependencies, &m.dependencies); err != nil {
			return err
		}
	}
	if path.IsAbs(m.Root) || filepath.IsAbs(m.Root) {
		return fmt.Errorf("the root %q must be relative to this file", m.Root)
	}
	m.include = compileGlobs(m.Include)
	m.exclude = compileGlobs(m.Exclude)
	return nil
}

func (m *manifest) root() string { return filepath.Join(m.folder, cmp.Or(m.Root, defaultRoot)) }

// globSyntax turns a glob, whose other characters are quoted, into a regular expression.
var globSyntax = strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`)

// compileGlobs returns patterns for paths with slashes. One that matches a folder
// matches all that is in it.
func compileGlobs(globs []string) (patterns []*regexp.Regexp) {
	for _, glob := range globs {
		glob = path.Clean(glob)
		if glob == "." {
			glob = "**"
		}
		patterns = append(patterns, regexp.MustCompile("^"+globSyntax.Replace(regexp.QuoteMeta(glob))+"(/|$)"))
	}
	return patterns
}

func (m *manifest) includes(file string) bool {
	relative, err := filepath.Rel(m.folder, file)
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(filepath.ToSlash(relative)) }
	return err == nil && (m.include == nil || slices.ContainsFunc(m.include, matches)) && !slices.ContainsFunc(m.exclude, matches)
}

// readTree returns the tree that the wesl.toml in a folder describes.
func readTree(folder string) (*Tree, error) {
	m, err := readManifest(folder)
	if err != nil {
		return nil, err
	}
	t := &Tree{Root: m.root(), Packages: map[string]string{}, manifest: m}
	return t, t.addDependencies(m)
}

// addDependencies adds those of m, and theirs. The linker has one set of names for all.
func (t *Tree) addDependencies(m *manifest) error {
	for _, name := range slices.Sorted(maps.Keys(m.dependencies)) {
		root, next, err := m.locate(m.dependencies[name])
		if err != nil {
			return fmt.Errorf("%s: dependency %s: %w", m.path(), name, err)
		}
		known := t.Packages[name]
		if root == "" || root == known {
			continue
		}
		if known != "" {
			return fmt.Errorf("%s: dependency %s is %s, but to another package it is %s", m.path(), name, root, known)
		}
		t.Packages[name] = root
		if next != nil {
			if err := t.addDependencies(next); err != nil {
				return err
			}
		}
	}
	return nil
}

// locate returns the root of a dependency, and its manifest if it has one. The
// root is "" for a package of npm or Cargo, which the user must supply.
func (m *manifest) locate(d dependency) (root string, own *manifest, err error) {
	folder := filepath.Join(m.folder, d.Path)
	if d.Path == "" {
		// Only a Go import path has a slash, but for npm's, which start with '@'.
		if m.PackageManager == "npm" || !strings.Contains(d.Package, "/") || strings.HasPrefix(d.Package, "@") {
			return "", nil, nil
		}
		folder, err = goPackageFolder(m.folder, d.Package)
		if err != nil {
			return "", nil, err
		}
	}
	if !exists(folder) {
		return "", nil, fmt.Errorf("there is no folder %s", folder)
	}
	if !exists(filepath.Join(folder, ManifestName)) {
		return folder, nil, nil
	}
	own, err = readManifest(folder)
	if err != nil {
		return "", nil, err
	}
	return own.root(), own, nil
}

// goPackageFolder asks the go command where the Go module that holds dir has a package.
func goPackageFolder(dir, importPath string) (string, error) {
	cmd := exec.Command("go", "list", "-find", "-f", "{{.Dir}}", "--", importPath)
	cmd.Dir = dir
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("go list: %s", bytes.TrimSpace(exit.Stderr))
	}
	return string(bytes.TrimSpace(out)), err
}
