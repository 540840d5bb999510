package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/build"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glint/glint/cmd/glint/internal/gen"
)

type genFlags struct {
	gen.Options
	tree        treeFlags
	vary        []string
	output      string
	check, join bool
}

func genCommand(c console) *cobra.Command {
	var f genFlags
	cmd := &cobra.Command{
		Use:   "gen FILE...",
		Short: "Generate typed Go bindings for shaders",
		Long: `Write one Go file for the shaders: structs with WGSL's layout, constants, and for
each entry point typed bindings, typed overrides and a constructor.

Each file is a module of its own, with what it imports, and what several declare
alike is written once. The conditions of WESL become a struct, or part of a name.
The output holds the shaders' text. A failed run leaves the old output whole.`,
		Example: `  //go:generate go tool glint gen -o shaders.go step.wgsl draw.wgsl
  glint gen -o shaders.go --vary SHADOWS,FOG shaders/mesh.wesl
  glint gen --check -o shaders.go step.wgsl draw.wgsl
  glint gen --target cogentcore blur.wgsl`,
		Args: needFiles,
		RunE: func(_ *cobra.Command, args []string) error { return f.run(c, args) },
	}
	f.tree.register(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.vary, "vary", nil, "the `conditions` that the Go program chooses; others are false unless -D sets them (default all)")
	flags.StringVarP(&f.output, "output", "o", "", "the `file` to write, or - for standard output (default the first FILE plus .go)")
	flags.StringVarP((*string)(&f.Target), "target", "t", string(gen.Glint), "the `API` to generate for: glint or cogentcore")
	flags.StringVarP(&f.Package, "package", "p", "", "the package's `name` (default that of the output's folder)")
	flags.StringVar(&f.Prefix, "prefix", "", "put `text` before every declared name, so that two outputs can share a package")
	flags.BoolVar(&f.check, "check", false, "write nothing, and fail if the output is missing or stale")
	flags.BoolVar(&f.join, "join", false, "compile the files together, as one module")
	return cmd
}

func (f *genFlags) run(c console, paths []string) error {
	if slices.Contains(paths, standardStream) {
		return usagef("gen names what it declares after files, so it cannot read standard input")
	}
	l, err := f.tree.newLoader(c)
	if err != nil {
		return err
	}
	modules, err := l.modules(paths, f.join)
	if err != nil {
		return err
	}
	if f.output == "" {
		f.output = modules[0][0].path + ".go"
		if !alwaysBuilt(filepath.Base(f.output)) {
			return usagef("Go would leave a file named %s out of some builds: name another with -o", f.output)
		}
	}
	f.Package = cmp.Or(f.Package, packageName(filepath.Dir(f.output)))
	switch {
	case f.Target != gen.Glint && f.Target != gen.Cogentcore:
		return usagef("unknown target %q: want %s or %s", f.Target, gen.Glint, gen.Cogentcore)
	case !token.IsIdentifier(f.Package) || f.Package == "_":
		return usagef("%q cannot name a Go package", f.Package)
	case f.vary != nil && f.Target == gen.Cogentcore:
		return usagef("the layouts of %s are fixed, so no condition can vary: set them with -D", gen.Cogentcore)
	case f.check && f.output == standardStream:
		return usagef("--check needs an output file to compare with")
	}
	code, err := f.generate(l, modules)
	if err != nil {
		return err
	}
	return f.update(c, code)
}

// alwaysBuilt reports whether a Go file's name leaves it in every build, as _a.go and a_js.go do not.
func alwaysBuilt(name string) bool {
	noPlatform := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	ok, _ := noPlatform.MatchFile("", name)
	return ok
}

// packageName returns the name of the package in dir, or a likely one.
func packageName(dir string) string {
	if p, _ := build.ImportDir(dir, 0); p.Name != "" {
		return p.Name
	}
	if path, err := filepath.Abs(dir); err == nil && token.IsIdentifier(filepath.Base(path)) {
		return filepath.Base(path)
	}
	return "shaders"
}

func (f *genFlags) generate(l *loader, modules [][]input) ([]byte, error) {
	inputs := make([]gen.Module, len(modules))
	for i, files := range modules {
		u, err := l.open(files)
		if err != nil {
			return nil, err
		}
		if u.tree == nil {
			inputs[i], err = plainInput(u)
		} else {
			inputs[i], err = f.linkedInput(u)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, name := range f.vary {
		if _, set := l.options.Conditions[name]; set || !l.mentioned[name] {
			return nil, usagef("--vary %s: no file has that condition, or -D sets it", name)
		}
	}
	l.warnOfUnknown()
	return gen.Generate(inputs, f.Options)
}

// update makes the output hold code, or with --check sees that it does.
func (f *genFlags) update(c console, code []byte) error {
	info, err := os.Stat(f.output)
	isStream := c.isOutput(f.output) || err == nil && !info.Mode().IsRegular()
	if isStream && !f.check { // it has no old text to read
		return c.write(f.output, code)
	}
	old, err := os.ReadFile(f.output)
	switch {
	case err != nil && !errors.Is(err, os.ErrNotExist):
		return err
	case bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), code):
		return nil
	case f.check && err != nil:
		return fmt.Errorf("%s is missing: run glint gen without --check", f.output)
	case f.check:
		return fmt.Errorf("%s is stale: run glint gen without --check", f.output)
	case len(old) > 0 && !bytes.HasPrefix(old, []byte(gen.Header)):
		return usagef("%s was not written by glint gen: remove it, or name another file with -o", f.output)
	default:
		return c.write(f.output, code)
	}
}
