// Package exampletest runs the example programs from their tests.
package exampletest

import (
	"flag"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/runtime"
)

// Run calls an example's main function with a command line, on the adapter of dev.
// On the cpu driver it runs under the sanitizer and the NaN trap.
func Run(t *testing.T, dev *runtime.Device, main func(), args ...string) {
	t.Setenv("GLINT_DRIVER", dev.Adapter().Driver)
	t.Setenv("GLINT_ADAPTER", dev.Adapter().Name)
	switches := debug.Current()
	switches.Sanitize = true
	switches.TrapNaN = true
	defer debug.Set(switches)()
	testArgs, testFlags := os.Args, flag.CommandLine
	defer func() { os.Args, flag.CommandLine = testArgs, testFlags }()
	os.Args = append([]string{"example"}, args...)
	flag.CommandLine = flag.NewFlagSet("example", flag.PanicOnError)
	main()
}

// Picture is Run with the flag -o added. It returns what the example drew.
func Picture(t *testing.T, dev *runtime.Device, main func(), args ...string) image.Image {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out.png")
	Run(t, dev, main, append([]string{"-o", path}, args...)...)
	f, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	img, err := png.Decode(f)
	if err != nil {
		t.Fatal(err)
	}
	return img
}
