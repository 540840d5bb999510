//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import "runtime"

// A DebugEncoder is a command encoder or a pass, as something that takes debug groups.
type DebugEncoder struct {
	handle uintptr
	procs  *debugProcs
}

type debugProcs struct{ push, pop, marker *proc }

func declareDebugProcs(encoder string) *debugProcs {
	return &debugProcs{declare(encoder + "PushDebugGroup"), declare(encoder + "PopDebugGroup"), declare(encoder + "InsertDebugMarker")}
}

var (
	commandEncoderDebug = declareDebugProcs("CommandEncoder")
	computePassDebug    = declareDebugProcs("ComputePassEncoder")
	renderPassDebug     = declareDebugProcs("RenderPassEncoder")
)

// Debug returns the encoder's functions for debug groups.
func (e CommandEncoder) Debug() DebugEncoder { return DebugEncoder{uintptr(e), commandEncoderDebug} }

// Debug returns the pass's functions for debug groups.
func (p ComputePass) Debug() DebugEncoder { return DebugEncoder{uintptr(p), computePassDebug} }

// Debug returns the pass's functions for debug groups.
func (p RenderPass) Debug() DebugEncoder { return DebugEncoder{uintptr(p), renderPassDebug} }

// PushDebugGroup is wgpu…PushDebugGroup.
func (e DebugEncoder) PushDebugGroup(label string) { e.callWithLabel(e.procs.push, label) }

// PopDebugGroup is wgpu…PopDebugGroup.
func (e DebugEncoder) PopDebugGroup() { e.procs.pop.call(e.handle) }

// InsertDebugMarker is wgpu…InsertDebugMarker.
func (e DebugEncoder) InsertDebugMarker(label string) { e.callWithLabel(e.procs.marker, label) }

// callWithLabel passes a String by value: through a pointer on Windows for amd64, and
// elsewhere as its two words.
func (e DebugEncoder) callWithLabel(p *proc, label string) {
	s := StringOf(label)
	if runtime.GOOS == "windows" && runtime.GOARCH == "amd64" {
		callWith(p, e.handle, &s)
		return
	}
	c := begin()
	c.call(p, e.handle, hold(c, s.data), s.length)
}
