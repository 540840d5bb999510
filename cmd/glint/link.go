package main

import (
	"github.com/spf13/cobra"

	"github.com/glint/glint/cmd/glint/internal/format"
	"github.com/glint/glint/internal/front"
)

type linkFlags struct {
	tree   treeFlags
	output string
}

func linkCommand(c console) *cobra.Command {
	var f linkFlags
	cmd := &cobra.Command{
		Use:   "link FILE",
		Short: "Link a WESL program into one file of plain WGSL",
		Long: `Write a file and what it uses of its imports as plain WGSL, with conditions
applied, for a browser or another engine. It is checked first.`,
		Example: "  glint link shaders/blur.wesl\n  glint link -D SHADOWS -o mesh.wgsl shaders/mesh.wesl",
		Args:    cobra.MatchAll(needFiles, cobra.ExactArgs(1)),
		RunE:    func(_ *cobra.Command, args []string) error { return f.run(c, args[0]) },
	}
	f.tree.register(cmd)
	cmd.Flags().StringVarP(&f.output, "output", "o", standardStream, "the `file` to write, or - for standard output")
	return cmd
}

func (f *linkFlags) run(c console, path string) error {
	l, err := f.tree.newLoader(c)
	if err != nil {
		return err
	}
	u, err := l.open([]input{{path: path}})
	if err != nil {
		return err
	}
	if _, err := u.load(f.output); err != nil {
		return err
	}
	text := u.text // plain WGSL is linked already
	if u.tree != nil {
		if err := u.analyze(nil, func(a *front.Analysis) { text = a.WGSL() }); err != nil {
			return err
		}
	}
	// Formatting also drops a byte order mark, which a browser would refuse.
	text, err = format.Source(path, text)
	if err != nil {
		return err
	}
	return c.write(f.output, []byte(text))
}
