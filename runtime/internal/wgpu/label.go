//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"github.com/glint/glint/internal/debug"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
)

var (
	_ driver.Labeler      = (*device)(nil)
	_ driver.DebugEncoder = (*encoder)(nil)
)

// ToolListens must be told, since wgpu-native does not say whether a tool is attached.
func (d *device) ToolListens() bool { return debug.Current().Labels }

// SetLabel does nothing: wgpu-native takes labels only in descriptors, and those of
// buffers, textures and pipelines always have theirs.
func (d *device) SetLabel(driver.Object, string) {}

// innermost returns the open pass, or else the command encoder.
func (e *encoder) innermost() native.DebugEncoder {
	switch {
	case e.compute != 0:
		return e.compute.Debug()
	case e.render != 0:
		return e.render.Debug()
	}
	return e.handle.Debug()
}

func (e *encoder) PushDebugGroup(label string)    { e.innermost().PushDebugGroup(label) }
func (e *encoder) PopDebugGroup()                 { e.innermost().PopDebugGroup() }
func (e *encoder) InsertDebugMarker(label string) { e.innermost().InsertDebugMarker(label) }
