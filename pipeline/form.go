package pipeline

import (
	"errors"
	"slices"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A form is one compilation of a pipeline's shaders. Most calls use the plain form.
// What WebGPU cannot express, such as a slice that begins at any element or a grid
// past the device's limit, takes a form that reads those numbers from a hidden
// uniform: see package hidden. Such a form is compiled when it is first needed.
type form struct {
	compute *runtime.ComputePipeline
	render  *runtime.RenderPipeline // one of the two is nil

	groups []group
	plan   *hidden.Plan
	arrays []int // the slot of each of plan.Arrays
}

// A group is what makes one bind group of a form.
type group struct {
	index   uint32
	layout  *runtime.BindGroupLayout
	members []member
}

// A member is one binding of a group.
type member struct {
	entry gpu.BindGroupLayoutEntry
	slot  int             // an index in binder.slots, or hiddenSlot
	fixed *runtime.Buffer // what a hidden binding holds; nil for the extents, which each call fills
}

const hiddenSlot = -1

// A compiler makes the pipeline of a form, from stages that are like the user's own.
type compiler func(stages []*stage) (*form, error)

// formFor returns the form that meets some needs.
func (b *binder) formFor(needs hidden.Needs) (*form, error) {
	if needs == 0 {
		return b.plain, nil
	}
	b.mu.Lock()
	get := b.forms[needs]
	if get == nil {
		get = sync.OnceValues(func() (*form, error) { return b.newForm(needs) })
		b.forms[needs] = get
	}
	b.mu.Unlock()
	return get() // outside the lock, so that calls of other forms need not wait for the compiler
}

// newForm compiles a form, with its large constants in a buffer if the device has
// a binding to spare. The cpu driver shares constants among invocations by itself.
func (b *binder) newForm(needs hidden.Needs) (*form, error) {
	if b.dev.Adapter().Driver == "cpu" || !slices.ContainsFunc(b.stages, func(s *stage) bool { return hidden.HasTables(s.ir) }) {
		return b.compileForm(needs)
	}
	f, err := b.compileForm(needs | hidden.Tables)
	if errors.Is(err, runtime.ErrUnsupported) {
		return b.compileForm(needs)
	}
	return f, err
}

func (b *binder) compileForm(needs hidden.Needs) (*form, error) {
	var written []*ir.Stage
	for _, s := range b.stages {
		written = append(written, s.ir)
	}
	plan := hidden.Add(needs, written...)
	stages := slices.Clone(b.stages)
	for i, s := range stages {
		if plan.Modules[i] == s.ir.Module {
			continue
		}
		var err error
		stages[i], err = newStage((*shader.Module)(ir.NewHandle(plan.Modules[i], nil)), s.Stage, s.Name, s.source.Overrides)
		if err != nil {
			return nil, err
		}
	}
	f, err := b.compile(stages)
	if err != nil {
		return nil, err
	}
	f.plan = plan
	for _, at := range plan.Arrays {
		f.arrays = append(f.arrays, b.byPlace[at])
	}
	return f, b.findGroups(f)
}

// findGroups says where each binding of the form's layout gets its resource.
func (b *binder) findGroups(f *form) error {
	for index := uint32(0); f.layoutOf(index) != nil; index++ {
		g := group{index: index, layout: f.layoutOf(index)}
		for _, entry := range g.layout.Entries() {
			m, err := b.memberAt(hidden.Place{Group: index, Binding: entry.Binding}, f.plan)
			if err != nil {
				return err
			}
			m.entry = entry
			g.members = append(g.members, m)
		}
		if len(g.members) > 0 {
			f.groups = append(f.groups, g)
		}
	}
	return nil
}

func (b *binder) memberAt(at hidden.Place, plan *hidden.Plan) (member, error) {
	i := slices.IndexFunc(plan.Bindings, func(h hidden.Binding) bool { return h.Place == at })
	if i < 0 {
		return member{slot: b.byPlace[at]}, nil
	}
	contents := plan.Bindings[i].Contents
	if contents == nil {
		return member{slot: hiddenSlot}, nil
	}
	fixed, err := b.dev.CreateBuffer(runtime.BufferDescriptor{Label: "constants", Usage: valueUsage, Contents: contents})
	return member{slot: hiddenSlot, fixed: fixed}, err
}

// layoutOf returns the layout of a group, or nil past the last.
func (f *form) layoutOf(group uint32) *runtime.BindGroupLayout {
	if f.compute != nil {
		return f.compute.BindGroupLayout(group)
	}
	return f.render.BindGroupLayout(group)
}
