package main

import (
	"cmp"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader"
)

type compileFlags struct {
	stageFlags
	tree           treeFlags
	target, output string
	debug          bool
}

func compileCommand(c console) *cobra.Command {
	var f compileFlags
	cmd := &cobra.Command{
		Use:   "compile FILE...",
		Short: "Compile an entry point to SPIR-V, plain WGSL or glint's IR",
		Long: `Compile one entry point, with its overrides applied. The files form one module,
or one file is the root of a WESL program.

  spirv  a binary module for Vulkan 1.1 and later
  wgsl   the entry point alone, for another WGSL compiler
  ir     a listing for people, of the whole module unless --entry or --set is given`,
		Example: "  glint compile -t spirv -o blur.spv blur.wgsl\n  glint compile -t wgsl --entry main --set radius=4 blur.wgsl",
		Args:    needFiles,
		RunE:    func(_ *cobra.Command, args []string) error { return f.run(c, args) },
	}
	f.register(cmd)
	f.tree.register(cmd)
	cmd.Flags().StringVarP(&f.target, "target", "t", "", "the `form` to write: spirv, wgsl or ir (default by the output's extension, else spirv)")
	cmd.Flags().StringVarP(&f.output, "output", "o", standardStream, "the `file` to write, or - for standard output")
	cmd.Flags().BoolVarP(&f.debug, "debug", "g", false, "keep names and source lines in SPIR-V")
	return cmd
}

func (f *compileFlags) run(c console, paths []string) error {
	f.target = cmp.Or(f.target, map[string]string{".wgsl": "wgsl", ".ir": "ir"}[filepath.Ext(f.output)], "spirv")
	switch {
	case f.target != "spirv" && f.target != "wgsl" && f.target != "ir":
		return usagef("unknown target %q: want spirv, wgsl or ir", f.target)
	case f.target == "spirv" && f.output == standardStream && isTerminal(c.out):
		return usagef("SPIR-V is binary: name a file with -o")
	}
	m, err := f.tree.load(c, paths, f.output)
	if err != nil {
		return err
	}
	code, err := f.translate(m)
	if err != nil {
		return err
	}
	return c.write(f.output, code)
}

func (f *compileFlags) translate(m *shader.Module) ([]byte, error) {
	if f.target == "ir" && f.entry == "" && f.set == nil {
		return []byte((*ir.Handle)(m).Module().String()), nil
	}
	stage, err := f.specialize(m)
	switch {
	case err != nil:
		return nil, err
	case f.target == "ir":
		return []byte((*ir.StageHandle)(stage).Stage().String()), nil
	case f.target == "wgsl":
		return []byte(stage.WGSL()), nil
	default:
		return stage.SPIRV(shader.SPIRVOptions{DebugNames: f.debug, DebugLines: f.debug})
	}
}
