package main

import (
	"encoding/json"
	"errors"
	"io"
	"math/bits"
	"slices"

	"github.com/spf13/cobra"

	"github.com/glint/glint/internal/front"
	"github.com/glint/glint/shader"
)

// maxCombined is the number of conditions up to which --all-conditions tries every combination.
const maxCombined = 8

type checkFlags struct {
	tree                        treeFlags
	asJSON, join, allConditions bool
}

func checkCommand(c console) *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Report the errors and warnings in shaders",
		Long: `Check shaders against the WGSL specification, as a browser would.

Each file is a module of its own, with what it imports. A folder stands for the
.wgsl and .wesl files in and below it, and - for standard input. Diagnostics go
to standard error, in color on a terminal unless NO_COLOR is set.`,
		Example: `  glint check shaders/
  glint check --all-conditions -D MOBILE=false shaders/
  glint check --join common.wgsl blur.wgsl
  glint check --json - < blur.wgsl`,
		Args: needFiles,
		RunE: func(_ *cobra.Command, args []string) error { return f.run(c, args) },
	}
	f.tree.register(cmd)
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print the diagnostics as a JSON array on standard output")
	cmd.Flags().BoolVar(&f.join, "join", false, "check the files together, as one module")
	cmd.Flags().BoolVar(&f.allConditions, "all-conditions", false, "try both values of each condition that -D does not set")
	return cmd
}

func (f *checkFlags) run(c console, paths []string) error {
	l, err := f.tree.newLoader(c)
	if err != nil {
		return err
	}
	modules, err := l.modules(paths, f.join)
	if err != nil {
		return err
	}
	results := findings{seen: map[finding]bool{}, all: shader.Diagnostics{}}
	for _, files := range modules {
		before := len(results.all)
		if err := f.check(l, files, &results); err != nil {
			return err
		}
		if !f.asJSON {
			c.report(results.all[before:])
		}
	}
	l.warnOfUnknown()
	var verdict error
	if results.failed {
		verdict = errReported
	}
	if f.asJSON {
		return errors.Join(writeJSON(c.out, results.all), verdict)
	}
	return verdict
}

func (f *checkFlags) check(l *loader, files []input, results *findings) error {
	u, err := l.open(files)
	if err != nil {
		return err
	}
	if f.allConditions && u.tree != nil {
		return results.addVariants(u)
	}
	if err := u.noteConditions(); err != nil {
		return err
	}
	return results.add(u, nil)
}

// findings gathers diagnostics. Many roots and variants lead to one fault in a
// library, and it is told once.
type findings struct {
	all    shader.Diagnostics
	seen   map[finding]bool
	failed bool
}

type finding struct {
	file, message string
	line, column  int
}

// add checks a unit with some conditions on.
func (f *findings) add(u *unit, on []string) error {
	m, found, err := u.compile(on)
	f.failed = f.failed || m == nil
	f.record(found, on)
	return err
}

func (f *findings) record(found shader.Diagnostics, on []string) {
	for _, d := range found {
		key := finding{d.File, d.Message, d.Line, d.Column}
		if f.seen[key] {
			continue
		}
		f.seen[key] = true
		if on != nil {
			d.Notes = append(d.Notes, withConditions(on))
		}
		f.all = append(f.all, d)
	}
}

// addVariants checks a unit with no open condition on, with each alone, and then
// with every combination of them. If they are too many for that, it tries all together.
func (f *findings) addVariants(u *unit) error {
	var open []string // it grows, since a condition may lead to a file that has others
	try := func(on []string) error {
		if err := u.analyze(on, func(a *front.Analysis) { open = u.openConditions(open, a) }); err != nil {
			return err
		}
		return f.add(u, on)
	}
	err := try(nil)
	for i := 0; err == nil && i < len(open); i++ {
		err = try([]string{open[i]})
	}
	for set := uint(1); err == nil && len(open) <= maxCombined && set < 1<<len(open); set++ {
		if bits.OnesCount(set) > 1 {
			err = try(namesOf(open, set))
		}
	}
	for tried := maxCombined; err == nil && tried < len(open); {
		tried = len(open)
		err = try(slices.Clone(open))
	}
	return err
}

func writeJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}
