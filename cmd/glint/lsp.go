package main

import (
	"github.com/spf13/cobra"

	"github.com/glint/glint/cmd/glint/internal/lsp"
)

func lspCommand(c console) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor as a language server",
		Long: `Speak the Language Server Protocol on standard input and output, for WGSL and
WESL: diagnostics, quick fixes, hover, navigation, rename, completion and formatting.

An editor starts this itself, and gives it its settings.`,
		Example: `  vim.lsp.config("glint", { cmd = { "glint", "lsp" }, filetypes = { "wgsl", "wesl" } })`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return lsp.Serve(cmd.Context(), c.in, c.out, version()) },
	}
	cmd.Flags().Bool("stdio", true, "has no effect; some editors always pass it")
	return cmd
}
