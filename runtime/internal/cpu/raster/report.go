package raster

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/cpu/texture"
	"github.com/glint/glint/runtime/internal/driver"
)

// Report returns what became of the last draw, which was watched, and forgets it.
func (r *Renderer) Report(d *Draw) driver.DrawReport {
	var t tally
	for _, w := range r.workers {
		t.add(&w.tally)
		w.tally = tally{}
	}
	t.Discarded = t.Fragments - t.FailedStencil - t.FailedDepth - t.Passed
	report := driver.DrawReport{DrawCounts: t.DrawCounts, Cause: r.cause(d, &t), Pixel: r.pixelFragments}
	r.pixelFragments = nil
	return report
}

func (t *tally) add(u *tally) {
	t.Primitives += u.Primitives
	t.Clipped += u.Clipped
	t.Culled += u.Culled
	t.Fragments += u.Fragments
	t.FailedStencil += u.FailedStencil
	t.FailedDepth += u.FailedDepth
	t.Passed += u.Passed
	t.noArea += u.noArea
	t.notFinite += u.notFinite
	t.behind += u.behind
	t.outOfDepth += u.outOfDepth
	t.scissored += u.scissored
	if u.tested {
		t.noteTested(u.firstTested)
	}
}

// cause says why a draw left no mark, or returns "". It blames the last stage that anything
// reached: to lose some primitives in an earlier one is normal.
func (r *Renderer) cause(d *Draw, t *tally) string {
	p := r.Pipeline
	hasColors := slices.ContainsFunc(r.Colors[:], func(a texture.Attachment) bool { return a.Data != nil })
	switch {
	case t.Passed > 0 && hasColors && len(p.targets) == 0 && !p.depthStencil.DepthWrite && !p.usesStencil:
		return "the pipeline's write masks let no color through"
	case t.Passed > 0:
		return ""
	case t.FailedDepth > 0:
		return r.depthCause(t)
	case t.FailedStencil > 0:
		return fmt.Sprintf("the fragments failed the stencil test, with the reference %d", r.StencilReference)
	case t.Discarded > 0:
		return "every fragment was discarded, by the shader or by alpha to coverage"
	case t.Primitives == 0:
		return fmt.Sprintf("a vertex count of %d and an instance count of %d make no primitive", d.Count, d.Instances)
	case r.region.Empty():
		return "the viewport and the scissor rectangle have no pixel in common"
	case t.Culled > 0 && t.Clipped+t.Culled+t.noArea == t.Primitives:
		return "the triangles were culled; check their winding against the pipeline's FrontFace and CullMode"
	case t.Clipped == t.Primitives:
		return "every primitive was clipped: " + t.clipCause()
	case t.Clipped+t.noArea == t.Primitives:
		return "the triangles have no area; check the vertex data and the matrices"
	case p.multisample.Mask&(1<<p.multisample.Count-1) == 0:
		return "the pipeline's sample mask is empty"
	default:
		return "the primitives are too small or thin to cover a sample"
	}
}

func (r *Renderer) depthCause(t *tally) string {
	compare := r.Pipeline.depthStencil.DepthCompare
	cause := fmt.Sprintf("the fragments failed the depth test '%v'", compare)
	if !t.tested {
		return cause
	}
	stored := r.storedDepth(t.firstTested, 0)
	cause += fmt.Sprintf("; the attachment holds %v at (%d, %d)", stored, t.firstTested.X, t.firstTested.Y)
	switch {
	case stored == 0 && (compare == gpu.CompareLess || compare == gpu.CompareLessEqual):
		cause += ", so clear depth to 1"
	case stored == 1 && (compare == gpu.CompareGreater || compare == gpu.CompareGreaterEqual):
		cause += ", so clear depth to 0"
	}
	return cause
}

func (t *tally) clipCause() string {
	var causes []string
	add := func(n int64, cause string) {
		if n > 0 {
			causes = append(causes, fmt.Sprintf("%d %s", n, cause))
		}
	}
	add(t.notFinite, "with a NaN or an infinity in a position")
	add(t.behind, "with no positive w, as behind the camera")
	add(t.outOfDepth, "with z outside 0 to w")
	add(t.scissored, "outside the scissor rectangle")
	add(t.Clipped-t.notFinite-t.behind-t.outOfDepth-t.scissored, "outside the viewport or a clip distance")
	return strings.Join(causes, ", ")
}

// pastBuffer returns the sanitizer's report of an attribute that lies outside its buffer.
func (w *worker) pastBuffer(a *attribute, id vertexID) error {
	var holds uint64
	size, end := uint64(len(w.VertexBuffers[a.slot])), a.offset+uint64(a.codec.Size)
	if size >= end {
		holds = (size-end)/a.stride + 1 // With a stride of 0, nothing would be outside.
	}
	kind, index := "vertex", id.index
	if a.perInstance {
		kind, index = "instance", id.instance
	}
	return fmt.Errorf("%s: out-of-bounds read of vertex input '%s': %s index %d with length %d, in vertex buffer %d",
		w.Pipeline.vertex.InputPosition(a.input), a.input.Name, kind, index, holds, a.slot)
}
