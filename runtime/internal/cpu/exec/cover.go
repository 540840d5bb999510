package exec

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// cover counts the invocations that reach v, if it is the first instruction of a statement.
func (c *compiler) cover(f *frame, v ir.Value) {
	counter := c.program.counters.Before(f.Function, v)
	if counter == nil {
		return
	}
	c.effect(func(r *Runner, _, _ []lane.Operand) {
		var n uint64
		for i := range r.unit.Active() {
			if !r.Helper[i] {
				n++
			}
		}
		counter.Add(n)
	})
}
