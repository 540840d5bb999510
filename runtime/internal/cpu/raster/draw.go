// Package raster runs the stages of a draw around its shaders: vertex fetch,
// primitive assembly, clipping, rasterization, interpolation, the depth and
// stencil tests, and blending. It takes its state to be valid.
//
// A draw is cut into chunks of primitives. Goroutines first take a batch of
// chunks through the vertex shader, one chunk each. They then take bands of
// rows, one band each, and draw the whole batch there in order. So no two
// goroutines share a pixel, and the picture does not depend on their number.
//
// Nor does it depend on the processor. Go may fuse a product with a sum, as it does on
// arm64, unless a conversion stands between them; so here one always does.
package raster

import (
	"cmp"
	"context"
	"image"
	"math"
	"runtime"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/exec"
	"github.com/glint/glint/runtime/internal/cpu/texture"
	"github.com/glint/glint/runtime/internal/driver"
)

const (
	batchChunks = 32
	bandRows    = 16
)

// A Renderer draws with the state in its exported fields. It keeps its scratch
// memory between draws.
type Renderer struct {
	State
	// Watcher, if it is not nil, has each draw prepare a Report.
	Watcher *driver.DrawWatcher

	ctx     context.Context // of the draw under way
	region  image.Rectangle // where the draw may write
	pattern []subpixel
	chunks  [batchChunks]chunk
	workers []*worker
	crew    crew

	clearing       clearTask
	resolving      resolveTask
	pixelFragments []driver.Fragment // those at the Watcher's pixel

	// Of the batch under way:
	filled  []chunk
	corners int             // of each primitive
	bands   image.Rectangle // all of them together
}

// State is what a render pass has set.
type State struct {
	Colors         [driver.MaxColorAttachments]texture.Attachment
	Depth, Stencil texture.Attachment

	Pipeline                           *Pipeline
	VertexResources, FragmentResources exec.Resources
	VertexBuffers                      [driver.MaxVertexBuffers][]byte

	Viewport         driver.Viewport
	Scissor          image.Rectangle // inside the attachments
	BlendConstant    [4]float32
	StencilReference uint8
	// CountsSamples has each draw count the samples that pass, for an occlusion query.
	CountsSamples bool
}

// A Draw says which vertices to draw.
type Draw struct {
	Count, Instances uint32
	BaseVertex       uint32 // added to each index; without Indices, the first vertex
	FirstInstance    uint32
	IndexFormat      gpu.IndexFormat // undefined if there are no Indices
	Indices          []byte          // at least Count of them
}

// A worker is what one goroutine needs for a draw.
type worker struct {
	*Renderer
	vertexStage
	fragmentStage
	passed uint64 // samples that passed the depth and stencil tests
	tally  tally
	err    error
}

// Draw returns how many samples passed the depth and stencil tests, if it counts them. It
// stops at the first fault of a shader, or when ctx ends.
func (r *Renderer) Draw(ctx context.Context, d *Draw) (passed uint64, err error) {
	r.ctx = ctx
	r.pattern = patterns[r.Pipeline.multisample.Count]
	r.region = r.Scissor.Intersect(pixelsOf(r.Viewport))
	for len(r.workers) < runtime.GOMAXPROCS(0) {
		r.workers = append(r.workers, &worker{Renderer: r})
	}
	a := newAssembler(d, r.Pipeline.primitive.Topology)
	for !a.done() && err == nil {
		err = cmp.Or(r.batch(&a), context.Cause(ctx))
	}
	for _, w := range r.workers {
		passed += w.passed
		w.release()
	}
	return passed, err
}

// pixelsOf returns the pixels whose centers are in the viewport.
func pixelsOf(v driver.Viewport) image.Rectangle {
	edge := func(x float32) int { return int(math.Ceil(float64(x) - 0.5)) }
	return image.Rect(edge(v.X), edge(v.Y), edge(v.X+v.Width), edge(v.Y+v.Height))
}

// batch draws the next chunks: all their vertices first, and then all their fragments.
func (r *Renderer) batch(a *assembler) error {
	chunks := r.chunks[:0]
	for !a.done() && len(chunks) < batchChunks {
		chunks = chunks[:len(chunks)+1]
		a.fill(&chunks[len(chunks)-1])
	}
	r.filled = chunks
	r.corners = a.corners
	goroutines := len(r.workers)
	if r.Pipeline.checked {
		goroutines = 1
	}
	r.crew.spread((*vertexTask)(r), len(chunks), goroutines)
	if err := r.fault(); err != nil {
		return err
	}

	var bounds image.Rectangle
	var pixels int64
	for i := range chunks {
		bounds = bounds.Union(chunks[i].bounds)
		pixels += chunks[i].pixels
	}
	r.bands = bounds
	r.bands.Min.Y &^= 1 // No quad may lie in two bands.
	r.crew.spread((*bandTask)(r), (r.bands.Dy()+bandRows-1)/bandRows, min(helpers(pixels), goroutines))
	return r.fault()
}

// These are the two tasks of a batch. Their parts are chunks, and bands.
type (
	vertexTask Renderer
	bandTask   Renderer
)

func (r *vertexTask) do(goroutine, part int) {
	r.workers[goroutine].shadeVertices(&r.filled[part], r.corners)
}

func (r *bandTask) do(goroutine, part int) {
	band := r.bands
	band.Min.Y += part * bandRows
	band.Max.Y = band.Min.Y + bandRows
	r.workers[goroutine].drawBand(r.filled, band)
}

func (r *Renderer) fault() error {
	for _, w := range r.workers {
		if w.err != nil {
			return w.err
		}
	}
	return nil
}

func (w *worker) drawBand(chunks []chunk, band image.Rectangle) {
	for i := range chunks {
		c := &chunks[i]
		w.err = cmp.Or(w.err, context.Cause(w.ctx))
		if w.err != nil || !c.bounds.Overlaps(band) {
			continue
		}
		for i := range c.shapes {
			if s := &c.shapes[i]; s.bounds.Overlaps(band) {
				w.scan(s, band)
			}
		}
	}
	w.admit()
	w.flush()
}

func (w *worker) release() {
	if w.vertexRunner != nil {
		w.vertexRunner.Release()
	}
	if w.runner != nil {
		w.runner.Release()
	}
	w.vertexRunner, w.runner = nil, nil
	// An idle worker must keep no attachment alive.
	w.depth.grid = grid{}
	clear(w.mergers)
	w.mergers = w.mergers[:0]
	w.passed = 0
	w.err = nil
}
