package runtime

import (
	"cmp"
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// ComputePipelineDescriptor describes a compute pipeline.
type ComputePipelineDescriptor struct {
	Label   string
	Layout  *PipelineLayout // if nil, it is made from what the entry point uses
	Compute ProgrammableStage

	// DynamicOffsets applies if Layout is nil. It gives a dynamic offset to each uniform
	// and read-only storage buffer, or to as many of the first as the device allows.
	DynamicOffsets bool
}

// A ComputePipeline is a compute shader that is ready to dispatch.
type ComputePipeline struct{ pipeline }

// CreateComputePipeline compiles a compute pipeline. Other goroutines can use the
// device meanwhile. An error from the overrides wraps a [shader.Diagnostics].
func (d *Device) CreateComputePipeline(desc ComputePipelineDescriptor) (*ComputePipeline, error) {
	return build(d, name{"compute pipeline", desc.Label}, func(n name) (*ComputePipeline, error) {
		s, err := d.specialize(desc.Compute, gpu.StageCompute)
		if err != nil {
			return nil, err
		}
		if err := cmp.Or(d.checkWorkgroup(s), d.checkMatrixShapes(s)); err != nil {
			return nil, fmt.Errorf("entry point '%s': %w", s.Name, err)
		}
		p := new(ComputePipeline)
		p.grid = newGridLimit(s)
		if err := p.link(d, n, desc.Layout, desc.DynamicOffsets, s); err != nil {
			return nil, err
		}
		return p, p.compile(d, n, func(raw driver.Device) (driver.Pipeline, error) {
			return raw.CreateComputePipeline(&driver.ComputePipelineDescriptor{Label: n.label, Layout: p.driverLayout.raw, Stage: s.code})
		})
	})
}

func (d *Device) checkWorkgroup(s *stage) error {
	l := &d.limits
	x, y, z := uint64(s.Workgroup[0]), uint64(s.Workgroup[1]), uint64(s.Workgroup[2])
	if least, most := d.adapter.SubgroupMinSize, d.adapter.SubgroupMaxSize; s.SubgroupSize != 0 && (s.SubgroupSize < least || s.SubgroupSize > most) {
		return fmt.Errorf("@subgroup_size is %d, but the adapter's sizes are %d to %d: %w", s.SubgroupSize, least, most, ErrUnsupported)
	}
	return cmp.Or(
		checkLimit("the workgroup's width", x, "MaxComputeWorkgroupSizeX", l.MaxComputeWorkgroupSizeX),
		checkLimit("the workgroup's height", y, "MaxComputeWorkgroupSizeY", l.MaxComputeWorkgroupSizeY),
		checkLimit("the workgroup's depth", z, "MaxComputeWorkgroupSizeZ", l.MaxComputeWorkgroupSizeZ),
		checkLimit("the number of invocations in a workgroup", x*y*z, "MaxComputeInvocationsPerWorkgroup", l.MaxComputeInvocationsPerWorkgroup),
		checkLimit("the size of workgroup memory", s.WorkgroupMemory, "MaxComputeWorkgroupStorageSize", l.MaxComputeWorkgroupStorageSize))
}

func (p *ComputePipeline) ref() *object {
	if p == nil {
		return nil
	}
	return p.object
}

// ComputePassDescriptor describes a compute pass.
type ComputePassDescriptor struct {
	Label           string
	TimestampWrites TimestampWrites
}

// A ComputePass records dispatches. Each one sees what those before it wrote.
type ComputePass struct{ pass }

// BeginComputePass starts a pass. The encoder takes no other command until it ends.
func (e *CommandEncoder) BeginComputePass(desc ComputePassDescriptor) *ComputePass {
	p := &ComputePass{pass{encoder: e, name: name{"compute pass", desc.Label}}}
	p.begin("BeginComputePass", func(r *recording) error {
		timestamps, err := r.useTimestamps(desc.TimestampWrites)
		if err == nil {
			r.list.BeginComputePass(&timestamps)
		}
		return err
	})
	return p
}

// SetPipeline sets the pipeline for the dispatches that follow.
func (p *ComputePass) SetPipeline(pipeline *ComputePipeline) {
	p.do("SetPipeline", func(r *recording) error {
		if err := r.use("compute pipeline", pipeline.ref()); err != nil {
			return err
		}
		r.bound.setPipeline(&pipeline.pipeline)
		return nil
	})
}

// DispatchWorkgroups runs a grid of x by y by z workgroups. If one of them is zero, nothing runs.
func (p *ComputePass) DispatchWorkgroups(x, y, z uint32) {
	p.do("DispatchWorkgroups", func(r *recording) error {
		most := r.dev.limits.MaxComputeWorkgroupsPerDimension
		if err := checkLimit("a number of workgroups", uint64(max(x, y, z)), "MaxComputeWorkgroupsPerDimension", most); err != nil {
			return err
		}
		if err := r.bound.flush(r); err != nil {
			return err
		}
		if pipeline := r.bound.pipeline; pipeline.grid != nil {
			if err := pipeline.grid.check(pipeline.name, x, y, z); err != nil {
				return err
			}
		}
		if min(x, y, z) > 0 {
			r.list.Dispatch(x, y, z)
		}
		return nil
	})
}

// dispatchArgumentsSize is that of the three counts of an indirect dispatch.
const dispatchArgumentsSize = 3 * 4

// DispatchWorkgroupsIndirect takes the grid from three uint32 values in a buffer. If
// DispatchWorkgroups would refuse that grid, nothing runs.
func (p *ComputePass) DispatchWorkgroupsIndirect(b *Buffer, offset uint64) {
	p.do("DispatchWorkgroupsIndirect", func(r *recording) error {
		if err := cmp.Or(r.useRange(b, gpu.BufferIndirect, offset, dispatchArgumentsSize), r.bound.flush(r)); err != nil {
			return err
		}
		if err := r.bound.checkIndirect(b.use(driver.AccessIndirect)); err != nil {
			return err
		}
		if grid := r.bound.pipeline.grid; grid != nil {
			return r.dispatchGuarded(grid, b, offset)
		}
		r.list.DispatchIndirect(b.raw, offset)
		return nil
	})
}

// End ends the pass, and gives the encoder back.
func (p *ComputePass) End() {
	p.end(func(r *recording) error {
		r.list.EndComputePass()
		return nil
	})
}
