package parallel

import "github.com/glint/glint/pipeline"

// PlanHistogram sets each counts[i] to the number of src's elements whose bin is i. bin is
// WGSL, in which T is the type that the elements are computed in:
//
//	fn bin(x: T) -> u32 { return u32(x * 10); }
//
// If bin is empty, an element's bin is its whole part, and a negative one or a NaN has none.
// Elements whose bin is past the end of counts are not counted.
func PlanHistogram[T Number](counts *pipeline.Buffer[uint32], src *pipeline.Buffer[T], bin string) *Plan {
	p := &planner{operation: "histogram"}
	to, from := arrayOf(p, "counts", counts), arrayOf(p, "src", src)
	if bin == "" {
		bin = wholePart
	}
	return p.plan(func() {
		to = p.output(to)
		from = p.input(from)
		p.clear(to.bytes)
		k := kernel{file: "histogram", tile: p.tuning.count, argument: elementOf[T](), user: bin}.with("LOCAL", to.len() <= localBins)
		for _, part := range p.parts(from.len(), k.tile, false, from) {
			for _, window := range (span{0, to.len()}).cut(p.bindingSize / wordSize) {
				p.dispatch(k, pipeline.Workgroups(ceilDiv(part.len(), k.tile.size())), pipeline.Bindings{
					"first_bin": new(uint32(window.start)), "src": from.at(part.span), "counts": to.at(window),
				})
			}
		}
	})
}

// wholePart is the default bin. The second bound keeps a 64-bit integer from wrapping into range.
const wholePart = `import package::argument::{is_nan, less};
fn bin(x: T) -> u32 { return select(0xffffffffu, u32(x), !is_nan(x) && !less(x, 0) && x <= T(0x7fffffff)); }`
