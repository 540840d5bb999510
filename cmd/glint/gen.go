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
	"github.com/glint/glint/reflect"
)

type genFlags struct {
	gen.Options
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

Each file is a module of its own, and what several declare alike is written once.
The output holds the shaders' text. A failed run leaves the old output whole.`,
		Example: `  //go:generate go tool glint gen -o shaders.go step.wgsl draw.wgsl
  glint gen --check -o shaders.go step.wgsl draw.wgsl
  glint gen --target cogentcore blur.wgsl`,
		Args: needFiles,
		RunE: func(_ *cobra.Command, args []string) error { return f.run(c, args) },
	}
	flags := cmd.Flags()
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
	modules, err := modulesOf(paths, f.join)
	if err != nil {
		return err
	}
	if f.output == "" {
		f.output = modules[0][0] + ".go"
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
	case f.check && f.output == standardStream:
		return usagef("--check needs an output file to compare with")
	}
	code, err := f.generate(c, modules)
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

func (f *genFlags) generate(c console, modules [][]string) ([]byte, error) {
	var inputs []gen.Module
	for _, files := range modules {
		m, err := c.load(files)
		if err != nil {
			return nil, err
		}
		input := gen.Module{Variants: []gen.Variant{{Reflection: reflect.Of(m)}}}
		for _, file := range files {
			text, err := c.read(file)
			if err != nil {
				return nil, err
			}
			input.Files = append(input.Files, gen.File{Name: file, Text: text})
		}
		inputs = append(inputs, input)
	}
	return gen.Generate(inputs, f.Options)
}

// update makes the output hold code, or with --check sees that it does.
func (f *genFlags) update(c console, code []byte) error {
	if info, err := os.Stat(f.output); !f.check && (c.isOutput(f.output) || err == nil && !info.Mode().IsRegular()) {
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
