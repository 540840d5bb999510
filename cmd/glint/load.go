package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glint/glint/cmd/glint/internal/project"
	"github.com/glint/glint/internal/front/syntax"
	"github.com/glint/glint/shader"
)

// treeFlags are the flags that say how to link WESL.
type treeFlags struct {
	root                             string
	defines, constants, dependencies []string
	flattenBlocks                    bool
}

func (f *treeFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.root, "root", "", "the `folder` that imports call package (default from wesl.toml, else the enclosing shaders folder)")
	flags.StringArrayVarP(&f.defines, "define", "D", nil, "set a condition of @if, as `name` or name=false; repeatable")
	flags.StringArrayVar(&f.constants, "const", nil, "give constants::name a number, as `name=value`; repeatable")
	flags.StringArrayVar(&f.dependencies, "dep", nil, "let imports reach another package, as `name=folder`; repeatable")
	flags.BoolVar(&f.flattenBlocks, "flatten-blocks", false, "drop the braces of @if(x) { }, as Bevy's shaders expect")
}

// A loader turns the files of a command line into modules.
type loader struct {
	console
	options      shader.LoadOptions // but for Packages, which depend on the file
	root         string             // from --root, absolute
	dependencies map[string]string  // from --dep, likewise
	finder       project.Finder
	mentioned    map[string]bool // the conditions that any file has
}

func (f *treeFlags) newLoader(c console) (l *loader, err error) {
	l = &loader{console: c, mentioned: map[string]bool{}}
	l.options.FlattenBlocks = f.flattenBlocks
	l.options.Conditions, err = parseConditions(f.defines)
	if err != nil {
		return nil, err
	}
	l.options.Constants, err = parseConstants(f.constants)
	if err != nil {
		return nil, err
	}
	l.dependencies, err = parseDependencies(f.dependencies)
	if err != nil {
		return nil, err
	}
	if f.root != "" {
		l.root, err = absoluteFolder("root", f.root)
	}
	return l, err
}

func parseConditions(defines []string) (map[string]bool, error) {
	conditions := map[string]bool{}
	for _, define := range defines {
		name, text, hasValue := strings.Cut(define, "=")
		value, err := strconv.ParseBool(text)
		if hasValue && err != nil || !syntax.IsSegment(name) {
			return nil, usagef("-D %s: want a name, name=true or name=false; --const gives a number", define)
		}
		conditions[name] = value || !hasValue // as with a C compiler, the last one counts
	}
	return conditions, nil
}

func parseConstants(args []string) (map[string]float64, error) {
	texts, err := pairs("const", args)
	if err != nil {
		return nil, err
	}
	constants := map[string]float64{}
	for name, text := range texts {
		value, err := parseNumber(text)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) || !syntax.IsName(name) {
			return nil, usagef("--const %s=%s: want a name and a number", name, text)
		}
		if isRoundedInteger(text, value) {
			return nil, usagef("--const %s=%s: a constant is given as a float64, which would round this integer: write it in the shader", name, text)
		}
		constants[name] = value
	}
	return constants, nil
}

// isRoundedInteger reports whether text is an integer that lost digits in becoming value.
func isRoundedInteger(text string, value float64) bool {
	n, isInteger := new(big.Int).SetString(text, 0)
	if !isInteger || math.Abs(value) < 1<<53 {
		return false
	}
	_, accuracy := n.Float64()
	return accuracy != big.Exact
}

func parseDependencies(args []string) (map[string]string, error) {
	folders, err := pairs("dep", args)
	if err != nil {
		return nil, err
	}
	for name, folder := range folders {
		if !syntax.IsSegment(name) {
			return nil, usagef("--dep %s: an import could not spell that name", name)
		}
		folders[name], err = absoluteFolder("dep", folder)
		if err != nil {
			return nil, err
		}
	}
	return folders, nil
}

func absoluteFolder(flag, path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return "", usagef("--%s: %s is not a folder", flag, path)
	}
	return filepath.Abs(path)
}

// treeOf returns the tree of a file, whose absolute path is given too.
func (l *loader) treeOf(in input, path string) (tree *project.Tree, err error) {
	if l.root != "" {
		tree, err = l.finder.At(l.root)
	} else {
		tree, err = l.finder.Find(path, in.within)
	}
	if err != nil {
		return nil, usageError{err}
	}
	return tree.With(l.dependencies), nil
}

// modules groups the files at paths into modules: one each, or one for all.
func (l *loader) modules(paths []string, join bool) ([][]input, error) {
	inputs, err := expand(paths)
	if err != nil {
		return nil, err
	}
	var kept []input
	for _, in := range inputs {
		skip, err := l.skips(in)
		if err != nil {
			return nil, err
		}
		if !skip {
			kept = append(kept, in)
		}
	}
	if len(kept) == 0 {
		return nil, usagef("%s leaves out every file of %s", project.ManifestName, strings.Join(paths, ", "))
	}
	if !join {
		return slices.Collect(slices.Chunk(kept, 1)), nil
	}
	// WESL is never joined, so where a folder has both, it stands for its WGSL.
	plain := slices.DeleteFunc(slices.Clone(kept), func(in input) bool { return in.within != "" && project.IsWESL(in.path) })
	if len(plain) > 0 {
		kept = plain
	}
	return [][]input{kept}, nil
}

// skips reports whether a file was only found in a folder, and its wesl.toml leaves it out.
func (l *loader) skips(in input) (bool, error) {
	if in.within == "" {
		return false, nil
	}
	path, err := filepath.Abs(in.path)
	if err != nil {
		return false, err
	}
	tree, err := l.treeOf(in, path)
	return err == nil && !tree.Includes(path), err
}

// openAll returns the one unit that the files at paths form.
func (l *loader) openAll(paths []string) (*unit, error) {
	modules, err := l.modules(paths, true)
	if err != nil {
		return nil, err
	}
	return l.open(modules[0])
}

// open reads the files of a module. It compiles plain WGSL at once, since only a
// file that fails as that can be WESL in a .wgsl file.
func (l *loader) open(files []input) (*unit, error) {
	if len(files) > 1 {
		return l.join(files)
	}
	in := files[0]
	text, err := l.read(in.path)
	if err != nil {
		return nil, err
	}
	u := &unit{loader: l, files: files, text: text}
	if !project.IsWESL(in.path) {
		u.plain, u.plainErr = shader.Compile(displayName(in.path), text)
		if u.plainErr == nil || !project.NeedsLinking(in.path, text) {
			return u, nil
		}
	}
	return u, u.findTree()
}

func (l *loader) join(files []input) (*unit, error) {
	names := each(files, func(in input) string { return in.path })
	if slices.Contains(names, standardStream) {
		return nil, usagef("standard input cannot be joined with other files")
	}
	if i := slices.IndexFunc(names, project.IsWESL); i >= 0 {
		return nil, usagef("%s is WESL, which imports the files that it needs: name one root alone", names[i])
	}
	u := &unit{loader: l, files: files}
	u.plain, u.plainErr = shader.CompileFS(osFS{}, names...)
	return u, nil
}

// warnOfUnknown tells of the conditions that are set but that no file has, which are often misspelt.
func (l *loader) warnOfUnknown() {
	for _, name := range slices.Sorted(maps.Keys(l.options.Conditions)) {
		if !l.mentioned[name] {
			fmt.Fprintf(l.err, "glint: warning: -D %s: no file that was read has that condition\n", name)
		}
	}
}

// load compiles the files at paths as one module, and prints its warnings.
func (f *treeFlags) load(c console, paths []string, outputs ...string) (*shader.Module, error) {
	l, err := f.newLoader(c)
	if err != nil {
		return nil, err
	}
	u, err := l.openAll(paths)
	if err != nil {
		return nil, err
	}
	return u.load(outputs...)
}

// diagnosticsOf returns the warnings of a module, or else its errors. Any other failure is err.
func diagnosticsOf(m *shader.Module, failure error) (found shader.Diagnostics, err error) {
	if failure == nil {
		return m.Warnings(), nil
	}
	if errors.As(failure, &found) {
		return found, nil
	}
	return nil, failure
}
