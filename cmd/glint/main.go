// Glint checks, compiles, describes and runs WGSL shaders, and generates Go
// bindings for them.
//
// Usage:
//
//	glint check FILE...
//	glint compile -t spirv|wgsl|ir -o OUT FILE...
//	glint link FILE
//	glint reflect FILE...
//	glint run FILE...
//	glint gen FILE...
//	glint fmt FILE...
//	glint lsp
//	glint devices
//
// Run "glint help COMMAND" for a command's flags and examples. The exit status
// is 0 on success, 1 for a faulty shader or a failed run, and 2 for a wrong call.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/glint/glint/shader"
)

// The exit statuses.
const (
	exitOK = iota
	exitFailed
	exitUsage
)

func main() {
	os.Exit(execute(context.Background(), os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr}))
}

// A console is where a command reads and writes.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// A usageError is a fault in the call, and not in the shader or the device.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported is a failure that the command has already told the user about.
var errReported = errors.New("failed")

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string, c console) int {
	started := false // whether cobra accepted the call
	root := &cobra.Command{
		Use:   "glint",
		Short: "Check, compile, describe and run WGSL shaders",
		Long: `Check, compile, describe and run WGSL shaders, and generate Go bindings for them.

The exit status is 0 on success, 1 for a faulty shader or a failed run, and 2
for a wrong call.`,
		Example:          "  glint check shaders/\n  glint run double.wgsl --bind data=[1,2,3]",
		Version:          version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { started = true },
		RunE:             func(cmd *cobra.Command, _ []string) error { return usagef("no command given\n\n%s", cmd.UsageString()) },
	}
	root.AddCommand(
		checkCommand(c), compileCommand(c), linkCommand(c), reflectCommand(c), runCommand(c), genCommand(c),
		fmtCommand(c), lspCommand(c), devicesCommand(c),
	)
	root.SetArgs(args)
	root.SetOut(c.out)
	root.SetErr(c.err)

	cmd, err := root.ExecuteContextC(ctx)
	diagnostics, faulty := err.(shader.Diagnostics) //nolint:errorlint // a wrapped list is printed with its context
	switch {
	case err == nil:
		return exitOK
	case faulty:
		c.report(diagnostics)
	case !started || errors.As(err, new(usageError)):
		fmt.Fprintf(c.err, "glint: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitUsage
	case !errors.Is(err, errReported):
		fmt.Fprintf(c.err, "glint: %v\n", err)
	}
	return exitFailed
}

// report prints diagnostics, in color on a terminal unless NO_COLOR is set.
func (c console) report(diagnostics shader.Diagnostics) {
	color := isTerminal(c.err) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	for _, d := range diagnostics {
		fmt.Fprintln(c.err, d.Render(color))
	}
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return info.Main.Version + " " + info.GoVersion
}
