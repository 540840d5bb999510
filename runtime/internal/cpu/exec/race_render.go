package exec

import (
	"fmt"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// beginFragments tells the race detector of a batch of fragments. It counts as a workgroup
// without barriers, since nothing orders the fragments of a draw, even at one pixel.
func (r *Runner) beginFragments(n int) {
	if r.races == nil {
		r.races = newRaceDetector(r, [3]uint32{})
	}
	r.races.group++
	x, y := r.BuiltinInput(ir.BuiltinPosition, 0), r.BuiltinInput(ir.BuiltinPosition, 1)
	pixels := make([][2]uint16, n)
	for i := range pixels {
		pixels[i] = [2]uint16{uint16(widen(x[i])), uint16(widen(y[i]))}
	}
	r.races.pixels = append(r.races.pixels, pixels)
}

// author describes the invocation or fragment that made an access.
func (d *raceDetector) author(a access) string {
	if d.pixels == nil {
		return d.runner.invocation(coordinates(uint64(a.group-1), d.groups), int(a.lane))
	}
	pixel := d.pixels[a.group-1][a.lane]
	return "the fragment at " + tuple([]float64{float64(pixel[0]) + 0.5, float64(pixel[1]) + 0.5})
}

// watchTexel tells the sanitizer of a textureLoad or textureStore that is in bounds. The
// race detector takes a texture for a word of memory for each texel.
func (c *compiler) watchTexel(op ir.Op, t *ir.Type, in []reg) {
	if t.Texture.Access&ir.Write == 0 {
		return
	}
	c.program.watches = true
	now := access{source: c.span.Start, action: reading}
	if op == ir.OpTextureStore {
		now.action = writing
	}
	c.effect(func(r *Runner, in, _ []lane.Operand) {
		call := r.textureCall(in, nil)
		size := call.View.Size(0)
		for i := range r.unit.Active() {
			if r.Helper[i] {
				continue
			}
			coords, layer, _ := call.Place(i)
			slice := uint32(coords[2] + layer) // No texture has both.
			texel := (slice*size[1]+uint32(coords[1]))*size[0] + uint32(coords[0])
			own := now
			own.lane = uint16(i)
			if !r.races.record(r.unit.At(in[argTexture], 0), 4*texel, 4, own) {
				return
			}
		}
	}, in...)
}

// describeTexel names the texel that watchTexel puts at an offset.
func (d *raceDetector) describeTexel(global, offset uint32) string {
	size := d.runner.bindings[global].View.Size(0)
	at := coordinates(uint64(offset/4), size)
	if size[2] == 1 {
		return "texel " + tuple(at[:2])
	}
	return fmt.Sprintf("texel %s of layer or slice %d", tuple(at[:2]), at[2])
}
