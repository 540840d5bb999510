package raster

import (
	"encoding/binary"
	"slices"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime/internal/cpu/exec"
)

// A vertexStage is a worker's scratch memory for vertices.
type vertexStage struct {
	vertexRunner *exec.Runner
	vertices     [exec.Lanes]vertex
}

// shadeVertices takes a chunk from vertex indices to shapes.
func (w *worker) shadeVertices(c *chunk, corners int) {
	if w.vertexRunner == nil {
		w.vertexRunner = w.Pipeline.vertex.Acquire()
	}
	if len(c.vertices) > 0 && w.err == nil {
		w.err = w.fetch(c.vertices)
		if w.err == nil {
			w.err = w.vertexRunner.Run(w.ctx, &w.VertexResources, len(c.vertices))
		}
	}
	if w.err == nil {
		w.collect(c)
		w.setUp(c, w.vertices[:], corners)
		if w.Watcher != nil {
			w.countPrimitives(c, corners)
		}
	}
}

// fetch sets the vertex shader's inputs. An attribute outside its buffer is zero, or
// under the sanitizer an error.
func (w *worker) fetch(ids []vertexID) error {
	r := w.vertexRunner
	indices, instances := r.BuiltinInput(ir.BuiltinVertexIndex, 0), r.BuiltinInput(ir.BuiltinInstanceIndex, 0)
	for lane, id := range ids {
		set(indices, lane, id.index)
		set(instances, lane, id.instance)
	}
	for i := range w.Pipeline.attributes {
		a := &w.Pipeline.attributes[i]
		buffer := w.VertexBuffers[a.slot]
		rows := rowsOf(func(c int) []uint32 { return r.Input(a.location, c) })
		// Unless the shader takes more components than there are, words are simply copied.
		copies := a.words > 0 && !slices.ContainsFunc(rows[a.words:], func(row []uint32) bool { return row != nil })
		for lane, id := range ids {
			element := id.index
			if a.perInstance {
				element = id.instance
			}
			at := uint64(element)*a.stride + a.offset
			switch {
			case at+uint64(a.codec.Size) > uint64(len(buffer)):
				if w.Pipeline.vertex.Sanitized() {
					return w.pastBuffer(a, id)
				}
				rows.set(lane, texel.Value{})
			case copies:
				for c, row := range rows[:a.words] {
					set(row, lane, binary.LittleEndian.Uint32(buffer[at+4*uint64(c):]))
				}
			default:
				rows.set(lane, a.codec.Decode(buffer[at:]))
			}
		}
	}
	return nil
}

// collect takes the vertex shader's outputs.
func (w *worker) collect(c *chunk) {
	r := w.vertexRunner
	p := w.Pipeline
	n := len(c.vertices)
	for i := range 4 {
		for lane, word := range r.BuiltinOutput(ir.BuiltinPosition, i)[:n] {
			w.vertices[lane].position[i] = widen(word)
		}
	}
	for i := range p.clipDistances {
		for lane, word := range r.BuiltinOutput(ir.BuiltinClipDistances, i)[:n] {
			w.vertices[lane].distances[fixedPlanes+i] = widen(word)
		}
	}
	for lane := range n {
		v := &w.vertices[lane]
		v.classify(p.clipDistances, !p.primitive.UnclippedDepth)
		v.projected = v.outside == 0 && v.spot.project(&v.position, &w.Viewport)
	}
	stride := len(p.varyings)
	c.varyings = slices.Grow(c.varyings[:0], n*stride)[:n*stride]
	for i, v := range p.varyings {
		for lane, word := range r.Output(v.Location, 0, v.component)[:n] {
			c.varyings[lane*stride+i] = word
		}
	}
}

// rows is a vector input or output of a shader: a word per lane for each
// component, or nil where the shader has no such component.
type rows [4][]uint32

func rowsOf(component func(c int) []uint32) rows {
	return rows{component(0), component(1), component(2), component(3)}
}

func (r *rows) set(lane int, v texel.Value) {
	for c := range r {
		set(r[c], lane, v[c])
	}
}

func (r *rows) get(lane int) (v texel.Value) {
	for c, row := range r {
		if row != nil {
			v[c] = row[lane]
		}
	}
	return v
}

func set(row []uint32, lane int, word uint32) {
	if row != nil {
		row[lane] = word
	}
}
