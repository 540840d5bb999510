package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/glint/glint/cmd/glint/internal/project"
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

// An input is a file that the command line names, or that is in a folder which it names.
type input struct {
	path   string // as the user would type it
	within string // that folder, absolute
}

// displayName returns what messages call a file.
func displayName(path string) string {
	if path == standardStream {
		return "<stdin>"
	}
	return path
}

// expand replaces each folder by the shaders in and below it.
func expand(paths []string) (inputs []input, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == standardStream || err == nil && !info.IsDir() {
			inputs = append(inputs, input{path: path})
			continue
		}
		if err != nil {
			return nil, usageError{err}
		}
		files, err := project.Shaders(path)
		if err != nil {
			return nil, usagef("%s: %w", path, err)
		}
		if len(files) == 0 {
			return nil, usagef("%s holds no .wgsl file, and no .wesl file", path)
		}
		within, err := filepath.Abs(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			inputs = append(inputs, input{file, within})
		}
	}
	return inputs, nil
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
	if err != nil {
		return "", usageError{err}
	}
	return string(text), nil
}

// osFS opens paths as the user typed them, so that diagnostics show them so.
type osFS struct{}

func (osFS) Open(name string) (fs.File, error) { return os.Open(name) }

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
	if path == standardStream {
		return true
	}
	f, ok := c.out.(*os.File)
	if !ok {
		return false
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
