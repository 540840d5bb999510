package pipeline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/few"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/hidden"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
)

// Bindings gives a shader's variables their values, by WGSL name. A name that
// the module does not declare is an error, and so is leaving out one that the
// pipeline uses. One that is declared but not used is ignored.
//
// A variable that [shader.Load] has imported goes by its own name, or by its path,
// as in "package::light::params". Only the path tells two of one name apart.
//
// A buffer variable takes
//   - a slice, a pointer or a plain value, which is copied to the device in WGSL's
//     layout; if the variable is read_write, a slice or pointer is copied back,
//     and what the shader writes to a plain value is lost;
//   - a []byte, which is taken as the variable's memory; or
//   - a [*Buffer] or a [*runtime.Buffer], which is used where it is.
//
// An immediate variable takes the first two. A texture takes a [*runtime.Texture],
// a [*runtime.TextureView], a [*Target] or an [image.Image], which is converted as by
// [NewTexture]; where the shader writes, it must be a [draw.Image], and is copied
// back. A sampler takes a [*runtime.Sampler] or a [gpu.SamplerState], or a pointer to one.
//
// Two values may share memory only if the shader writes to neither.
//
// Go allocates when it puts a struct or a slice in an interface, but not a pointer.
// So in a loop, bind &object, not object.
type Bindings map[string]any

// A slot is a variable that a pipeline uses.
type slot struct {
	reflect.Binding
	// alias is the name of the other stage's variable at the same binding, if it differs.
	alias     string
	immediate bool
	writable  bool
	measured  bool // arrayLength may be taken of it

	// These locate its runtime-sized array. The stride is 0 if it has none.
	arrayOffset, arrayStride uint64

	mu    sync.Mutex
	plans map[planKey]*memory.Plan
}

// A binder turns Bindings into the bind groups of one pipeline.
type binder struct {
	dev    *runtime.Device
	limits gpu.Limits
	stages []*stage

	slots    []*slot // by group and binding, and then the immediates
	written  []int   // the slots that are writable
	byPlace  map[hidden.Place]int
	declared func() map[string]bool // the names that Bindings may have
	// namesRepeat says that one name serves two slots, as it may in stages from two modules.
	namesRepeat bool

	compile compiler
	plain   *form

	mu    sync.Mutex
	forms map[hidden.Needs]func() (*form, error)
	idle  []*call
	caches
}

// newBinder also compiles the plain form of the stages.
func newBinder(d *runtime.Device, compile compiler, stages ...*stage) (*binder, error) {
	b := &binder{
		dev: d, limits: d.Limits(), stages: stages, compile: compile,
		byPlace: make(map[hidden.Place]int), forms: make(map[hidden.Needs]func() (*form, error)),
	}
	b.addResources()
	b.addImmediates()
	b.namesRepeat = namesRepeat(b.slots)
	b.declared = sync.OnceValue(func() map[string]bool { return bindable(stages) })
	var err error
	b.plain, err = b.newForm(0)
	return b, err
}

// addResources makes a slot for each binding that a stage uses.
func (b *binder) addResources() {
	var bindings []reflect.Binding
	for _, s := range b.stages {
		bindings = append(bindings, s.Bindings...)
	}
	// Where two stages have variables at one binding, the larger comes first, and gives the slot its type.
	few.Sort(bindings, func(x, y reflect.Binding) int {
		return cmp.Or(cmp.Compare(x.Group, y.Group), cmp.Compare(x.Binding, y.Binding), cmp.Compare(y.MinSize, x.MinSize))
	})
	for _, binding := range bindings {
		at := hidden.Place{Group: binding.Group, Binding: binding.Binding}
		if i, taken := b.byPlace[at]; taken {
			b.slots[i].share(binding.Name)
			continue
		}
		s := &slot{Binding: binding, writable: writes(binding.Layout)}
		s.arrayOffset, s.arrayStride = runtimeArray(s.Type)
		if s.writable {
			b.written = append(b.written, len(b.slots))
		}
		b.byPlace[at] = len(b.slots)
		b.slots = append(b.slots, s)
	}
	for _, s := range b.stages {
		for _, at := range hidden.Measured(s.ir) {
			b.slots[b.byPlace[at]].measured = true
		}
	}
}

// addImmediates makes one slot for the immediates, whose memory all stages share.
// The larger variable gives the slot its type.
func (b *binder) addImmediates() {
	var shared *slot
	for _, s := range b.stages {
		v := s.Immediate
		if v == nil {
			continue
		}
		if shared != nil && v.Type.Size <= shared.MinSize {
			shared.share(v.Name)
			continue
		}
		smaller := shared
		shared = &slot{Binding: reflect.Binding{Name: v.Name, Type: v.Type, MinSize: v.Type.Size}, immediate: true}
		if smaller != nil {
			shared.share(smaller.Name)
		}
	}
	if shared != nil {
		b.slots = append(b.slots, shared)
	}
}

// share lets the slot serve another stage's variable too.
func (s *slot) share(name string) {
	if name != s.Name {
		s.alias = name
	}
}

func writes(e gpu.BindGroupLayoutEntry) bool {
	return e.Type == gpu.BindingStorageBuffer || e.Type == gpu.BindingStorageTexture && e.Access != gpu.AccessReadOnly
}

// runtimeArray locates the runtime-sized array of a type. The stride is 0 if there is none.
func runtimeArray(t *reflect.Type) (offset, stride uint64) {
	if n := len(t.Members); n > 0 {
		offset, t = t.Members[n-1].Offset, t.Members[n-1].Type
	}
	if t.Kind != reflect.Array || t.Count != 0 {
		return 0, 0
	}
	return offset, t.Stride
}

func namesRepeat(slots []*slot) bool {
	var names []string
	for _, s := range slots {
		names = append(names, s.Name)
		if s.alias != "" {
			names = append(names, s.alias)
		}
	}
	slices.Sort(names)
	return len(slices.Compact(names)) < len(names)
}

// bindable returns the variables of the stages' modules that take a value, used or not.
func bindable(stages []*stage) map[string]bool {
	names := make(map[string]bool)
	for _, s := range stages {
		for i := range s.ir.Globals {
			if g := &s.ir.Globals[i]; g.IsResource() || g.Space == ir.SpaceImmediate {
				names[g.Name] = true
			}
		}
	}
	return names
}

// bind checks the bindings and sorts them into a call, which the caller releases. The
// call's form meets the given needs, and those of the bindings. Nothing is uploaded yet.
func (b *binder) bind(bindings Bindings, mode timing, needs hidden.Needs) (*call, error) {
	c := b.newCall(mode)
	c.needs = needs
	if err := c.take(bindings); err != nil {
		c.release()
		resolved, ambiguous := b.resolvePaths(bindings)
		if resolved != nil {
			return b.bind(resolved, mode, needs)
		}
		return nil, cmp.Or(ambiguous, b.checkNames(bindings), err) // a misspelt name is behind most missing ones
	}
	var err error
	c.form, err = b.formFor(c.needs)
	if err != nil {
		c.release()
		return nil, err
	}
	return c, nil
}

// checkNames reports a name that no module of the pipeline declares.
func (b *binder) checkNames(bindings Bindings) error {
	declared := b.declared()
	var unknown []string
	for name := range bindings {
		if !declared[name] {
			unknown = append(unknown, name)
		}
	}
	if unknown == nil {
		return nil
	}
	name := slices.Min(unknown)
	for _, s := range b.stages {
		if slices.ContainsFunc(s.ir.Module.Overrides, func(o ir.Override) bool { return o.Name == name }) {
			return fmt.Errorf("'%s' is an override, not a variable to bind: set it in the Overrides that the pipeline is made with", name)
		}
	}
	return fmt.Errorf("the shader has no variable named '%s' to bind: it has %s", name, memory.List(slices.Sorted(maps.Keys(declared))))
}
