package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/glint/glint/reflect"
)

func reflectCommand(c console) *cobra.Command {
	var stage stageFlags
	var tree treeFlags
	var table bool
	cmd := &cobra.Command{
		Use:   "reflect FILE...",
		Short: "Describe a shader's entry points, bindings and layouts",
		Long: `Describe a module as JSON: its entry points, bindings, overrides, structures,
aliases and constants. The files form one module.

With --entry or --set, only that entry point is listed, with overrides applied.`,
		Example: "  glint reflect blur.wgsl\n  glint reflect --table blur.wgsl",
		Args:    needFiles,
		RunE: func(_ *cobra.Command, args []string) error {
			m, err := tree.load(c, args)
			if err != nil {
				return err
			}
			r := reflect.Of(m)
			if stage.entry != "" || stage.set != nil {
				s, err := stage.specialize(m)
				if err != nil {
					return err
				}
				r.EntryPoints = []reflect.EntryPoint{reflect.OfStage(s)}
			}
			if table {
				return writeLayouts(c.out, r.Structs)
			}
			return writeJSON(c.out, moduleToJSON(r))
		},
	}
	stage.register(cmd)
	tree.register(cmd)
	cmd.Flags().BoolVar(&table, "table", false, "print each structure's layout as a table, with its padding")
	return cmd
}

// writeLayouts prints the layout of each structure, accounting for every byte.
func writeLayouts(out io.Writer, structs []*reflect.Type) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, s := range structs {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "struct %s: size %d, align %d\n  offset\tsize\tmember\n", s.Name, s.Size, s.Align)
		end := uint64(0)
		padTo := func(offset uint64) {
			if offset > end {
				fmt.Fprintf(w, "  %6d\t%4d\t(padding)\n", end, offset-end)
			}
		}
		for _, m := range s.Members {
			padTo(m.Offset)
			fmt.Fprintf(w, "  %6d\t%4d\t%s: %s%s\n", m.Offset, m.Type.Size, m.Name, m.Type, innerLayout(m.Type))
			end = m.Offset + m.Type.Size
		}
		padTo(s.Size)
	}
	return w.Flush()
}

// innerLayout describes the spacing of the elements of an array or matrix.
func innerLayout(t *reflect.Type) string {
	var notes []string
	if t.Kind == reflect.Array {
		if t.Count == 0 {
			notes = append(notes, "one element counted")
		}
		notes = append(notes, fmt.Sprintf("stride %d", t.Stride))
	}
	for ; t.Kind == reflect.Array || t.Kind == reflect.Matrix; t = t.Elem {
		if gap := t.Stride - t.Elem.Size; gap > 0 {
			notes = append(notes, fmt.Sprintf("%d bytes of padding after each %s", gap, t.Elem))
		}
	}
	if len(notes) == 0 {
		return ""
	}
	return " (" + strings.Join(notes, "; ") + ")"
}
