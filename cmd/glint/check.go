package main

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/glint/glint/shader"
)

func checkCommand(c console) *cobra.Command {
	var asJSON, join bool
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Report the errors and warnings in shaders",
		Long: `Check shaders against the WGSL specification, as a browser would.

Each file is a module of its own. A folder stands for the .wgsl files in and
below it, and - for standard input. Diagnostics go to standard error, in color
on a terminal unless NO_COLOR is set.`,
		Example: "  glint check shaders/\n  glint check --join common.wgsl blur.wgsl\n  glint check --json - < blur.wgsl",
		Args:    needFiles,
		RunE:    func(_ *cobra.Command, args []string) error { return c.check(args, join, asJSON) },
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the diagnostics as a JSON array on standard output")
	cmd.Flags().BoolVar(&join, "join", false, "check the files together, as one module")
	return cmd
}

func (c console) check(paths []string, join, asJSON bool) error {
	modules, err := modulesOf(paths, join)
	if err != nil {
		return err
	}
	var verdict error
	all := shader.Diagnostics{}
	for _, files := range modules {
		var found shader.Diagnostics
		switch m, err := c.compile(files); {
		case err == nil:
			found = m.Warnings()
		case errors.As(err, &found):
			verdict = errReported
		default:
			return err
		}
		if asJSON {
			all = append(all, found...)
		} else {
			c.report(found)
		}
	}
	if asJSON {
		return errors.Join(writeJSON(c.out, all), verdict)
	}
	return verdict
}

func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
