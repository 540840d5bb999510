package replay

import (
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
)

// This file decodes the descriptors of passes and bundles.

type timestampWrites struct {
	QuerySet                                       int
	BeginningOfPassWriteIndex, EndOfPassWriteIndex *uint32
}

func (m *machine) timestamps(w *timestampWrites) runtime.TimestampWrites {
	if w == nil {
		return runtime.TimestampWrites{}
	}
	return runtime.TimestampWrites{
		QuerySet: get[runtime.QuerySet](m, w.QuerySet),
		Begin:    or(w.BeginningOfPassWriteIndex, runtime.NoQuery),
		End:      or(w.EndOfPassWriteIndex, runtime.NoQuery),
	}
}

func (m *machine) computePassDescriptor() runtime.ComputePassDescriptor {
	d := arg[struct{ TimestampWrites *timestampWrites }](m, 0)
	return runtime.ComputePassDescriptor{TimestampWrites: m.timestamps(d.TimestampWrites)}
}

func (m *machine) renderPassDescriptor() runtime.RenderPassDescriptor {
	d := arg[struct {
		ColorAttachments       []colorAttachment
		DepthStencilAttachment depthStencilAttachment
		OcclusionQuerySet      int
		TimestampWrites        *timestampWrites
	}](m, 0)
	desc := runtime.RenderPassDescriptor{
		DepthStencilAttachment: m.depthStencilAttachment(d.DepthStencilAttachment),
		OcclusionQuerySet:      get[runtime.QuerySet](m, d.OcclusionQuerySet),
		TimestampWrites:        m.timestamps(d.TimestampWrites),
	}
	for _, a := range d.ColorAttachments {
		desc.ColorAttachments = append(desc.ColorAttachments, m.colorAttachment(a))
	}
	return desc
}

type colorAttachment struct {
	View, ResolveTarget int
	DepthSlice          uint32
	ClearValue          color
	LoadOp              enum[gpu.LoadOp]
	StoreOp             enum[gpu.StoreOp]
}

func (m *machine) colorAttachment(a colorAttachment) runtime.ColorAttachment {
	return runtime.ColorAttachment{
		View: m.view(a.View), ResolveTarget: m.view(a.ResolveTarget), DepthSlice: a.DepthSlice,
		ClearValue: gpu.Color(a.ClearValue), LoadOp: a.LoadOp.value, StoreOp: a.StoreOp.value,
	}
}

type depthStencilAttachment struct {
	View                           int
	DepthClearValue                float32
	StencilClearValue              uint32
	DepthLoadOp, StencilLoadOp     enum[gpu.LoadOp]
	DepthStoreOp, StencilStoreOp   enum[gpu.StoreOp]
	DepthReadOnly, StencilReadOnly bool
}

func (m *machine) depthStencilAttachment(a depthStencilAttachment) runtime.DepthStencilAttachment {
	return runtime.DepthStencilAttachment{
		View: m.view(a.View), DepthClearValue: a.DepthClearValue, StencilClearValue: a.StencilClearValue,
		DepthLoadOp: a.DepthLoadOp.value, DepthStoreOp: a.DepthStoreOp.value, DepthReadOnly: a.DepthReadOnly,
		StencilLoadOp: a.StencilLoadOp.value, StencilStoreOp: a.StencilStoreOp.value, StencilReadOnly: a.StencilReadOnly,
	}
}

func (m *machine) createRenderBundleEncoder(device *runtime.Device) error {
	d := arg[struct {
		ColorFormats                   []format
		DepthStencilFormat             format
		SampleCount                    uint32
		DepthReadOnly, StencilReadOnly bool
	}](m, 0)
	desc := runtime.RenderBundleEncoderDescriptor{
		ColorFormats: formats(d.ColorFormats), DepthStencilFormat: d.DepthStencilFormat.value,
		SampleCount: d.SampleCount, DepthReadOnly: d.DepthReadOnly, StencilReadOnly: d.StencilReadOnly,
	}
	_ = keep(m, device.CreateRenderBundleEncoder(desc), nil)

	// glint keeps its verdict on the descriptor for Finish, so a second encoder asks for it now.
	_, err := device.CreateRenderBundleEncoder(desc).Finish()
	return err
}
