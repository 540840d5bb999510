package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/extent"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
)

// Bindings gives a shader's variables their values, by WGSL name. A name that
// the module does not declare is an error, and so is leaving out one that the
// pipeline uses. One that is declared but not used is ignored.
//
// A buffer variable takes
//   - a slice, a pointer or a plain value, which is copied to the device in WGSL's
//     layout; if the variable is read_write, a slice or pointer is copied back,
//     and what the shader writes to a plain value is lost;
//   - a []byte, which is taken as the variable's memory; or
//   - a [*Buffer] or a [*runtime.Buffer], which is used where it is.
//
// An immediate variable takes the first two. A texture takes a [*runtime.Texture],
// a [*runtime.TextureView] or an [image.Image], which is converted as by
// [NewTexture]; where the shader writes, it must be a [draw.Image], and is copied
// back. A sampler takes a [*runtime.Sampler] or a [gpu.SamplerState].
//
// Two values may share memory only if the shader writes to neither.
type Bindings map[string]any

// A slot is a variable that a pipeline uses.
type slot struct {
	reflect.Binding
	// alias is the name of the other stage's variable at the same binding, if it differs.
	alias     string
	immediate bool
	writable  bool
	measured  bool // arrayLength may be taken of it

	mu    sync.Mutex
	plans map[planKey]*memory.Plan
}

// A group is a run of slots that make one bind group.
type group struct {
	index      uint32
	layout     *runtime.BindGroupLayout
	first, end int
}

// A binder turns Bindings into the bind groups of one pipeline.
type binder struct {
	dev      *runtime.Device
	limits   gpu.Limits
	slots    []*slot // by group and binding, and then the immediates
	groups   []group
	byName   map[string]int
	module   *ir.Module
	declared func() map[string]bool
	measured []string // the variables that arrayLength may be taken of

	mu   sync.Mutex
	idle []*call
	caches
}

func newBinder(d *runtime.Device, layoutOf func(group uint32) *runtime.BindGroupLayout, stages ...*stage) *binder {
	b := &binder{dev: d, limits: d.Limits(), byName: make(map[string]int), module: stages[0].ir.Module}
	var bindings []reflect.Binding
	for _, s := range stages {
		bindings = append(bindings, s.Bindings...)
		b.measured = append(b.measured, extent.Arrays(s.ir)...)
	}
	slices.SortStableFunc(bindings, func(x, y reflect.Binding) int {
		return cmp.Or(cmp.Compare(x.Group, y.Group), cmp.Compare(x.Binding, y.Binding), cmp.Compare(y.MinSize, x.MinSize))
	})
	for _, binding := range bindings {
		if n := len(b.groups); n == 0 || b.groups[n-1].index != binding.Group {
			b.groups = append(b.groups, group{index: binding.Group, layout: layoutOf(binding.Group), first: len(b.slots)})
		}
		g, layout := &b.groups[len(b.groups)-1], binding.Layout
		b.add(g.first, &slot{
			Binding:  binding,
			writable: layout.Type == gpu.BindingStorageBuffer || layout.Type == gpu.BindingStorageTexture && layout.Access != gpu.AccessReadOnly,
		})
		g.end = len(b.slots)
	}
	first := len(b.slots)
	for _, s := range stages {
		if v := s.Immediate; v != nil {
			b.add(first, &slot{Binding: reflect.Binding{Name: v.Name, Type: v.Type, MinSize: v.Type.Size}, immediate: true})
		}
	}
	for _, name := range b.measured {
		b.slots[b.byName[name]].measured = true
	}
	b.declared = sync.OnceValue(func() map[string]bool { return bindable(b.module) })
	return b
}

// add appends s, unless the last of the slots from first on is at the same binding.
func (b *binder) add(first int, s *slot) {
	if last := len(b.slots) - 1; last < first || b.slots[last].Binding.Binding != s.Binding.Binding {
		b.slots = append(b.slots, s)
	} else if b.slots[last].Name != s.Name {
		b.slots[last].alias = s.Name
	}
	b.byName[s.Name] = len(b.slots) - 1
}

func bindable(m *ir.Module) map[string]bool {
	names := make(map[string]bool)
	for i := range m.Globals {
		if g := &m.Globals[i]; (g.IsResource() || g.Space == ir.SpaceImmediate) && g.Name != extent.Variable {
			names[g.Name] = true
		}
	}
	return names
}

// bind checks the bindings and sorts them into a call, which the caller releases.
// It does not touch the device.
func (b *binder) bind(bindings Bindings, mode timing) (*call, error) {
	c := b.newCall(mode)
	if err := c.take(bindings); err != nil {
		c.release()
		return nil, cmp.Or(b.checkNames(bindings), err) // a misspelt name is behind most missing ones
	}
	return c, nil
}

// checkNames reports a name that the module does not declare.
func (b *binder) checkNames(bindings Bindings) error {
	var unknown []string
	for name := range bindings {
		if !b.declared()[name] {
			unknown = append(unknown, name)
		}
	}
	if unknown == nil {
		return nil
	}
	name := slices.Min(unknown)
	if slices.ContainsFunc(b.module.Overrides, func(o ir.Override) bool { return o.Name == name }) {
		return fmt.Errorf("'%s' is an override, not a variable to bind: set it in the Overrides that the pipeline is made with", name)
	}
	return fmt.Errorf("the shader has no variable named '%s' to bind: it has %s", name, memory.List(slices.Sorted(maps.Keys(b.declared()))))
}
