// Package project finds the tree of files that a shader belongs to: the folder
// that is package::, and those of the packages that it imports. The command and
// the language server share it, so that they agree on what an import means.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"
)

// defaultRoot is where WESL expects shaders, beside a wesl.toml or a go.mod.
const defaultRoot = "shaders"

// A Tree is a WESL package on disk. Its paths are absolute.
type Tree struct {
	Root     string
	Packages map[string]string // the root of each dependency, by the name that imports use
	manifest *manifest         // nil if there is no wesl.toml
}

// A Finder finds trees, and reads each wesl.toml once. The zero value is ready to use.
type Finder struct{ byFolder map[string]*Tree }

// Find returns the tree of a file, whose path is absolute. The root is the first
// of these that holds the file:
//
//   - that of the nearest wesl.toml
//   - the nearest folder named shaders, not above the Go module or above within
//   - within, which is a folder that the user named, or ""
//   - the file's own folder
func (f *Finder) Find(file, within string) (*Tree, error) {
	folder := filepath.Dir(file)
	t, err := f.declared(folder)
	if err != nil || t != nil && Holds(t.Root, file) {
		return t, err
	}
	for dir := folder; ; dir = filepath.Dir(dir) {
		if filepath.Base(dir) == defaultRoot || dir == within {
			return &Tree{Root: dir}, nil
		}
		if dir == filepath.Dir(dir) || within == "" && exists(filepath.Join(dir, "go.mod")) {
			return &Tree{Root: folder}, nil
		}
	}
}

// At returns the tree with this root. It has dependencies if a wesl.toml gives that root.
func (f *Finder) At(root string) (*Tree, error) {
	t, err := f.declared(root)
	if err != nil || t != nil && t.Root == root {
		return t, err
	}
	return &Tree{Root: root}, nil
}

// declared returns the tree of the nearest wesl.toml in or above a folder, or nil.
func (f *Finder) declared(folder string) (t *Tree, err error) {
	if known, ok := f.byFolder[folder]; ok {
		return known, nil
	}
	if exists(filepath.Join(folder, ManifestName)) {
		t, err = readTree(folder)
	} else if parent := filepath.Dir(folder); parent != folder {
		t, err = f.declared(parent)
	}
	if err != nil {
		return nil, err
	}
	if f.byFolder == nil {
		f.byFolder = map[string]*Tree{}
	}
	f.byFolder[folder] = t
	return t, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Holds reports whether a path lies in or below a folder.
func Holds(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// Name returns the name that a file has in the tree's file system.
func (t *Tree) Name(file string) (string, error) {
	relative, err := filepath.Rel(t.Root, file)
	if err != nil || !filepath.IsLocal(relative) {
		return "", fmt.Errorf("%s is not within the root %s", file, t.Root)
	}
	return filepath.ToSlash(relative), nil
}

// Path returns the path of a file of a package, which is "" for the tree's own.
func (t *Tree) Path(pkg, name string) string {
	root, isDependency := t.Packages[pkg]
	if !isDependency {
		root = t.Root
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// With returns the tree with further dependencies, which take the place of any of the same names.
func (t *Tree) With(packages map[string]string) *Tree {
	all := map[string]string{}
	maps.Copy(all, t.Packages)
	maps.Copy(all, packages)
	return &Tree{Root: t.Root, Packages: all, manifest: t.manifest}
}

// Includes reports whether the tree's wesl.toml, if it has one, counts a file among its shaders.
func (t *Tree) Includes(file string) bool { return t.manifest == nil || t.manifest.includes(file) }

// An Overlay stands between a tree and the disk.
type Overlay struct {
	Texts map[string]string // files that are not saved, by path
	// Opened, if it is not nil, gains the path of each file that is asked for,
	// whether or not there is one.
	Opened map[string]bool
}

// FS returns the file system of the tree, and those of its dependencies.
func (t *Tree) FS(o *Overlay) (own fs.FS, packages map[string]fs.FS) {
	packages = map[string]fs.FS{}
	for name, root := range t.Packages {
		packages[name] = folderFS{root, o}
	}
	return folderFS{t.Root, o}, packages
}

// A folderFS is comparable, so that the linker knows a package that imports itself by name.
type folderFS struct {
	root    string
	overlay *Overlay
}

func (f folderFS) Open(name string) (fs.File, error) {
	path := filepath.Join(f.root, filepath.FromSlash(name))
	if f.overlay.Opened != nil {
		f.overlay.Opened[path] = true
	}
	if text, ok := f.overlay.Texts[path]; ok {
		return fstest.MapFS{name: {Data: []byte(text)}}.Open(name)
	}
	return os.DirFS(f.root).Open(name)
}

// IsWESL reports whether a file is named as WESL.
func IsWESL(path string) bool { return strings.EqualFold(filepath.Ext(path), ".wesl") }

// IsShader reports whether a file is named as WGSL or WESL.
func IsShader(path string) bool {
	return IsWESL(path) || strings.EqualFold(filepath.Ext(path), ".wgsl")
}

// isLitter reports whether a name is one that other programs put beside a file, with
// its extension but not its text: Emacs's lock, or macOS's attributes on a foreign disk.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".#") || strings.HasPrefix(name, "._")
}

// Shaders returns the WGSL and WESL files in and below a folder, in lexical order.
// A folder that cannot be read is an error, but the others are still listed.
func Shaders(folder string) (files []string, err error) {
	var failures []error
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			failures = append(failures, err)
		} else if !d.IsDir() && IsShader(name) && !isLitter(d.Name()) {
			files = append(files, filepath.Join(folder, name))
		}
		return nil
	})
	return files, errors.Join(append(failures, err)...)
}
