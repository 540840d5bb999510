package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/internal/exampletest"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func rot13(text []byte) string {
	const from, to = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "nopqrstuvwxyzabcdefghijklmNOPQRSTUVWXYZABCDEFGHIJKLM"
	moved := bytes.Clone(text)
	for i, c := range text {
		if at := strings.IndexByte(from, c); at >= 0 {
			moved[i] = to[at]
		}
	}
	return string(moved)
}

func TestFilesOfAnySize(t *testing.T) {
	const chunk = 1024
	golden.Each(t, func(t *testing.T, dev *runtime.Device) {
		for _, size := range []int{0, 1, 3 * chunk, 40*chunk + 7} {
			text := make([]byte, size)
			_, _ = rand.NewChaCha8([32]byte{}).Read(text) // which cannot fail
			path := filepath.Join(t.TempDir(), "in")
			if err := os.WriteFile(path, text, 0o666); err != nil {
				t.Fatal(err)
			}
			if got := exampletest.Output(t, dev, main, "-chunk", fmt.Sprint(chunk), "-transfer-queue", path); got != rot13(text) {
				t.Errorf("a file of %d bytes came out wrong, as %d bytes", size, len(got))
			}
		}
	})
}

// A watcher is an output that looks at the device at each write.
type watcher struct {
	dev      *runtime.Device
	admitted []uint64
	peak     uint64
}

func (w *watcher) Write(data []byte) (int, error) {
	stats := w.dev.Stats()
	w.admitted = append(w.admitted, stats.Admitted)
	w.peak = max(w.peak, stats.BytesInUse)
	return len(data), nil
}

func TestChunksOverlapInFixedMemory(t *testing.T) {
	const chunk = 4096
	dev := golden.Open(t, runtime.Options{Driver: "cpu"})
	module, err := shader.Compile("rot13.wgsl", source)
	if err != nil {
		t.Fatal(err)
	}
	kernel, err := pipeline.NewCompute(dev, module, pipeline.ComputeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	out := &watcher{dev: dev}
	if err := stream(t.Context(), kernel, out, bytes.NewReader(make([]byte, 6*chunk)), chunk); err != nil {
		t.Fatal(err)
	}
	// As each chunk is written, the two after it have been started.
	if got, want := fmt.Sprint(out.admitted, out.peak), fmt.Sprint([]int{3, 4, 5, 6, 6, 6}, 3*chunk); got != want {
		t.Errorf("want the jobs started by each write, and the peak of memory, to be %s; got %s", want, got)
	}
}
