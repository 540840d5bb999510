package runtime

import (
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// A fakeTool is a device that notes what a frame debugger would see, and runs nothing.
type fakeTool struct {
	driver.Device
	driver.CommandList // takes the commands that are not noted
	listens            bool
	seen               []string
}

func (f *fakeTool) note(what string) { f.seen = append(f.seen, what) }

func (f *fakeTool) ToolListens() bool                      { return f.listens }
func (f *fakeTool) SetLabel(_ driver.Object, label string) { f.note("=" + label) }
func (f *fakeTool) PushDebugGroup(label string)            { f.note(label + "{") }
func (f *fakeTool) PopDebugGroup()                         { f.note("}") }
func (f *fakeTool) InsertDebugMarker(label string)         { f.note(label + "!") }
func (f *fakeTool) BeginRenderPass(*driver.RenderPass)     { f.note("begin") }
func (f *fakeTool) EndRenderPass()                         { f.note("end") }

func (f *fakeTool) Submit(lists []*driver.CommandList, reads []driver.Read) (driver.Serial, error) {
	for _, list := range lists {
		list.Replay(f)
	}
	return f.Device.Submit(nil, reads)
}

func TestLabelsReachOnlyAToolThatListens(t *testing.T) {
	for listens, want := range map[bool][]string{
		false: {"begin", "end"},
		true: {
			"=sky", "=sky", "frame{", "a\uFFFD{", "main{", "begin", "here!", "trees{", "oaks{", "}", "}", "end", "}",
			"}", "{", "}", "done!", "}",
		},
	} {
		tool := &fakeTool{listens: listens}
		d := openWrapped(t, func(raw driver.Device) driver.Device { tool.Device = raw; return tool })
		const format = gpu.FormatRGBA8Unorm
		texture := must(d.CreateTexture(TextureDescriptor{Label: "sky", Size: gpu.Extent3D{Width: 1}, Format: format, Usage: gpu.TextureRenderAttachment}))
		view := must(texture.CreateView(TextureViewDescriptor{}))
		must(d.CreateSampler(SamplerDescriptor{}))

		bundle := d.CreateRenderBundleEncoder(RenderBundleEncoderDescriptor{Label: "trees", ColorFormats: []gpu.TextureFormat{format}})
		bundle.PushDebugGroup("oaks")
		bundle.PopDebugGroup()
		e := d.CreateCommandEncoder("frame")
		e.PushDebugGroup("a\xff")
		pass := e.BeginRenderPass(RenderPassDescriptor{Label: "main", ColorAttachments: []ColorAttachment{{View: view}}})
		pass.InsertDebugMarker("here")
		pass.ExecuteBundles(must(bundle.Finish()))
		pass.End()
		e.PopDebugGroup()
		unnamed := e.BeginComputePass(ComputePassDescriptor{})
		unnamed.PushDebugGroup("")
		unnamed.PopDebugGroup()
		unnamed.End()
		e.InsertDebugMarker("done")
		ok(t, d.Submit(must(e.Finish())))
		ok(t, d.Wait(t.Context()))
		if !slices.Equal(tool.seen, want) {
			t.Errorf("listening is %v:\nwant %q\ngot  %q", listens, want, tool.seen)
		}
	}
}
