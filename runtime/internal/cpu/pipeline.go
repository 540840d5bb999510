package cpu

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/exec"
	"github.com/glint/glint/runtime/internal/cpu/raster"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

type bindGroupLayout struct {
	collected
	entries []gpu.BindGroupLayoutEntry
}

func (d *device) CreateBindGroupLayout(entries []gpu.BindGroupLayoutEntry) (driver.BindGroupLayout, error) {
	return &bindGroupLayout{entries: slices.Clone(entries)}, nil
}

type pipelineLayout struct {
	collected
	groups []driver.BindGroupLayout
}

func (d *device) CreatePipelineLayout(groups []driver.BindGroupLayout, _ uint32) (driver.PipelineLayout, error) {
	return &pipelineLayout{groups: slices.Clone(groups)}, nil
}

type bindGroup struct {
	collected
	bindings []exec.Binding // in the order of the layout's entries
	dynamic  []int          // the bindings that take an offset
	entries  []driver.BindGroupEntry
	uses     []use
}

func (d *device) CreateBindGroup(desc *driver.BindGroupDescriptor) (driver.BindGroup, error) {
	g := &bindGroup{bindings: make([]exec.Binding, len(desc.Entries)), entries: slices.Clone(desc.Entries)}
	layout := desc.Layout.(*bindGroupLayout)
	for i, e := range desc.Entries {
		entry := &layout.entries[i]
		switch b := &g.bindings[i]; {
		case e.Buffer != nil:
			b.Bytes = bytesOf(e.Buffer)[e.Offset:][:e.Size] // an offset moves it within its capacity
			g.uses = append(g.uses, use{&e.Buffer.(*buffer).resource, entry.Type == gpu.BindingStorageBuffer})
		case e.View != nil:
			b.View = e.View.(*view).View
			writable := entry.Type == gpu.BindingStorageTexture && entry.Access != gpu.AccessReadOnly
			g.uses = append(g.uses, use{e.View.(*view).resource, writable})
		default:
			b.Sampler = &e.Sampler.(*sampler).Sampler
		}
		if entry.HasDynamicOffset {
			g.dynamic = append(g.dynamic, i)
		}
	}
	return g, nil
}

// A stage is a compiled shader, and where each of its variables is bound.
type stage struct {
	raster.Shader
	links []link
}

func (s *stage) name() string { return s.Stage.Functions[s.Stage.Entry.Function].Name }

// A link ties a global of a shader to an entry of a bind group.
type link struct {
	global  uint32
	group   int // or immediates
	entry   int
	written bool // the shader may write to it
}

const immediates = -1

func (d *device) compile(s *shader.Stage, layout driver.PipelineLayout) (stage, error) {
	if s == nil {
		return stage{}, nil
	}
	code := (*ir.StageHandle)(s).Stage()
	program, err := exec.Compile(code, exec.Options{
		Sanitize: d.sanitize, TrapNaN: d.trapNaN, KeepInputs: d.watchesPixel(), Coverage: d.coverage, Debug: d.compute,
	})
	if err != nil {
		return stage{}, fmt.Errorf("%w: %w", driver.ErrUnsupported, err)
	}
	compiled := stage{Shader: raster.Shader{Stage: code, Program: program}}
	stored := storedTo(code)
	for _, i := range code.Reach.Globals {
		switch g := &code.Globals[i]; {
		case g.Space == ir.SpaceImmediate:
			compiled.links = append(compiled.links, link{global: i, group: immediates})
		case g.IsResource():
			entries := layout.(*pipelineLayout).groups[g.Group].(*bindGroupLayout).entries
			entry, _ := slices.BinarySearchFunc(entries, g.Binding, func(e gpu.BindGroupLayoutEntry, binding uint32) int {
				return cmp.Compare(e.Binding, binding)
			})
			storageTexture := entries[entry].Type == gpu.BindingStorageTexture && entries[entry].Access != gpu.AccessReadOnly
			written := storageTexture || entries[entry].Type == gpu.BindingStorageBuffer && stored[i]
			compiled.links = append(compiled.links, link{i, int(g.Group), entry, written})
		}
	}
	return compiled, nil
}

// storedTo returns the globals that a stage may store to. Many shaders declare their
// inputs read_write, and to stop one of those must not damage its inputs.
func storedTo(code *ir.Stage) map[uint32]bool {
	stored := make(map[uint32]bool)
	for _, index := range code.Reach.Functions {
		f := code.Functions[index]
		for v := range ir.Value(len(f.Insts)) {
			if onlyReads(&f.Insts[v]) {
				continue
			}
			for _, arg := range f.Args(v) {
				if t := f.Type(arg); t == nil || t.Kind != ir.KindPointer {
					continue
				}
				if root := &f.Insts[f.Root(arg)]; root.Op == ir.OpGlobal {
					stored[root.Aux] = true
				}
			}
		}
	}
	return stored
}

// onlyReads reports whether an instruction is known to store through none of its operands.
func onlyReads(in *ir.Inst) bool {
	switch in.Op {
	case ir.OpLoad, ir.OpAtomicLoad, ir.OpTileLoad, ir.OpIndex, ir.OpMember, ir.OpArrayLength, ir.OpBufferLength, ir.OpBufferView, ir.OpBufferArrayView:
		return true
	}
	return false
}

// A pipeline has either a compute stage, or the rest.
type pipeline struct {
	collected
	name                      string // its label, or else that of its entry point
	compute, vertex, fragment stage
	fixed                     *raster.Pipeline

	// rasterize is (*encoder).rasterize. Only CreateRenderPipeline names that, so the linker
	// leaves the rasterizer out of a program that only computes.
	rasterize func(*encoder, raster.Draw)
}

func (d *device) CreateComputePipeline(desc *driver.ComputePipelineDescriptor) (driver.Pipeline, error) {
	compute, err := d.compile(desc.Stage, desc.Layout)
	if err != nil {
		return nil, err
	}
	return &pipeline{name: cmp.Or(desc.Label, compute.name()), compute: compute}, nil
}

func (d *device) CreateRenderPipeline(desc *driver.RenderPipelineDescriptor) (driver.Pipeline, error) {
	vertex, err := d.compile(desc.Vertex, desc.Layout)
	if err != nil {
		return nil, err
	}
	fragment, err := d.compile(desc.Fragment, desc.Layout)
	if err != nil {
		return nil, err
	}
	fixed := raster.NewPipeline(desc, vertex.Shader, fragment.Shader)
	if d.watchesPixel() {
		fixed.ShadeHidden()
	}
	return &pipeline{
		name:   cmp.Or(desc.Label, vertex.name()),
		vertex: vertex, fragment: fragment, fixed: fixed, rasterize: (*encoder).rasterize,
	}, nil
}
