package runtime

import (
	"cmp"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// PipelineLayoutDescriptor describes a pipeline layout.
type PipelineLayoutDescriptor struct {
	Label            string
	BindGroupLayouts []*BindGroupLayout // by group; nil for one that is unused
	ImmediateSize    uint32             // in bytes, a multiple of 4
}

// A PipelineLayout says which bind groups and immediates a pipeline takes.
type PipelineLayout struct {
	*pipelineLayout
	name   name
	groups []*BindGroupLayout // none is nil
}

// A pipelineLayout is shared by equal layouts, so they compare by pointer.
type pipelineLayout struct {
	*object
	immediateSize uint32
	emptyGroup    *object // stands in for each group that has no entries
}

// A pipelineLayoutKey names layouts by their allocations, which do not keep them alive.
type pipelineLayoutKey struct {
	groups        [driver.MaxBindGroups]*allocation
	immediateSize uint32
}

// CreatePipelineLayout makes a pipeline layout.
func (d *Device) CreatePipelineLayout(desc PipelineLayoutDescriptor) (*PipelineLayout, error) {
	return build(d, name{"pipeline layout", desc.Label}, func(n name) (*PipelineLayout, error) {
		return d.newPipelineLayout(n, desc.BindGroupLayouts, desc.ImmediateSize)
	})
}

func (d *Device) newPipelineLayout(n name, groups []*BindGroupLayout, immediateSize uint32) (*PipelineLayout, error) {
	err := cmp.Or(
		checkLimit("the number of bind groups", uint64(len(groups)), "MaxBindGroups", d.limits.MaxBindGroups),
		checkLimit("the size of the immediates", uint64(immediateSize), "MaxImmediateSize", d.limits.MaxImmediateSize),
		checkMultiple("ImmediateSize", uint64(immediateSize), 4))
	if err != nil {
		return nil, err
	}
	l := &PipelineLayout{name: n, groups: slices.Clone(groups)}
	key := pipelineLayoutKey{immediateSize: immediateSize}
	var all []gpu.BindGroupLayoutEntry
	for i, g := range groups {
		if g == nil {
			g, err = d.newBindGroupLayout(name{"bind group layout", n.label}, nil, nil)
		} else {
			err = d.checkOwnLayout("bind group layout", g.ref(), g.Label)
		}
		if err != nil {
			return nil, err
		}
		l.groups[i] = g
		key.groups[i] = g.alloc
		all = append(all, g.entries...)
	}
	if err := d.checkBindingCounts(all); err != nil {
		return nil, err
	}
	l.pipelineLayout, err = intern(d.pipelineLayouts, key, func() (*pipelineLayout, *object, error) {
		return d.newSharedLayout(l.groups, immediateSize)
	})
	return l, err
}

func (d *Device) newSharedLayout(groups []*BindGroupLayout, immediateSize uint32) (*pipelineLayout, *object, error) {
	l := &pipelineLayout{immediateSize: immediateSize}
	var raws []driver.BindGroupLayout
	for _, g := range groups {
		raws = append(raws, g.raw)
		if len(g.entries) == 0 && l.emptyGroup == nil {
			empty, err := d.newBindGroup(name{kind: "empty bind group"}, g, nil)
			if err != nil {
				return nil, nil, err
			}
			l.emptyGroup = empty.object
		}
	}
	var err error
	l.object, err = d.create(name{kind: "pipeline layout"}, 0, func() (driver.Object, error) {
		return d.raw.CreatePipelineLayout(raws, immediateSize)
	})
	if err != nil {
		return nil, nil, err
	}
	for _, g := range groups {
		l.alloc.dependOn(g.alloc)
	}
	return l, l.object, nil
}

// Label returns the label that the layout was made with, or its pipeline's.
func (l *PipelineLayout) Label() string { return l.name.label }

// Device returns the device that made the layout.
func (l *PipelineLayout) Device() *Device { return l.ref().Device() }

// Destroyed reports whether the layout's device is closed.
func (l *PipelineLayout) Destroyed() bool { return l.ref().Destroyed() }

func (l *PipelineLayout) ref() *object {
	if l == nil || l.pipelineLayout == nil {
		return nil
	}
	return l.object
}
