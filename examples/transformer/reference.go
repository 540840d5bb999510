package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/x448/float16"
)

// This file is the reference: the model, and the same decoder in plain Go.

const (
	vocabulary  = 256
	positions   = 32 // the length of a sequence
	width       = 64
	heads       = 4
	hiddenWidth = 4 * width
	layerCount  = 2
)

// A model is the decoder's weights. A matrix has a row for each input, so that
// neighboring outputs read neighboring weights.
type model struct {
	half        bool      // weights and cache are f16
	embedding   []float32 // a row for each token, and then one for each position
	layers      []layer
	finalGain   []float32
	unembedding []float32
}

type layer struct {
	attentionGain, qkv, out []float32
	feedGain, up, down      []float32
}

// seededModel returns the same random model on each call.
func seededModel(half bool) *model {
	m, r := &model{half: half}, rand.New(rand.NewPCG(1, 2))
	random := func(n int, mean, deviation float64) []float32 {
		values := make([]float32, n)
		for i := range values {
			values[i] = float32(mean + float64(deviation*r.NormFloat64()))
		}
		return m.round(values)
	}
	matrix := func(inputs, outputs int) []float32 { return random(inputs*outputs, 0, 1/math.Sqrt(float64(inputs))) }
	gain := func() []float32 { return random(width, 1, 0.1) }

	m.embedding = random((vocabulary+positions)*width, 0, 1)
	for range layerCount {
		m.layers = append(m.layers, layer{
			attentionGain: gain(), qkv: matrix(width, 3*width), out: matrix(width, width),
			feedGain: gain(), up: matrix(width, hiddenWidth), down: matrix(hiddenWidth, width),
		})
	}
	m.finalGain, m.unembedding = gain(), matrix(width, vocabulary)
	return m
}

func halves(values []float32) []float16.Float16 {
	h := make([]float16.Float16, len(values))
	for i, x := range values {
		h[i] = float16.Fromfloat32(x)
	}
	return h
}

// round changes values to those that the model can store, and returns them.
func (m *model) round(values []float32) []float32 {
	if m.half {
		for i, h := range halves(values) {
			values[i] = h.Float32()
		}
	}
	return values
}

// verify checks that each token is the one that Go would choose after those before it, and
// the logits of the last. Two logits that differ only by rounding are both a right choice.
func (m *model) verify(tokens []uint32, lastLogits []float32) error {
	tolerance := float32(1e-3)
	if m.half { // WGSL lets a device round to f16 in either direction
		tolerance = 1e-2
	}
	caches := make([][]float32, len(m.layers))
	var logits []float32
	for position, next := range tokens[1:] {
		logits = m.forward(tokens[position], position, caches)
		if best := slices.Max(logits); next >= vocabulary || logits[next] < best-tolerance {
			return fmt.Errorf("token %d is %d, but Go chooses %d", position+1, next, slices.Index(logits, best))
		}
	}
	for i, want := range logits {
		if got := lastLogits[i]; !(max(got-want, want-got) <= tolerance) {
			return fmt.Errorf("the last logit of token %d is %v, but Go gives %v", i, got, want)
		}
	}
	return nil
}

// forward returns the logits that follow a token, and adds its key and value to each layer's cache.
func (m *model) forward(token uint32, position int, caches [][]float32) []float32 {
	x := slices.Clone(m.embedding[token*width:][:width])
	add(x, m.embedding[(vocabulary+position)*width:])
	for i, l := range m.layers {
		qkv := project(l.qkv, normalize(l.attentionGain, x))
		caches[i] = append(caches[i], m.round(qkv[width:])...)
		add(x, project(l.out, attend(qkv[:width], caches[i])))
		add(x, project(l.down, gelu(project(l.up, normalize(l.feedGain, x)))))
	}
	return project(m.unembedding, normalize(m.finalGain, x))
}

func add(x, y []float32) {
	for i := range x {
		x[i] += y[i]
	}
}

func dot(x, y []float32) (sum float64) {
	for i := range x {
		sum += float64(x[i]) * float64(y[i])
	}
	return sum
}

func project(matrix, x []float32) []float32 {
	y := make([]float32, len(matrix)/len(x))
	for i, factor := range x {
		for j := range y {
			y[j] += factor * matrix[i*len(y)+j]
		}
	}
	return y
}

// normalize is RMSNorm.
func normalize(gain, x []float32) []float32 {
	y, scale := make([]float32, len(x)), float32(1/math.Sqrt(dot(x, x)/width+1e-5))
	for i := range y {
		y[i] = x[i] * scale * gain[i]
	}
	return y
}

func gelu(x []float32) []float32 {
	for i, v := range x {
		x[i] = v / float32(1+math.Exp(-1.702*float64(v)))
	}
	return x
}

// attend mixes the cached values by how well their keys match the query, head by head.
func attend(query, cache []float32) []float32 {
	const headWidth = width / heads
	mixed := make([]float32, width)
	for start := 0; start < width; start += headWidth {
		var total float64
		var sums [headWidth]float64
		for entry := range slices.Chunk(cache, 2*width) {
			weight := math.Exp(dot(query[start:][:headWidth], entry[start:]) / math.Sqrt(headWidth))
			total += weight
			for i := range sums {
				sums[i] += weight * float64(entry[width+start+i])
			}
		}
		for i, sum := range sums {
			mixed[start+i] = float32(sum / total)
		}
	}
	return mixed
}
