//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import "github.com/glint/glint/runtime/internal/driver"

// An encoder replays the runtime's commands into the open batch of the main queue.
type encoder struct {
	*device
	*queue
	replaying bool
	err       error // the first failure; the command that met it was left out

	pipeline   *pipeline
	groups     [driver.MaxBindGroups]*bindGroup
	offsets    [driver.MaxBindGroups][]uint32
	timestamps driver.Timestamps
	pass       renderPass
}

// replay needs a batch to be open.
func (e *encoder) replay(lists []*driver.CommandList) error {
	e.clearNewTextures()
	e.err = nil
	e.replaying = true
	for _, list := range lists {
		list.Replay(e)
	}
	e.replaying = false
	return e.err
}

// failed keeps an error for Submit, and reports whether there is one.
func (e *encoder) failed(err error) bool {
	if e.err == nil {
		e.err = err
	}
	return err != nil
}

func (e *encoder) BeginComputePass(t *driver.Timestamps) { e.beginPass(t) }
func (e *encoder) EndComputePass()                       { e.endPass() }

func (e *encoder) beginPass(t *driver.Timestamps) {
	e.timestamps = *t
	e.writeTimestamp(t.QuerySet, t.Begin)
}

func (e *encoder) endPass() {
	e.writeTimestamp(e.timestamps.QuerySet, e.timestamps.End)
	e.pipeline = nil
	e.timestamps = driver.Timestamps{}
	clear(e.groups[:])
}

func (e *encoder) SetPipeline(p driver.Pipeline) {
	e.pipeline = p.(*pipeline)
	e.cmd.BindPipeline(e.pipeline.bindPoint, e.pipeline.handle)
}

func (e *encoder) SetBindGroup(index uint32, g driver.BindGroup, dynamicOffsets []uint32) {
	e.groups[index] = g.(*bindGroup)
	e.offsets[index] = append(e.offsets[index][:0], dynamicOffsets...)
	e.bindGroup(index)
}

func (e *encoder) bindGroup(index uint32) {
	e.cmd.BindDescriptorSet(e.pipeline.bindPoint, e.pipeline.layout.handle, index, e.groups[index].handle, e.offsets[index])
}

func (e *encoder) SetImmediates(data []byte) {
	if len(data) > 0 {
		e.cmd.PushConstants(e.pipeline.layout.handle, allStages, 0, data)
	}
}

// accessGroups is access for all that the bound groups hold.
func (e *encoder) accessGroups() {
	groups := e.groups[:e.pipeline.layout.groups]
	for _, g := range groups {
		if e.conflicts(g.uses) {
			e.barrier()
			break
		}
	}
	for _, g := range groups {
		e.mark(g.uses)
	}
}

func (e *encoder) Dispatch(x, y, z uint32) {
	e.accessGroups()
	e.cmd.Dispatch(x, y, z)
}

func (e *encoder) DispatchIndirect(b driver.Buffer, offset uint64) {
	args, at, err := e.guarded(check{b.(*buffer), offset, dispatchCheck, e.limits.MaxComputeWorkgroupsPerDimension})
	if e.failed(err) {
		return
	}
	e.guard.run()
	// The guard has bound a pipeline and a group of its own.
	e.SetPipeline(e.pipeline)
	for index := range uint32(e.pipeline.layout.groups) {
		e.bindGroup(index)
	}
	e.accessGroups()
	e.access(args.read()) // again, if the groups began another epoch
	e.cmd.DispatchIndirect(args.handle, at)
}
