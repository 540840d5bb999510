package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/glint/glint/cmd/glint/internal/format"
	"github.com/glint/glint/shader"
)

type fmtFlags struct{ write, list, diff bool }

func fmtCommand(c console) *cobra.Command {
	var f fmtFlags
	cmd := &cobra.Command{
		Use:   "fmt [FILE...]",
		Short: "Format WGSL and WESL files",
		Long: `Format shaders in the one style that there is, and print the result.

A folder stands for the .wgsl and .wesl files in and below it, and no FILE for
standard input. A file with a syntax error is left as it is.`,
		Example: "  glint fmt -w shaders/\n  glint fmt -d blur.wgsl\n  glint fmt < blur.wgsl",
		RunE:    func(_ *cobra.Command, args []string) error { return f.run(c, args) },
	}
	cmd.Flags().BoolVarP(&f.write, "write", "w", false, "write the result to each file, and do not print it")
	cmd.Flags().BoolVarP(&f.list, "list", "l", false, "print the names of the files that would change, and not the result")
	cmd.Flags().BoolVarP(&f.diff, "diff", "d", false, "print the changes, and not the result; fail if there are any")
	return cmd
}

func (f *fmtFlags) run(c console, paths []string) error {
	if len(paths) == 0 {
		paths = []string{standardStream}
	}
	if f.write && slices.Contains(paths, standardStream) {
		return usagef("-w cannot write to standard input")
	}
	// As with gofmt, a file that cannot be read or written does not hold up the others.
	var failures []error
	var inputs []input
	for _, path := range paths {
		found, err := expand([]string{path})
		inputs = append(inputs, found...)
		failures = append(failures, err)
	}
	var verdict error
	for _, in := range inputs {
		changed, err := f.format(c, in.path)
		if found, ok := errors.AsType[shader.Diagnostics](err); ok {
			c.report(found)
			verdict = errReported
		} else {
			failures = append(failures, err)
		}
		if changed && f.diff {
			verdict = errReported
		}
	}
	return cmp.Or(errors.Join(failures...), verdict)
}

// format does to one file what the flags ask for.
func (f *fmtFlags) format(c console, path string) (changed bool, err error) {
	text, err := c.read(path)
	if err != nil {
		return false, err
	}
	name := displayName(path)
	formatted, err := format.Source(name, text)
	if err != nil {
		return false, err
	}
	changed = formatted != text
	if *f == (fmtFlags{}) {
		_, err = io.WriteString(c.out, formatted)
		return changed, err
	}
	if !changed {
		return false, nil
	}
	if f.list {
		fmt.Fprintln(c.out, name)
	}
	if f.diff {
		fmt.Fprint(c.out, format.Diff(name, text, formatted))
	}
	if f.write {
		err = c.write(path, []byte(formatted))
	}
	return true, err
}
