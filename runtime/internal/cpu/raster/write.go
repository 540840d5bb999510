package raster

import (
	"encoding/binary"
	"math"

	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

func (w *worker) prepareMergers() {
	for i := range w.Pipeline.targets {
		t := &w.Pipeline.targets[i]
		attachment := &w.Colors[t.location]
		outputs := func(blendSrc uint8) rows {
			return rowsOf(func(c int) []uint32 { return w.runner.Output(uint32(t.location), blendSrc, c) })
		}
		w.mergers = append(w.mergers, merger{
			target: t, grid: gridOf(attachment), machine: &w.machine, codec: attachment.Codec,
			sampleCount: len(w.pattern), src: outputs(0), src1: outputs(1),
		})
	}
}

// A merger merges the covered samples of shaded quads into one color attachment, by its
// target's kernel.
type merger struct {
	*target
	grid
	machine     *lane.Machine
	codec       *texel.Codec
	sampleCount int
	src, src1   rows // the shader's outputs
}

func (m *merger) merge(quads []quad, constant [4]float32) {
	m.machine.Use(m.kernel)
	for c, x := range constant {
		m.machine.Set(m.constant[c], math.Float32bits(x))
	}
	var stored, merged rows
	for i := range m.stored {
		stored[i] = m.machine.Row(m.stored[i])
		merged[i] = m.machine.Row(m.merged[i])
	}

	if m.replaces {
		// One texel serves all the samples of a fragment, and a later quad simply overwrites.
		m.takeOutputs(0, len(quads))
		m.machine.Run(4*len(quads), m.memory)
		m.scatter(quads, inEachFragment(allSamples), &merged)
		return
	}
	for first := 0; first < len(quads); {
		run := quads[first:][:disjoint(quads[first:])]
		m.takeOutputs(first, len(run))
		for sample := range m.sampleCount {
			only := inEachFragment(1 << sample)
			m.gather(run, only, &stored)
			m.machine.Run(4*len(run), m.memory)
			m.scatter(run, only, &merged)
		}
		first += len(run)
	}
}

// takeOutputs gives the kernel the shader's outputs for n quads. A channel that the
// shader lacks is zero.
func (m *merger) takeOutputs(first, n int) {
	take := func(input lane.Value, output []uint32) {
		switch row := m.machine.Row(input); {
		case row == nil:
			return
		case output == nil:
			clear(row[:4*n])
		default:
			copy(row, output[4*first:][:4*n])
		}
	}
	for c := range 4 {
		take(m.terms.src[c], m.src[c])
		take(m.terms.src1[c], m.src1[c])
	}
}

// disjoint returns how many quads, from the first on, can blend at once because no two of
// them cover the same sample. It may count too few, but at least one.
func disjoint(quads []quad) int {
	if quads[0].shape == quads[len(quads)-1].shape {
		return len(quads) // The quads of a shape are adjacent, and never overlap.
	}
	var covered [256]mask // by a hash of the quad's place
	for n := range quads {
		q := &quads[n]
		slot := &covered[uint8(q.x/2+37*(q.y/2))]
		if *slot&q.coverage != 0 {
			return n
		}
		*slot |= q.coverage
	}
	return len(quads)
}

// gather reads the words of those covered samples that are in only: one for each fragment at most.
func (m *merger) gather(quads []quad, only mask, words *rows) {
	for n := 0; n < len(quads); n++ {
		if m.isPlain() && words[0] != nil && quads[n].coverage == firstSamples {
			n += gatherWholeVector(&words[0][4*n], &quads[n], len(quads)-n, &m.grid)
			if n == len(quads) {
				return
			}
		}
		q := &quads[n]
		start := m.start(q)
		for left := q.coverage & only; left != 0; left = left.rest() {
			words.set(4*n+left.first()/maxSamples, m.read(m.data[start+m.samples[left.first()]:]))
		}
	}
}

// isPlain reports whether a pixel is one word, which is the commonest case and has assembly.
func (m *merger) isPlain() bool { return vectorized && m.pixel == 4 && m.packed && m.sampleCount == 1 }

func pair(first, second uint32) uint64 { return uint64(first) | uint64(second)<<32 }

// read returns the words of a sample, as the kernel takes them.
func (m *merger) read(sample []byte) (words texel.Value) {
	switch {
	case !m.packed:
		return m.codec.Decode(sample)
	case m.codec.Size == 1:
		words[0] = uint32(sample[0])
	case m.codec.Size == 2:
		words[0] = uint32(binary.LittleEndian.Uint16(sample))
	default:
		for i := range m.codec.Size / 4 {
			words[i] = binary.LittleEndian.Uint32(sample[4*i:])
		}
	}
	return words
}

// scatter writes each fragment's words to those of its covered samples that are in only.
func (m *merger) scatter(quads []quad, only mask, words *rows) {
	switch {
	case m.packed && m.codec.Size == 4:
		m.scatterWords(quads, only, words[0])
		return
	case m.packed && m.codec.Size == 8:
		m.scatterPairs(quads, only, words[0], words[1])
		return
	}
	for n := range quads {
		start := m.start(&quads[n])
		for left := quads[n].coverage & only; left != 0; left = left.rest() {
			sample := m.data[start+m.samples[left.first()]:]
			value := words.get(4*n + left.first()/maxSamples)
			switch {
			case !m.packed:
				m.codec.Encode(sample, value)
			case m.codec.Size == 1:
				sample[0] = byte(value[0])
			case m.codec.Size == 2:
				binary.LittleEndian.PutUint16(sample, uint16(value[0]))
			default:
				for i, word := range value {
					binary.LittleEndian.PutUint32(sample[4*i:], word)
				}
			}
		}
	}
}

// scatterWords is scatter for texels of four bytes.
func (m *merger) scatterWords(quads []quad, only mask, row []uint32) {
	data := m.data
	for n := 0; n < len(quads); n++ {
		if m.isPlain() && quads[n].coverage == firstSamples {
			n += scatterWholeVector(&row[4*n], &quads[n], len(quads)-n, &m.grid)
			if n == len(quads) {
				return
			}
		}
		q := &quads[n]
		words := (*[4]uint32)(row[4*n:])
		start := m.start(q)
		switch covered := q.coverage & only; {
		case covered == inEachFragment(allSamples):
			for i, word := range words {
				pixel := (*[16]byte)(data[start+m.samples[maxSamples*i]:])
				binary.LittleEndian.PutUint64(pixel[:], pair(word, word))
				binary.LittleEndian.PutUint64(pixel[8:], pair(word, word))
			}
		default:
			for left := covered; left != 0; left = left.rest() {
				at := start + m.samples[left.first()]
				binary.LittleEndian.PutUint32(data[at:at+4], words[left.first()/maxSamples])
			}
		}
	}
}

// scatterPairs is scatter for texels of eight bytes.
func (m *merger) scatterPairs(quads []quad, only mask, low, high []uint32) {
	data := m.data
	for n := range quads {
		start := m.start(&quads[n])
		covered := quads[n].coverage & only
		first, second := (*[4]uint32)(low[4*n:]), (*[4]uint32)(high[4*n:])
		for i := range 4 {
			value := pair(first[i], second[i])
			if covered.of(i) == allSamples {
				pixel := (*[32]byte)(data[start+m.samples[maxSamples*i]:])
				binary.LittleEndian.PutUint64(pixel[:], value)
				binary.LittleEndian.PutUint64(pixel[8:], value)
				binary.LittleEndian.PutUint64(pixel[16:], value)
				binary.LittleEndian.PutUint64(pixel[24:], value)
				continue
			}
			for left := covered & fragmentMask(i); left != 0; left = left.rest() {
				at := start + m.samples[left.first()]
				binary.LittleEndian.PutUint64(data[at:at+8], value)
			}
		}
	}
}
