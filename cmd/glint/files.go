package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/glint/glint/shader"
)

// standardStream names standard input or output in place of a file.
const standardStream = "-"

// maxRead is well past the compiler's limit on source, so that an endless input
// gets that error and does not fill memory.
const maxRead = 64 << 20

func needFiles(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("name at least one WGSL file")
	}
	return nil
}

// expand replaces each folder by the .wgsl files in and below it.
func expand(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if path == standardStream {
			files = append(files, path)
			continue
		}
		info, err := os.Stat(path)
		if err != nil {
			return nil, usageError{err}
		}
		if !info.IsDir() {
			files = append(files, path)
			continue
		}
		before := len(files)
		err = fs.WalkDir(os.DirFS(path), ".", func(name string, d fs.DirEntry, err error) error {
			if err == nil && !d.IsDir() && strings.EqualFold(filepath.Ext(name), ".wgsl") {
				files = append(files, filepath.Join(path, name))
			}
			return err
		})
		if err != nil {
			return nil, usagef("%s: %w", path, err)
		}
		if len(files) == before {
			return nil, usagef("%s holds no .wgsl file", path)
		}
	}
	return files, nil
}

// modulesOf groups the files at paths into modules: one each, or one for all.
func modulesOf(paths []string, join bool) ([][]string, error) {
	files, err := expand(paths)
	if join {
		return [][]string{files}, err
	}
	return slices.Collect(slices.Chunk(files, 1)), err
}

// read returns the text of a shader file.
func (c console) read(path string) (string, error) {
	r := c.in
	if path != standardStream {
		f, err := os.Open(path)
		if err != nil {
			return "", usageError{err}
		}
		defer f.Close()
		r = f
	}
	text, err := io.ReadAll(io.LimitReader(r, maxRead))
	return string(text), err
}

// osFS opens paths as the user typed them, so that diagnostics show them so.
type osFS struct{}

func (osFS) Open(name string) (fs.File, error) { return os.Open(name) }

// compile compiles files as one module.
func (c console) compile(files []string) (*shader.Module, error) {
	if len(files) > 1 {
		if slices.Contains(files, standardStream) {
			return nil, usagef("standard input cannot be joined with other files")
		}
		return shader.CompileFS(osFS{}, files...)
	}
	name := files[0]
	text, err := c.read(name)
	if err != nil {
		return nil, err
	}
	if name == standardStream {
		name = "<stdin>"
	}
	return shader.Compile(name, text)
}

// load compiles the files at paths as one module, and prints its warnings.
func (c console) load(paths []string) (*shader.Module, error) {
	files, err := expand(paths)
	if err != nil {
		return nil, err
	}
	m, err := c.compile(files)
	if err != nil {
		return nil, err
	}
	c.report(m.Warnings())
	return m, nil
}

// checkOutput refuses to write over an input.
func checkOutput(output string, paths []string) error {
	inputs, err := expand(paths)
	if err != nil {
		return err
	}
	out, err := os.Stat(output)
	for _, input := range inputs {
		if in, inErr := os.Stat(input); err == nil && inErr == nil && os.SameFile(in, out) {
			return usagef("the output %s is also an input", output)
		}
	}
	return nil
}

// write writes a whole file or leaves it as it was.
func (c console) write(path string, data []byte) error {
	if c.isOutput(path) {
		_, err := c.out.Write(data)
		return err
	}
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return os.WriteFile(path, data, mode) // a device or pipe cannot be replaced
		}
		mode = info.Mode().Perm()
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := replace(path, data, mode); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// isOutput reports whether path is standard output, which as /dev/stdout may lead to a plain file.
func (c console) isOutput(path string) bool {
	f, ok := c.out.(*os.File)
	if path == standardStream || !ok {
		return path == standardStream
	}
	out, outErr := f.Stat()
	named, err := os.Stat(path)
	return outErr == nil && err == nil && os.SameFile(out, named)
}

func replace(path string, data []byte, mode fs.FileMode) error {
	f, err := os.CreateTemp(filepath.Dir(path), ".glint-*")
	if err != nil {
		return errors.Unwrap(err) // the temporary name means nothing to the user
	}
	defer os.Remove(f.Name())
	_, err = f.Write(data)
	if err := errors.Join(err, f.Close(), os.Chmod(f.Name(), mode)); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}
