//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package main

import (
	"math"
	"slices"
	"strings"

	"github.com/x448/float16"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

func blockSort(n int) *job {
	const block = 512
	keys := randomWords(n)
	j := &job{buffers: [][]byte{zeros(n), bytesOf(keys...)}, steps: []step{{"main", inOrder(2), n / block, 1}}}
	for part := range slices.Chunk(keys, block) {
		slices.Sort(part)
	}
	j.want = func(i int) float64 { return float64(keys[i]) }
	return j
}

func attention(tokens int) *job {
	const head = 32
	n := tokens * head
	all := randomFloats(3 * n)
	queries, keys, values := all[:n], all[n:2*n], all[2*n:]
	return &job{
		buffers: [][]byte{zeros(n), bytesOf(queries...), bytesOf(keys...), bytesOf(values...)},
		steps:   []step{{"main", inOrder(4), tokens / 64, 1}},
		floats:  true,
		want: func(i int) float64 {
			var sum, total float64
			for token := range tokens {
				var score float64
				for k, key := range keys[token*head:][:head] {
					score += float64(queries[i/head*head+k] * key)
				}
				sum += math.Exp(score) * float64(values[token*head+i%head])
				total += math.Exp(score)
			}
			return sum / total
		},
	}
}

func waves(n int) *job {
	points := randomFloats(n)
	return &job{
		buffers: [][]byte{zeros(n), bytesOf(points...)},
		steps:   []step{{"main", inOrder(2), n / 256, 1}},
		floats:  true,
		want: func(i int) (sum float64) {
			for k := 1.0; k <= 32; k++ {
				kx := k * float64(points[i])
				sum += math.Sin(kx) * math.Exp(-0.1*kx)
			}
			return sum
		},
	}
}

// halfMatmul is matmul in f16. Its elements are 0 and 1, so that every sum is exact.
func halfMatmul(n int) *job {
	bits := randomWords(2 * n * n)
	a, b := bits[:n*n], bits[n*n:]
	pair := func(first, second uint32) uint32 {
		return uint32(float16.Fromfloat32(float32(first))) | uint32(float16.Fromfloat32(float32(second)))<<16
	}
	halves := func(bits []uint32) (bytes []byte) {
		for two := range slices.Chunk(bits, 2) {
			bytes = append(bytes, bytesOf(pair(two[0]&1, two[1]&1))...)
		}
		return bytes
	}
	element := func(i int) (sum uint32) {
		for k := range n {
			sum += a[i/n*n+k] & b[k*n+i%n] & 1
		}
		return sum
	}
	return &job{
		name:    "matmul in f16",
		source:  "enable f16;\n" + strings.NewReplacer("f32", "f16", "0.0", "0.0h").Replace(kernelSource("matmul")),
		buffers: [][]byte{zeros(n * n / 2), halves(a), halves(b), bytesOf(uint32(n))},
		steps:   []step{{"main", inOrder(4), n / 16, n / 16}},
		want:    func(i int) float64 { return float64(pair(element(2*i), element(2*i+1))) },
	}
}

// halves times one kernel on the cpu driver in f16 against f32.
func (b *bench) halves() error {
	if !b.only.MatchString("cpu/f16") {
		return nil
	}
	cpu, err := runtime.Open(runtime.Options{Driver: "cpu", Features: gpu.FeatureShaderF16})
	if err != nil {
		return err
	}
	defer cpu.Close()
	const n = 256
	single := matmul(n)
	single.name = "matmul"
	single.source = kernelSource("matmul")
	var trials []trial
	for _, j := range []*job{halfMatmul(n), single} {
		l, err := loadGlint(cpu, j)
		if err != nil {
			return err
		}
		trials = append(trials, j.trial(l, b.clock, true))
	}
	times, err := interleave(b.rounds, trials...)
	if err != nil {
		return err
	}
	b.table.addTimes("cpu driver, f16 against f32: matmul", times[0], times[1], 1, target{most: 2})
	return nil
}
