package runtime

import (
	"errors"
	"fmt"
	"strings"

	"github.com/glint/glint/runtime/internal/driver"
)

// Labels and debug groups always show in errors. They go to the driver only while a tool
// listens, so that otherwise they add no command.

// PushDebugGroup opens a group of commands, which a frame debugger such as RenderDoc shows
// under the label, and which errors name. Groups nest, and each is closed before Finish.
func (e *CommandEncoder) PushDebugGroup(label string) {
	e.do("PushDebugGroup", func(r *recording) error { return r.pushDebugGroup(label) })
}

// PopDebugGroup closes the group that was opened last.
func (e *CommandEncoder) PopDebugGroup() { e.do("PopDebugGroup", (*recording).popDebugGroup) }

// InsertDebugMarker marks a place among the commands, for a frame debugger.
func (e *CommandEncoder) InsertDebugMarker(label string) {
	e.do("InsertDebugMarker", func(r *recording) error { return r.insertDebugMarker(label) })
}

// PushDebugGroup is like [CommandEncoder.PushDebugGroup]. The group is closed within the same pass or bundle.
func (p *pass) PushDebugGroup(label string) {
	p.do("PushDebugGroup", func(r *recording) error { return r.pushDebugGroup(label) })
}

// PopDebugGroup closes the group that the pass or bundle opened last.
func (p *pass) PopDebugGroup() { p.do("PopDebugGroup", (*recording).popDebugGroup) }

// InsertDebugMarker marks a place among the commands, for a frame debugger.
func (p *pass) InsertDebugMarker(label string) {
	p.do("InsertDebugMarker", func(r *recording) error { return r.insertDebugMarker(label) })
}

// debugGroups are the open groups of a recording.
type debugGroups struct {
	labels  []string // the outermost first
	outside int      // how many were open before the present pass, which cannot close those
}

// checkClosed reports a group that the pass, or else the encoder, has left open.
func (g *debugGroups) checkClosed() error {
	if len(g.labels) > g.outside {
		return errors.New("the debug group has not been popped")
	}
	return nil
}

// locate adds the open groups to the error of a command.
func (g *debugGroups) locate(err error) error {
	if len(g.labels) == 0 {
		return err
	}
	return fmt.Errorf("in debug group %q: %w", strings.Join(g.labels, "/"), err)
}

func (r *recording) pushDebugGroup(label string) error {
	r.groups.labels = append(r.groups.labels, label)
	if r.dev.tool != nil {
		r.list.PushDebugGroup(forTool(label))
	}
	return nil
}

func (r *recording) popDebugGroup() error {
	g := &r.groups
	if len(g.labels) == g.outside {
		return errors.New("it has no debug group of its own open")
	}
	g.labels = g.labels[:len(g.labels)-1]
	if r.dev.tool != nil {
		r.list.PopDebugGroup()
	}
	return nil
}

func (r *recording) insertDebugMarker(label string) error {
	if r.dev.tool != nil {
		r.list.InsertDebugMarker(forTool(label))
	}
	return nil
}

// beginLabeled starts the commands of an encoder, a pass or a bundle. A tool sees them as a
// group under its label, if it has one.
func (r *recording) beginLabeled(n name) {
	if r.dev.tool != nil && n.label != "" {
		r.list.PushDebugGroup(forTool(n.label))
	}
}

// endLabeled ends what beginLabeled began.
func (r *recording) endLabeled(n name) {
	if r.dev.tool != nil && n.label != "" {
		r.list.PopDebugGroup()
	}
}

// showLabel tells a tool the label of a new object. The caller holds d.mu.
func (d *Device) showLabel(n name, raw driver.Object) {
	if d.tool != nil && n.label != "" {
		d.tool.SetLabel(raw, forTool(n.label))
	}
}

// listeningTool returns nil unless the driver has a tool to show labels to.
func listeningTool(raw driver.Device) driver.Labeler {
	if labeler, ok := raw.(driver.Labeler); ok && labeler.ToolListens() {
		return labeler
	}
	return nil
}

// forTool makes a label valid UTF-8, as graphics APIs require.
func forTool(label string) string { return strings.ToValidUTF8(label, "\uFFFD") }
