package graphics

import (
	"testing"

	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/internal/debug"
	"github.com/glint/glint/runtime"
)

// marked puts commands in a group, between markers, with labels that an API might trip over.
func marked(e interface {
	PushDebugGroup(string)
	PopDebugGroup()
	InsertDebugMarker(string)
}, record func(),
) {
	e.InsertDebugMarker("")
	e.PushDebugGroup("wäll\x00\xff")
	record()
	e.PopDebugGroup()
	e.InsertDebugMarker("after")
}

func TestDebugGroupsChangeNoPixel(t *testing.T) {
	switches := debug.Current()
	switches.Labels = true
	defer debug.Set(switches)()
	scenes(t, map[string]func(*scene){"in each kind of encoder": func(s *scene) {
		s.pass.Label = "main"
		s.Encode(func(e *runtime.CommandEncoder) {
			marked(e, func() {
				rig.InCompute(func(p *runtime.ComputePass) { marked(p, func() {}) })(e)
				rig.InRender(s.pass, func(p *runtime.RenderPass) {
					p.SetPipeline(s.Render(s.desc))
					marked(p, func() { s.drawIn(p, column(0, 4, 0, red)) })
				})(e)
			})
		})
		s.want("RRRR....")
	}})
}
