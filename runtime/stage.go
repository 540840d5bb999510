package runtime

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

// A ProgrammableStage picks an entry point for a pipeline.
type ProgrammableStage struct {
	Module    *shader.Module
	Entry     string // may be empty if the module has one entry point for the stage
	Overrides shader.Overrides
}

// A stage is an entry point with its overrides applied.
type stage struct {
	reflect.EntryPoint
	code      *shader.Stage
	overrides shader.Overrides
}

// specialize drops d.mu while it works, since the cost grows with the shader.
func (d *Device) specialize(s ProgrammableStage, kind gpu.ShaderStage) (e *stage, err error) {
	if err := d.unlockedCall(func() (err error) { e, err = s.specialize(kind); return err }); err != nil {
		return nil, err
	}
	return e, cmp.Or(d.err, d.checkFeatures("the module of '"+e.Name+"'", e.Features))
}

func (s ProgrammableStage) specialize(kind gpu.ShaderStage) (*stage, error) {
	if s.Module == nil || *s.Module == (shader.Module{}) {
		return nil, fmt.Errorf("the %s stage has no Module", kind)
	}
	code, err := s.Module.SpecializeFor(kind, s.Entry, s.Overrides)
	if err != nil {
		return nil, err
	}
	return &stage{reflect.OfStage(code), code, s.Overrides}, nil
}

// A pipeline is what compute and render pipelines have in common.
type pipeline struct {
	*object
	layout *PipelineLayout
	groups []*BindGroupLayout // the layout's, with the names of the shaders' variables

	probes       *probes         // nil unless its shaders print or assert
	driverLayout *pipelineLayout // layout's own, or with probes, one that also has their group

	sizeChecks     []sizeCheck
	immediateSlots uint64 // a bit for each 4 bytes that the shaders can read
	immediateName  string

	grid *gridLimit // of a compute pipeline; usually nil
}

// A sizeCheck is a buffer whose layout entry leaves its size to be checked when it is used.
type sizeCheck struct {
	group, binding uint32
	least          uint64
}

// Layout returns the pipeline's layout, which other pipelines can be given.
func (p *pipeline) Layout() *PipelineLayout { return p.layout }

// BindGroupLayout returns the layout of one of the pipeline's groups, or nil if it
// has none so high. Errors about bind groups that are made with it name WGSL variables.
func (p *pipeline) BindGroupLayout(group uint32) *BindGroupLayout {
	if uint64(group) >= uint64(len(p.groups)) {
		return nil
	}
	return p.groups[group]
}

// link gives the pipeline a layout, from its stages if none is given, and checks them against it.
func (p *pipeline) link(d *Device, n name, layout *PipelineLayout, dynamic bool, stages ...*stage) (err error) {
	variables := map[uint32]map[uint32]string{}
	for _, s := range stages {
		for _, b := range s.Bindings {
			if b.Group >= d.limits.MaxBindGroups {
				return fmt.Errorf("'%s' is in @group(%d), but MaxBindGroups is %d: %w", b.Name, b.Group, d.limits.MaxBindGroups, ErrUnsupported)
			}
			if variables[b.Group] == nil {
				variables[b.Group] = map[uint32]string{}
			}
			variables[b.Group][b.Binding] = b.Name
		}
	}
	if layout == nil {
		layout, err = d.defaultLayout(n.label, dynamic, stages, variables)
	} else {
		err = d.checkOwnLayout("pipeline layout", layout.ref(), layout.Label)
	}
	if err != nil {
		return err
	}
	p.layout = layout
	for i, g := range layout.groups {
		p.groups = append(p.groups, &BindGroupLayout{g.groupLayout, g.name, variables[uint32(i)]})
	}
	for _, s := range stages {
		if err := cmp.Or(p.linkBindings(s), p.linkImmediate(s)); err != nil {
			return fmt.Errorf("entry point '%s': %w", s.Name, err)
		}
	}
	p.driverLayout = layout.pipelineLayout
	return p.addProbes(d, n, stages)
}

// defaultLayout is WebGPU's, but for one thing: a sampler that meets a texture which
// cannot be filtered is non-filtering, where WebGPU would make a layout that fails.
func (d *Device) defaultLayout(label string, dynamic bool, stages []*stage, variables map[uint32]map[uint32]string) (*PipelineLayout, error) {
	var entryPoints []reflect.EntryPoint
	for _, s := range stages {
		entryPoints = append(entryPoints, s.EntryPoint)
	}
	layout, err := reflect.LayoutOf(entryPoints...)
	if err != nil {
		return nil, err
	}
	for _, s := range stages {
		for _, pair := range s.Samplings {
			texture, sampler := s.binding(pair.Texture), s.binding(pair.Sampler)
			if sampler.Layout.Type == gpu.BindingFilteringSampler && texture.Layout.SampleType != gpu.SampleFloat {
				group := layout.Groups[sampler.Group]
				at := slices.IndexFunc(group, func(e gpu.BindGroupLayoutEntry) bool { return e.Binding == sampler.Binding })
				group[at].Type = gpu.BindingNonFilteringSampler
			}
		}
	}
	if dynamic {
		d.addDynamicOffsets(layout)
	}
	groups := make([]*BindGroupLayout, len(layout.Groups))
	for i, entries := range layout.Groups {
		groups[i], err = d.newBindGroupLayout(name{"bind group layout", label}, entries, variables[uint32(i)])
		if err != nil {
			return nil, fmt.Errorf("@group(%d): %w", i, err)
		}
	}
	return d.newPipelineLayout(name{"pipeline layout", label}, groups, layout.ImmediateSize)
}

func (s *stage) binding(variable string) *reflect.Binding {
	return &s.Bindings[slices.IndexFunc(s.Bindings, func(b reflect.Binding) bool { return b.Name == variable })]
}

// entryFor returns the layout's entry for a variable, or nil.
func (p *pipeline) entryFor(b *reflect.Binding) *gpu.BindGroupLayoutEntry {
	if g := p.BindGroupLayout(b.Group); g != nil {
		if at, ok := g.find(b.Binding); ok {
			return &g.entries[at]
		}
	}
	return nil
}

func (p *pipeline) linkBindings(s *stage) error {
	for i := range s.Bindings {
		b := &s.Bindings[i]
		switch entry := p.entryFor(b); {
		case entry == nil:
			return fmt.Errorf("'%s' is at @group(%d) @binding(%d), where %s has no entry", b.Name, b.Group, b.Binding, p.layout.name)
		case entry.Visibility&s.Stage == 0:
			return fmt.Errorf("'%s' is not visible to the %s stage in %s", b.Name, s.Stage, p.layout.name)
		case !p.layout.dev.serves(entry, withDefaultDimension(b.Layout)):
			return fmt.Errorf("'%s' needs %s, but %s has %s", b.Name, resourceString(b.Layout), p.layout.name, resourceString(*entry))
		case entry.Type.IsBuffer() && entry.MinBindingSize == 0:
			p.sizeChecks = append(p.sizeChecks, sizeCheck{b.Group, b.Binding, b.Layout.MinBindingSize})
		}
	}
	for _, pair := range s.Samplings {
		texture, sampler := p.entryFor(s.binding(pair.Texture)), p.entryFor(s.binding(pair.Sampler))
		if sampler.Type == gpu.BindingFilteringSampler && texture.SampleType != gpu.SampleFloat {
			return fmt.Errorf("the filtering sampler '%s' meets '%s', which in %s is %s", pair.Sampler, pair.Texture, p.layout.name, resourceString(*texture))
		}
	}
	return nil
}

// serves reports whether a layout entry suits a variable whose default entry is want.
func (d *Device) serves(have *gpu.BindGroupLayoutEntry, want gpu.BindGroupLayoutEntry) bool {
	switch {
	case want.Type == gpu.BindingFilteringSampler:
		return have.Type == want.Type || have.Type == gpu.BindingNonFilteringSampler
	case have.Type != want.Type:
		return false
	case want.Type.IsBuffer():
		return have.MinBindingSize == 0 || have.MinBindingSize >= want.MinBindingSize
	}
	sameShape := have.ViewDimension == want.ViewDimension && have.Multisampled == want.Multisampled
	allowed := have.Access == want.Access || have.Access == gpu.AccessReadWrite && want.Access == gpu.AccessWriteOnly
	return sameShape && allowed && have.Format == want.Format && d.servesSampleType(have.SampleType, want.SampleType)
}

// servesSampleType is serves for what a shader reads from a texture.
func (d *Device) servesSampleType(have, want gpu.SampleType) bool {
	isFloat := func(t gpu.SampleType) bool { return t == gpu.SampleFloat || t == gpu.SampleUnfilterableFloat }
	if have == gpu.SampleDepth && isFloat(want) {
		return !d.portable // The specification allows it, but its test suite and Chrome do not.
	}
	return have == want || isFloat(have) && isFloat(want)
}

func (p *pipeline) linkImmediate(s *stage) error {
	v := s.Immediate
	if v == nil {
		return nil
	}
	if v.Type.Size > uint64(p.layout.immediateSize) {
		return fmt.Errorf("'%s' has %d bytes, but the ImmediateSize of %s is %d", v.Name, v.Type.Size, p.layout.name, p.layout.immediateSize)
	}
	p.immediateSlots |= accessibleSlots(v.Type, 0)
	p.immediateName = v.Name
	return nil
}

// accessibleSlots returns a bit for each 4 bytes of a value that are not padding.
func accessibleSlots(t *reflect.Type, offset uint64) (slots uint64) {
	switch t.Kind {
	case reflect.Struct:
		for _, m := range t.Members {
			slots |= accessibleSlots(m.Type, offset+m.Offset)
		}
	case reflect.Matrix, reflect.Array:
		for i := range uint64(t.Count) {
			slots |= accessibleSlots(t.Elem, offset+i*t.Stride)
		}
	default:
		slots = slotMask(offset, t.Size)
	}
	return slots
}

// slotMask returns the bits of the slots that a range of bytes touches.
func slotMask(offset, size uint64) uint64 {
	return 1<<(roundUp(offset+size, 4)/4) - 1<<(offset/4)
}

// compile has the driver make the pipeline, while other goroutines use the device.
func (p *pipeline) compile(d *Device, n name, create func(driver.Device) (driver.Pipeline, error)) error {
	var err error
	p.object, err = d.createUnlocked(n, func() (driver.Object, error) { return create(d.raw) })
	if err != nil {
		return err
	}
	p.pipelineID = lastID.Add(1)
	p.alloc.dependOn(p.driverLayout.alloc)
	if p.layout.emptyGroup != nil {
		p.parts = []*object{p.layout.emptyGroup}
	}
	return d.err
}
