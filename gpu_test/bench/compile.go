//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	_ "embed"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"time"

	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

//go:embed tint.mjs
var tintScript string

// Each trial compiles one file often enough to make about this many bytes.
const bytesPerTrial = 1 << 20

type file struct{ name, source string }

func (f file) repeats() int { return bytesPerTrial/len(f.source) + 1 }

// speeds turns the times of a file's trials into MB/s.
func (f file) speeds(times series) series {
	return slices.Repeat(series{float64(f.repeats()*len(f.source)) / 1e6}, len(times)).over(times)
}

func (f file) trial(compile func(file) error) trial {
	return func() (time.Duration, error) {
		return timed(processClock, func() (err error) {
			for i := f.repeats(); i > 0 && err == nil; i-- {
				err = compile(f)
			}
			return err
		})
	}
}

// readSet reads the files of the benchmark set, of which the largest is the last.
func readSet(corpus string) ([]file, error) {
	dir := os.DirFS(filepath.Join(corpus, "real"))
	list, err := fs.ReadFile(dir, "benchmark.txt")
	if err != nil {
		return nil, err
	}
	var files []file
	for name := range strings.FieldsSeq(string(list)) {
		source, err := fs.ReadFile(dir, name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{path.Base(name), string(source)})
	}
	return files, nil
}

func toIR(f file) error {
	_, err := shader.Compile(f.name, f.source)
	return err
}

// toSPIRV returns a function that compiles a file and writes all of its entry points.
func toSPIRV(f file) (func(file) error, error) {
	module, err := shader.Compile(f.name, f.source)
	if err != nil {
		return nil, err
	}
	entries := reflect.Of(module).EntryPoints
	return func(f file) error {
		module, err := shader.Compile(f.name, f.source)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			stage, err := module.Specialize(entry.Name, nil)
			if err != nil {
				return err
			}
			if _, err := stage.SPIRV(shader.SPIRVOptions{}); err != nil {
				return err
			}
		}
		return nil
	}, nil
}

func (n *native) compile(f file) error {
	n.device.CreateWGSLModule(f.name, f.source).Release()
	return n.err
}

func (b *bench) compile(*runtime.Device) error {
	if !b.only.MatchString("compile") {
		return nil
	}
	files, err := readSet(b.corpus)
	if err != nil {
		log.Printf("no compile rows: set -corpus: %v", err)
		return nil
	}
	// With one thread the collector's work cannot hide on another.
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(1))
	var ours, spirv, naga []series // in MB/s
	for _, f := range files {
		write, err := toSPIRV(f)
		if err != nil {
			return err
		}
		times, err := interleave(b.rounds, f.trial(toIR), f.trial(write), f.trial(b.peer.compile))
		if err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		ourSpeeds, nagaSpeeds := f.speeds(times[0]), f.speeds(times[2])
		ours = append(ours, ourSpeeds)
		spirv = append(spirv, f.speeds(times[1]))
		naga = append(naga, nagaSpeeds)
		work := fmt.Sprintf("compile %.28s (%d KB)", strings.TrimSuffix(f.name, ".wgsl"), (len(f.source)+999)/1000)
		b.addSpeeds(work, ourSpeeds, nagaSpeeds, target{least: 1})
	}
	mean, toSPIRV := geometricMean(ours), geometricMean(spirv)
	b.addSpeeds("source to IR against naga, geometric mean", mean, geometricMean(naga), target{least: 4.5})
	if err := b.againstTint(files); err != nil {
		return err
	}
	b.table.add("time to SPIR-V over time to IR", speed(toSPIRV), "", mean.over(toSPIRV), target{most: 1.6})
	return b.compileMemory(files)
}

// againstTint has rounds of its own. The trial after one in another process runs slower,
// and among the rounds against naga that would nearly always be glint's.
func (b *bench) againstTint(files []file) error {
	if b.tint == "" {
		return nil
	}
	peer, err := startNode(b.tint, tintScript)
	if err != nil {
		return err
	}
	defer peer.stop()
	var ours, tint []series // in MB/s
	for _, f := range files {
		times, err := interleave(b.rounds, f.trial(toIR), func() (time.Duration, error) { return peer.time(f.source, f.repeats()) })
		if err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		ours = append(ours, f.speeds(times[0]))
		tint = append(tint, f.speeds(times[1]))
	}
	b.addSpeeds("source to IR against Tint, geometric mean", geometricMean(ours), geometricMean(tint), target{})
	return nil
}

func speed(s series) string { return fmt.Sprintf("%.1f MB/s", s.median()) }

func (b *bench) addSpeeds(work string, ours, theirs series, want target) {
	b.table.add(work, speed(ours), speed(theirs), ours.over(theirs), want)
}

// compileMemory counts with no scratch memory left from an earlier compilation. All that
// is allocated then bounds the peak.
func (b *bench) compileMemory(files []file) error {
	var allocations, size, peak float64
	for _, f := range files {
		var before, after goruntime.MemStats
		goruntime.GC() // A pool lasts for two collections.
		goruntime.GC()
		goruntime.ReadMemStats(&before)
		if err := toIR(f); err != nil {
			return err
		}
		goruntime.ReadMemStats(&after)
		allocations += float64(after.Mallocs - before.Mallocs)
		size += float64(len(f.source))
		peak = float64(after.TotalAlloc-before.TotalAlloc) / float64(len(f.source)) // The largest file is the last.
	}
	perKB := allocations / size * 1000
	b.table = append(b.table,
		[5]string{"allocations per KB in a first Compile", fmt.Sprintf("%.1f", perKB), "", "", target{most: 10}.judge(perKB)},
		[5]string{"memory over source, largest file", fmt.Sprintf("%.1f", peak), "", "", target{most: 30}.judge(peak)})
	return nil
}
