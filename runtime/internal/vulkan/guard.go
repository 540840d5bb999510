//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	_ "embed"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

//go:embed guard.wgsl
var guardSource string

// The layout of a Slot in guard.wgsl.
const (
	slotSize     = 32
	kindOffset   = 20
	limitOffset  = 24
	slotsPerPage = 1024
)

// The kinds of check, which are the numbers of arguments.
const (
	dispatchCheck = 3
	drawCheck     = 4
	indexedCheck  = 5
)

// A check is an indirect command whose arguments only the GPU can see. The limit
// is on the workgroups of a dispatch, or the indices of an indexed draw.
type check struct {
	source      *buffer
	offset      uint64
	kind, limit uint32
}

// A guard makes indirect commands safe: it copies their arguments to slots of its
// own, and a shader zeroes those that are out of range.
type guard struct {
	device   *device
	objects  []driver.Object // all that it made, in order
	layout   driver.BindGroupLayout
	pipeline *pipeline
	pages    []guardPage
	checks   []check // for the next run, one for each slot
}

type guardPage struct {
	slots *buffer
	group *bindGroup
}

func newGuard(d *device) (_ *guard, err error) {
	g := &guard{device: d}
	defer func() {
		if err != nil {
			g.destroy()
		}
	}()
	module, err := shader.Compile("guard.wgsl", guardSource)
	if err != nil {
		return nil, err
	}
	allowed := vk.Bool(d.features.Has(gpu.FeatureIndirectFirstInstance))
	stage, err := module.Specialize("", shader.Overrides{"first_instance_allowed": float64(allowed)})
	if err != nil {
		return nil, err
	}
	entries := []gpu.BindGroupLayoutEntry{{Visibility: gpu.StageCompute, Type: gpu.BindingStorageBuffer}}
	g.layout, err = g.own(d.CreateBindGroupLayout(entries))
	if err != nil {
		return nil, err
	}
	layout, err := g.own(d.CreatePipelineLayout([]driver.BindGroupLayout{g.layout}, 0))
	if err != nil {
		return nil, err
	}
	p, err := g.own(d.CreateComputePipeline(&driver.ComputePipelineDescriptor{Layout: layout, Stage: stage}))
	if err != nil {
		return nil, err
	}
	g.pipeline = p.(*pipeline)
	return g, nil
}

// own keeps a new object for destroy, and passes the results of its making on.
func (g *guard) own(o driver.Object, err error) (driver.Object, error) {
	if err == nil {
		g.objects = append(g.objects, o)
	}
	return o, err
}

func (g *guard) destroy() {
	if g != nil {
		for _, o := range slices.Backward(g.objects) {
			o.Destroy()
		}
	}
}

func (g *guard) addPage() error {
	slots, err := g.device.newBuffer(slotsPerPage*slotSize, vk.BufferUsageStorageBuffer|vk.BufferUsageIndirectBuffer, forDevice)
	if _, err := g.own(slots, err); err != nil {
		return err
	}
	group, err := g.own(g.device.CreateBindGroup(&driver.BindGroupDescriptor{
		Layout: g.layout, Entries: []driver.BindGroupEntry{{Buffer: slots, Size: slots.size}},
	}))
	if err == nil {
		g.pages = append(g.pages, guardPage{slots, group.(*bindGroup)})
	}
	return err
}

// guarded returns where the checked arguments will be after the guard's next run.
func (d *device) guarded(c check) (args *buffer, offset uint64, err error) {
	if d.guard == nil {
		d.guard, err = newGuard(d)
		if err != nil {
			return nil, 0, err
		}
	}
	g := d.guard
	page, slot := len(g.checks)/slotsPerPage, len(g.checks)%slotsPerPage
	if page == len(g.pages) {
		if err := g.addPage(); err != nil {
			return nil, 0, err
		}
	}
	g.checks = append(g.checks, c)
	return g.pages[page].slots, uint64(slot) * slotSize, nil
}

// run records the checks. It leaves its own compute pipeline and bind group bound.
func (g *guard) run() {
	q := g.device.main
	for first := 0; first < len(g.checks); first += slotsPerPage {
		page := g.pages[first/slotsPerPage]
		checks := g.checks[first:min(first+slotsPerPage, len(g.checks))]
		q.access(page.slots.write())
		for i, c := range checks {
			at := uint64(i) * slotSize
			q.access(c.source.read())
			q.cmd.CopyBuffer(c.source.handle, page.slots.handle, vk.BufferCopy{SrcOffset: c.offset, DstOffset: at, Size: 4 * uint64(c.kind)})
			q.cmd.FillBuffer(page.slots.handle, at+kindOffset, 4, c.kind)
			q.cmd.FillBuffer(page.slots.handle, at+limitOffset, 4, c.limit)
		}
		q.barrier()
		q.cmd.BindPipeline(vk.PipelineBindPointCompute, g.pipeline.handle)
		q.cmd.BindDescriptorSet(vk.PipelineBindPointCompute, g.pipeline.layout.handle, 0, page.group.handle, nil)
		q.cmd.Dispatch(vk.Len(checks), 1, 1)
		q.barrier()
	}
	// The commands that follow read the slots.
	for _, page := range g.pages {
		q.access(page.slots.read())
	}
	clear(g.checks)
	g.checks = g.checks[:0]
}
