package exec

import (
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// countTraffic counts each invocation's access to the scalar at p, if a test has asked for that.
func (c *compiler) countTraffic(p pointer, a action) {
	traffic := c.program.debug.Traffic
	if traffic == nil || p.space != ir.SpaceStorage || a == writingBeside {
		return
	}
	name, size := p.name, int(p.typ.Size)
	c.effect(func(r *Runner, _, _ []lane.Operand) {
		bytes := 0
		for range r.unit.Active() {
			bytes += size
		}
		if a == reading {
			traffic.Add(name, debug.Moved{Read: bytes})
		} else {
			traffic.Add(name, debug.Moved{Written: bytes})
		}
	})
}
