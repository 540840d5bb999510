//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"embed"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/glint/glint/runtime"
)

//go:embed kernels
var kernelFiles embed.FS

func kernelSource(name string) string {
	source, _ := kernelFiles.ReadFile("kernels/" + name + ".wgsl") // A missing one fails to make a pipeline.
	return string(source)
}

// kernelList gives each kernel's size in a test, on a software device and on a GPU.
// One that has none for a GPU serves only to compare the cpu driver with a software device.
var kernelList = []struct {
	name                     string
	make                     func(n int) *job
	test, software, hardware int
}{
	{"matmul", matmul, 32, 256, 4096},
	{"reduction", reduction, 1 << 13, 1 << 22, 1 << 25},
	{"scan", scan, 1 << 10, 1 << 19, 1 << 23},
	{"nbody", nbody, 64, 2048, 1 << 16},
	{"blur", blur, 32, 512, 4096},
	{"histogram", histogram, 1 << 12, 1 << 20, 1 << 25},
	{"mandelbrot", mandelbrot, 32, 512, 0},
	{"sort", blockSort, 1 << 10, 1 << 18, 0},
	{"attention", attention, 64, 512, 0},
	{"waves", waves, 256, 1 << 17, 0},
}

// kernels times each kernel on vulkan against wgpu-native, and where that is a software
// device, on cpu against vulkan.
func (b *bench) kernels(dev *runtime.Device) error {
	cpu, err := runtime.Open(runtime.Options{Driver: "cpu"})
	if err != nil {
		return err
	}
	defer cpu.Close()
	var ratios []series
	var cpuRows table
	for _, k := range kernelList {
		onNative := b.only.MatchString("kernel/"+k.name) && k.hardware > 0
		onCPU := b.only.MatchString("cpu/"+k.name) && !b.adapter.Hardware
		if !onNative && !onCPU {
			continue
		}
		n := k.software
		if b.adapter.Hardware {
			n = k.hardware
		}
		j := k.make(n)
		j.name = k.name
		j.source = kernelSource(k.name)
		loaders := []loader{onGlint(dev)}
		if onNative {
			loaders = append(loaders, b.onNative)
		}
		if onCPU {
			loaders = append(loaders, onGlint(cpu))
		}
		times, err := b.compare(j, func(l loaded) trial { return j.trial(l, b.clock, true) }, loaders...)
		if err != nil {
			return err
		}
		if onNative {
			ratios = append(ratios, times[0].over(times[1]))
			b.table.addTimes(fmt.Sprintf("kernel: %s, n = %d", k.name, n), times[0], times[1], 1, target{most: 1.1})
		}
		if onCPU {
			cpuRows.addTimes("cpu driver against vulkan: "+k.name, times[len(times)-1], times[0], 1, target{most: 1})
		}
	}
	if len(ratios) > 1 {
		b.table.add("kernels, geometric mean", "", "", geometricMean(ratios), target{most: 0.95})
	}
	b.table = append(b.table, cpuRows...)
	if err := b.halves(); err != nil || b.adapter.Hardware {
		return err
	}
	if err := b.drawing(cpu, dev); err != nil {
		return err
	}
	return b.sceneFrame()
}

func randomWords(n int) []uint32 {
	r, words := rand.New(rand.NewPCG(1, uint64(n))), make([]uint32, n)
	for i := range words {
		words[i] = r.Uint32()
	}
	return words
}

// randomFloats returns numbers from 0 to 1.
func randomFloats(n int) []float32 {
	floats := make([]float32, n)
	for i, word := range randomWords(n) {
		floats[i] = float32(word) / (1 << 32)
	}
	return floats
}

// inOrder binds each of the first n buffers at its own index.
func inOrder(n int) map[uint32]int {
	buffers := map[uint32]int{}
	for i := range n {
		buffers[uint32(i)] = i
	}
	return buffers
}

func zeros(words int) []byte { return make([]byte, 4*words) }

func matmul(n int) *job {
	values := randomFloats(2 * n * n)
	a, b := values[:n*n], values[n*n:]
	return &job{
		buffers: [][]byte{zeros(n * n), bytesOf(a...), bytesOf(b...), bytesOf(uint32(n))},
		steps:   []step{{"main", inOrder(4), n / 16, n / 16}},
		floats:  true,
		want: func(i int) (sum float64) {
			for k := range n {
				sum += float64(a[i/n*n+k]) * float64(b[k*n+i%n])
			}
			return sum
		},
	}
}

func reduction(n int) *job {
	values, groups := randomWords(n), n/4096
	var sum uint32
	for _, v := range values {
		sum += v
	}
	return &job{
		buffers: [][]byte{zeros(1), zeros(groups), bytesOf(values...)},
		steps:   []step{{"main", map[uint32]int{0: 1, 1: 2}, groups, 1}, {"main", inOrder(2), 1, 1}},
		want:    func(int) float64 { return float64(sum) },
	}
}

func scan(n int) *job {
	values := randomWords(n)
	j := &job{buffers: [][]byte{zeros(n), bytesOf(values...)}}
	// Each level has two buffers, its sums and its values, which are the totals of the one above.
	var adds []step
	for sums := 0; n > 1; sums += 2 {
		n = (n + 255) / 256
		j.buffers = append(j.buffers, zeros(n), zeros(n))
		j.steps = append(j.steps, step{"scan", map[uint32]int{0: sums, 1: sums + 3, 2: sums + 1}, n, 1})
		if n > 1 {
			adds = slices.Insert(adds, 0, step{"add", map[uint32]int{0: sums, 1: sums + 2}, n, 1})
		}
	}
	j.steps = append(j.steps, adds...)
	for i := 1; i < len(values); i++ {
		values[i] += values[i-1]
	}
	j.want = func(i int) float64 { return float64(values[i]) }
	return j
}

func nbody(n int) *job {
	bodies := randomFloats(4 * n)
	return &job{
		buffers: [][]byte{zeros(4 * n), bytesOf(bodies...)},
		steps:   []step{{"main", inOrder(2), n / 64, 1}},
		floats:  true,
		want: func(i int) (pull float64) {
			here := bodies[i&^3:]
			for other := range slices.Chunk(bodies, 4) {
				d := [4]float64{float64(other[0] - here[0]), float64(other[1] - here[1]), float64(other[2] - here[2])}
				square := d[0]*d[0] + d[1]*d[1] + d[2]*d[2] + 1
				pull += d[i%4] * float64(other[3]) / (square * math.Sqrt(square))
			}
			return pull
		},
	}
}

func blur(n int) *job {
	picture := randomFloats(n * n)
	inside := func(i int) int { return min(max(i, 0), n-1) }
	return &job{
		buffers: [][]byte{zeros(n * n), bytesOf(picture...), bytesOf(uint32(n))},
		steps:   []step{{"main", inOrder(3), n / 16, n / 16}},
		floats:  true,
		want: func(i int) (mean float64) {
			for k := range 25 {
				mean += float64(picture[inside(i/n+k/5-2)*n+inside(i%n+k%5-2)]) / 25
			}
			return mean
		},
	}
}

func histogram(n int) *job {
	values := bytesOf(randomWords(n)...)
	var counts [256]float64
	for _, v := range values {
		counts[v]++
	}
	return &job{
		buffers: [][]byte{zeros(256), values},
		steps:   []step{{"main", inOrder(2), n / 4096, 1}},
		want:    func(i int) float64 { return counts[i] },
	}
}

func mandelbrot(n int) *job {
	escape := func(c complex128) (steps float64) {
		for z := 0i; steps < 256 && real(z)*real(z)+imag(z)*imag(z) <= 4; steps++ {
			z = z*z + c
		}
		return steps
	}
	return &job{
		buffers: [][]byte{zeros(n * n), bytesOf(uint32(n))},
		steps:   []step{{"main", inOrder(2), n / 8, n / 8}},
		want: func(i int) float64 {
			c := complex(3*float64(i%n)/float64(n)-2, 3*float64(i/n)/float64(n)-1.5)
			for _, nudge := range []complex128{1e-5, -1e-5, 1e-5i, -1e-5i} {
				if escape(c+nudge) != escape(c) {
					return math.NaN() // At the edge of the set, rounding decides.
				}
			}
			return escape(c)
		},
	}
}
