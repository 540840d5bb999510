package raster

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/exec"
)

// A chunk is a run of primitives that one goroutine takes from vertex indices
// to shapes on the screen. Each of its vertices is one lane of the vertex shader.
type chunk struct {
	vertices   []vertexID
	primitives []primitive
	varyings   []uint32 // for each vertex, the words that the fragment shader reads

	shapes []shape
	bounds image.Rectangle // of all shapes
	pixels int64           // an estimate of the work in drawing them
}

// A vertexID names one invocation of the vertex shader.
type vertexID struct{ index, instance uint32 }

// A primitive is a point, line or triangle.
type primitive struct {
	// corners index the chunk's vertices, the provoking one first. A point or
	// line repeats its last.
	corners [3]uint16
	index   uint32 // primitive_index
}

// An assembler cuts a draw into chunks.
type assembler struct {
	*Draw
	corners int // of a primitive
	strip   bool

	instance, position uint32 // counted from the draw's first
	primitive          uint32
	window             [3]uint32 // the latest vertex indices, the newest last
	run                int       // how many vertices the strip, or the primitive of a list, has had

	// cache guesses, by a vertex's low bits, where the chunk already has it.
	cache [exec.Lanes]uint16
}

func newAssembler(d *Draw, topology gpu.Topology) assembler {
	a := assembler{Draw: d, corners: 3, strip: topology == gpu.TriangleStrip || topology == gpu.LineStrip}
	switch topology {
	case gpu.PointList:
		a.corners = 1
	case gpu.LineList, gpu.LineStrip:
		a.corners = 2
	}
	return a
}

func (a *assembler) done() bool { return a.instance == a.Instances || a.Count < uint32(a.corners) }

// fill puts the next primitives in c. It takes a bounded time, and may find none.
func (a *assembler) fill(c *chunk) {
	c.vertices = c.vertices[:0]
	c.primitives = c.primitives[:0]
	// Restarts and repeated indices add no vertex, so the lanes alone would not end this.
	const maxIndices = 8 * exec.Lanes
	for range maxIndices {
		if a.instance == a.Instances || len(c.vertices)+a.corners > exec.Lanes {
			return
		}
		index, restart := a.vertexIndex()
		if restart {
			a.run = 0
		} else {
			a.window = [3]uint32{a.window[1], a.window[2], index}
			a.run++
			if a.run >= a.corners {
				a.emit(c)
				if !a.strip {
					a.run = 0
				}
			}
		}
		a.advance()
	}
}

// advance moves to the next index. Each instance starts its lists and strips anew.
func (a *assembler) advance() {
	a.position++
	if a.position == a.Count {
		a.instance++
		a.position, a.primitive, a.run = 0, 0, 0
	}
}

// vertexIndex reads the index at hand. In a strip, the largest value of its format is
// WebGPU's "primitive restart value", and names no vertex.
func (a *assembler) vertexIndex() (index uint32, restart bool) {
	at := int(a.position)
	switch a.IndexFormat {
	case gpu.IndexUint16:
		index = uint32(binary.LittleEndian.Uint16(a.Indices[2*at:]))
		restart = index == math.MaxUint16
	case gpu.IndexUint32:
		index = binary.LittleEndian.Uint32(a.Indices[4*at:])
		restart = index == math.MaxUint32
	default:
		index = a.position
	}
	return a.BaseVertex + index, restart && a.strip
}

// emit adds the primitive that the newest vertex completes.
func (a *assembler) emit(c *chunk) {
	p := primitive{index: a.primitive}
	a.primitive++
	for i := range p.corners {
		oldest := len(a.window) - a.corners
		id := vertexID{index: a.window[min(oldest+i, 2)], instance: a.FirstInstance + a.instance}
		slot := &a.cache[id.index%exec.Lanes]
		if int(*slot) >= len(c.vertices) || c.vertices[*slot] != id {
			*slot = uint16(len(c.vertices))
			c.vertices = append(c.vertices, id)
		}
		p.corners[i] = *slot
	}
	if a.strip && a.run%2 == 0 { // every second triangle of a strip winds the other way
		p.corners[1], p.corners[2] = p.corners[2], p.corners[1]
	}
	c.primitives = append(c.primitives, p)
}
