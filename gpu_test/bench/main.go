//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

// Bench measures glint beside its peers, and prints the table of docs/performance.md.
//
//	go run ./gpu_test/bench [flags]
//
// The peers are wgpu-native, called directly with only its Vulkan back end on, and
// Tint. The program holds its own kernels, so it also runs where there is no Go.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	goruntime "runtime"

	"github.com/glint/glint/runtime"
)

// A bench is the settings of a run, and the table that it prints.
type bench struct {
	rounds  int
	only    *regexp.Regexp
	clock   clock // for the rows that have no clock of their own
	busy    bool
	corpus  string
	tint    string
	command string
	wesl    string
	adapter runtime.AdapterInfo
	peer    *native
	table   table
}

func main() {
	log.SetFlags(0)
	b := bench{clock: wallClock}
	flag.IntVar(&b.rounds, "rounds", 9, "samples of each figure")
	only := flag.String("only", "", "measure the parts that match this `regexp`: compile, link, lsp, start, dispatch, draw, values, examples, run, callers, overload/DRIVER, transfer, large/DRIVER, kernel/NAME, cpu/NAME, frame/NAME, parallel/NAME")
	flag.BoolVar(&b.busy, "busy", false, "use CPU time in place of wall time, for a software device on a busy machine")
	flag.StringVar(&b.corpus, "corpus", cmp.Or(os.Getenv("GLINT_CONFORMANCE"), "../shared/conformance"), "the `folder` that holds real/benchmark.txt")
	flag.StringVar(&b.tint, "tint", "", "a `folder` where npm has installed the package webgpu, to measure Tint too")
	flag.StringVar(&b.wesl, "wesl", "", "a `folder` where npm has installed the package wesl, to measure its linker too")
	flag.StringVar(&b.command, "glint", "", "the `path` of a built glint command, to measure its language server")
	child := flag.String("child", "", "compute one result with this `engine` and exit; bench starts itself so")
	flag.Parse()

	var err error
	b.only, err = regexp.Compile(*only)
	if err != nil || b.rounds < 1 || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if b.busy {
		b.clock = processClock
	}
	if *child != "" {
		err = firstResult(*child)
	} else {
		err = b.run()
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func (b *bench) run() error {
	dev, err := runtime.Open(runtime.Options{Driver: "vulkan"})
	if err != nil {
		return err
	}
	defer dev.Close()
	b.adapter = dev.Adapter()
	b.peer, err = openNative(b.adapter.Name)
	if err != nil {
		return err
	}
	fmt.Printf("%s; %s\n%s, %s/%s, %d cores. Medians of %d interleaved rounds, with the quartiles of the ratio.\n\n",
		b.adapter.Name, b.adapter.Backend, goruntime.Version(), goruntime.GOOS, goruntime.GOARCH, goruntime.NumCPU(), b.rounds)
	defer b.table.print(os.Stdout)
	for _, part := range []func(*runtime.Device) error{b.compile, b.link, b.editor, b.start, b.recording, b.changingValues, b.examples, b.roundTrip, b.callers, b.overload, b.transfer, b.largeValues, b.kernels, b.parallel} {
		if err := part(dev); err != nil {
			return err
		}
	}
	return nil
}
