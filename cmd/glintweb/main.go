// Glintweb builds Go programs for the browser, serves them, and runs their tests there.
//
// Usage:
//
//	glintweb serve [-port N] PACKAGE [ARGUMENT...]   build a program, and serve it on localhost
//	glintweb build -o DIR PACKAGE [ARGUMENT...]      write the same page to a folder
//	glintweb test [go test's arguments]              run tests in headless Chromium
//	glintweb exec FILE.wasm [ARGUMENT...]            run one binary there, for go's flag -exec
//
// Chromium is the program that GLINT_CHROMIUM names, or else is found on PATH.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

const usage = `usage:
  glintweb serve [-port N] PACKAGE [ARGUMENT...]   build a program, and serve it on localhost
  glintweb build -o DIR PACKAGE [ARGUMENT...]      write the same page to a folder
  glintweb test [go test's arguments]              run tests in headless Chromium
  glintweb exec FILE.wasm [ARGUMENT...]            run one binary there, for go's flag -exec`

var errUsage = errors.New(usage)

// An exitStatus is the failure of a program that has spoken for itself.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	var status exitStatus
	switch {
	case errors.As(err, &status):
		os.Exit(int(status))
	case errors.Is(err, errUsage):
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	case err != nil:
		fmt.Fprintln(os.Stderr, "glintweb:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return errUsage
	}
	command, args := args[0], args[1:]
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.Usage = func() {} // main prints it.
	switch command {
	case "serve":
		port := flags.Int("port", 8080, "")
		if flags.Parse(args) == nil && flags.NArg() > 0 {
			return serve(ctx, *port, flags.Arg(0), flags.Args()[1:], os.Stdout)
		}
	case "build":
		dir := flags.String("o", "", "")
		if flags.Parse(args) == nil && flags.NArg() > 0 && *dir != "" {
			return build(ctx, *dir, flags.Arg(0), flags.Args()[1:])
		}
	case "test":
		self, err := os.Executable()
		if err != nil {
			return err
		}
		return goForWasm(ctx, append([]string{"test", "-exec", `"` + self + `" exec`}, args...)...)
	case "exec":
		if len(args) > 0 {
			return execute(ctx, args[0], args[1:], os.Stdout, os.Stderr)
		}
	}
	return errUsage
}

// goForWasm runs the go command for js/wasm.
func goForWasm(ctx context.Context, args ...string) error {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	err := cmd.Run()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return exitStatus(failed.ExitCode())
	}
	return err
}
