package runtime

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"weak"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/few"
	"github.com/glint/glint/runtime/internal/driver"
)

// BindGroupLayoutDescriptor describes a bind group layout.
type BindGroupLayoutDescriptor struct {
	Label   string
	Entries []gpu.BindGroupLayoutEntry // in any order
}

// A BindGroupLayout says what a bind group holds. Layouts with equal entries are
// interchangeable, whether they were made by hand or from a shader.
type BindGroupLayout struct {
	*groupLayout
	name      name
	variables map[uint32]string // the WGSL names of its bindings, if it came from a pipeline
}

// A groupLayout is shared by equal layouts, so they compare by pointer.
type groupLayout struct {
	*object
	entries []gpu.BindGroupLayoutEntry // sorted by binding
}

// CreateBindGroupLayout makes a bind group layout.
func (d *Device) CreateBindGroupLayout(desc BindGroupLayoutDescriptor) (*BindGroupLayout, error) {
	return build(d, name{"bind group layout", desc.Label}, func(n name) (*BindGroupLayout, error) {
		return d.newBindGroupLayout(n, desc.Entries, nil)
	})
}

func (d *Device) newBindGroupLayout(n name, entries []gpu.BindGroupLayoutEntry, variables map[uint32]string) (*BindGroupLayout, error) {
	l := &BindGroupLayout{name: n, variables: variables}
	entries = slices.Clone(entries)
	few.Sort(entries, func(a, b gpu.BindGroupLayoutEntry) int { return cmp.Compare(a.Binding, b.Binding) })
	for i := range entries {
		e := &entries[i]
		if i > 0 && e.Binding == entries[i-1].Binding {
			return nil, fmt.Errorf("%s has two entries", l.describe(e.Binding))
		}
		*e = withDefaultDimension(*e)
		if err := d.checkLayoutEntry(e); err != nil {
			return nil, fmt.Errorf("%s: %w", l.describe(e.Binding), err)
		}
	}
	if err := d.checkBindingCounts(entries); err != nil {
		return nil, err
	}
	var err error
	l.groupLayout, err = d.internGroupLayout(entries)
	return l, err
}

func withDefaultDimension(e gpu.BindGroupLayoutEntry) gpu.BindGroupLayoutEntry {
	if e.Type == gpu.BindingTexture || e.Type == gpu.BindingStorageTexture {
		e.ViewDimension = cmp.Or(e.ViewDimension, gpu.View2D)
	}
	return e
}

func (d *Device) internGroupLayout(entries []gpu.BindGroupLayoutEntry) (*groupLayout, error) {
	key, err := binary.Append(nil, binary.LittleEndian, entries)
	if err != nil {
		return nil, err
	}
	return intern(d.groupLayouts, string(key), func() (*groupLayout, *object, error) {
		// To drivers, an external texture is a plain one.
		raw := slices.Clone(entries)
		for i := range raw {
			if e := &raw[i]; e.Type == gpu.BindingExternalTexture {
				e.Type = gpu.BindingTexture
				e.ViewDimension = gpu.View2D
			}
		}
		o, err := d.create(name{kind: "bind group layout"}, 0, func() (driver.Object, error) { return d.raw.CreateBindGroupLayout(raw) })
		return &groupLayout{o, entries}, o, err
	})
}

// intern returns the live value for a key, and makes it if there is none.
func intern[K comparable, V any](table map[K]weak.Pointer[V], key K, create func() (*V, *object, error)) (*V, error) {
	if v := table[key].Value(); v != nil {
		return v, nil
	}
	v, o, err := create()
	if err != nil {
		return nil, err
	}
	entry := weak.Make(v)
	table[key] = entry
	o.alloc.onFree = func() {
		if table[key] == entry { // and not a later value for the same key
			delete(table, key)
		}
	}
	return v, nil
}

// Label returns the label that the layout was made with, or its pipeline's.
func (l *BindGroupLayout) Label() string { return l.name.label }

// Device returns the device that made the layout.
func (l *BindGroupLayout) Device() *Device { return l.ref().Device() }

// Destroyed reports whether the layout's device is closed.
func (l *BindGroupLayout) Destroyed() bool { return l.ref().Destroyed() }

// Entries returns the entries, sorted by binding.
func (l *BindGroupLayout) Entries() []gpu.BindGroupLayoutEntry {
	if l.ref() == nil {
		return nil
	}
	return slices.Clone(l.entries)
}

func (l *BindGroupLayout) ref() *object {
	if l == nil || l.groupLayout == nil {
		return nil
	}
	return l.object
}

// checkOwnLayout is checkOwn for an object that is shared by handles with their own names.
func (d *Device) checkOwnLayout(kind string, o *object, label func() string) error {
	if o != nil && o.dev != d {
		return fmt.Errorf("%s belongs to another device", name{kind, label()})
	}
	return d.checkOwn(kind, o)
}

// describe names a binding for an error.
func (l *BindGroupLayout) describe(binding uint32) string {
	if variable := l.variables[binding]; variable != "" {
		return fmt.Sprintf("'%s' (binding %d)", variable, binding)
	}
	return fmt.Sprintf("binding %d", binding)
}

// find returns the index of a binding's entry.
func (l *groupLayout) find(binding uint32) (int, bool) {
	return slices.BinarySearchFunc(l.entries, binding, func(e gpu.BindGroupLayoutEntry, binding uint32) int {
		return cmp.Compare(e.Binding, binding)
	})
}

// difference says how a bind group's layout differs from the one that is wanted.
func (l *BindGroupLayout) difference(have *groupLayout) string {
	for _, want := range l.entries {
		i, ok := have.find(want.Binding)
		if !ok {
			return "it lacks " + l.describe(want.Binding)
		}
		if have.entries[i] != want {
			return fmt.Sprintf("for %s it has %s, not %s", l.describe(want.Binding), entryString(have.entries[i]), entryString(want))
		}
	}
	return fmt.Sprintf("it has %d entries, not %d", len(have.entries), len(l.entries))
}

func entryString(e gpu.BindGroupLayoutEntry) string {
	return fmt.Sprintf("%s visible to %s", resourceString(e), e.Visibility)
}

// resourceString describes what an entry takes.
func resourceString(e gpu.BindGroupLayoutEntry) string {
	switch {
	case e.Type.IsBuffer() && e.HasDynamicOffset:
		return fmt.Sprintf("a dynamic %s buffer of at least %d bytes", e.Type, e.MinBindingSize)
	case e.Type.IsBuffer():
		return fmt.Sprintf("a %s buffer of at least %d bytes", e.Type, e.MinBindingSize)
	case e.Type.IsSampler():
		return fmt.Sprintf("a %s sampler", e.Type)
	case e.Type == gpu.BindingStorageTexture:
		return fmt.Sprintf("a %s %s storage texture of %s", e.Access, e.ViewDimension, e.Format)
	case e.Type == gpu.BindingExternalTexture:
		return "an external texture"
	case e.Multisampled:
		return fmt.Sprintf("a multisampled texture of %s", e.SampleType)
	}
	return fmt.Sprintf("a %s texture of %s", e.ViewDimension, e.SampleType)
}
