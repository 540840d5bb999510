package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"

	"github.com/glint/glint/cmd/glint/internal/data"
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
)

// values holds what a run reads and writes.
type values struct {
	variables []*variable
	inputs    []*variable // of the vertex entry point
	size      image.Point // of the pictures
	target    *image.NRGBA
}

// A variable is a binding, the immediate or a vertex input. It has memory, a picture or neither.
type variable struct {
	reflect.Binding
	memory  []byte
	picture image.Image

	savePath string // from --save
	encode   data.Encoder
}

func (v *variable) isMemory() bool {
	return v.Type.Kind != reflect.Texture && v.Type.Kind != reflect.Sampler
}

func (v *variable) isWritten() bool {
	return v.Layout.Type == gpu.BindingStorageBuffer || v.Layout.Type == gpu.BindingStorageTexture && v.Layout.Access != gpu.AccessReadOnly
}

// length returns the number of elements of the variable's array, if it has one.
func (v *variable) length() int {
	array, offset := data.Tail(v.Type)
	switch {
	case array != nil && v.memory != nil:
		return max(len(v.memory)-int(offset), 0) / int(array.Stride)
	case v.Type.Kind == reflect.Array:
		return int(v.Type.Count)
	default:
		return 0
	}
}

func indexOf(variables []*variable, name string) int {
	return slices.IndexFunc(variables, func(v *variable) bool { return v.Name == name })
}

func newValues(entries []reflect.EntryPoint) *values {
	vs := &values{}
	for _, e := range entries {
		for _, b := range e.Bindings {
			vs.addVariable(b)
		}
		if e.Immediate != nil {
			vs.addVariable(reflect.Binding{Name: e.Immediate.Name, Type: e.Immediate.Type})
		}
	}
	if first := entries[0]; first.Stage == gpu.StageVertex {
		for _, in := range first.Inputs {
			if in.Builtin == "" {
				vs.addInput(in)
			}
		}
	}
	return vs
}

// addVariable adds b, unless the other stage has done so.
func (vs *values) addVariable(b reflect.Binding) {
	if indexOf(vs.variables, b.Name) < 0 {
		b.Type = data.MemoryType(b.Type)
		vs.variables = append(vs.variables, &variable{Binding: b})
	}
}

// addInput adds a vertex input as an array, with an element for each vertex.
func (vs *values) addInput(in reflect.Variable) {
	// Inputs are parameters or members, so their names need not be unique.
	name := in.Name
	if indexOf(vs.variables, name) >= 0 || indexOf(vs.inputs, name) >= 0 {
		name += fmt.Sprintf("@%d", in.Location)
	}
	stride := ir.RoundUp(in.Type.Size, 4)
	list := &reflect.Type{Name: "a list of " + in.Type.Name, Kind: reflect.Array, Elem: in.Type, Size: stride, Stride: stride}
	vs.inputs = append(vs.inputs, &variable{Binding: reflect.Binding{Name: name, Binding: in.Location, Type: list}})
}

// readValues applies --bind, --len, --save and --size to the variables of the entry points.
func (f *runFlags) readValues(m *reflect.Module, entries []reflect.EntryPoint) (*values, error) {
	vs := newValues(entries)
	if err := vs.apply("bind", f.bind, m.Bindings, (*variable).load); err != nil {
		return nil, err
	}
	if err := vs.apply("len", f.lengths, m.Bindings, (*variable).resize); err != nil {
		return nil, err
	}
	if err := vs.apply("save", f.save, nil, vs.saveAs); err != nil {
		return nil, err
	}
	vs.size = image.Pt(512, 512)
	if f.size != nil {
		vs.size = image.Pt(f.size[0], f.size[1])
	} else if i := slices.IndexFunc(vs.variables, func(v *variable) bool { return v.picture != nil }); i >= 0 {
		vs.size = vs.variables[i].picture.Bounds().Size()
	}
	for _, v := range slices.Concat(vs.variables, vs.inputs) {
		if v.memory == nil && v.picture == nil && !v.isWritten() && v.Type.Kind != reflect.Sampler {
			return nil, usagef("'%s' (%s) has no value: give it one with --bind %[1]s=VALUE", v.Name, v.Type)
		}
	}
	return vs, nil
}

// apply hands each argument of a flag to its variable. As in package pipeline,
// it is no error to name one that is declared but not used.
func (vs *values) apply(flag string, args []string, declared []reflect.Binding, set func(*variable, string) error) error {
	texts, err := pairs(flag, args)
	if err != nil {
		return err
	}
	all := slices.Concat(vs.variables, vs.inputs)
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if i := indexOf(all, name); i >= 0 {
			err = set(all[i], texts[name])
		} else if !slices.ContainsFunc(declared, func(b reflect.Binding) bool { return b.Name == name }) {
			err = fmt.Errorf("the shader has no such variable; it uses %q", each(all, func(v *variable) string { return v.Name }))
		}
		if err != nil {
			return usagef("--%s %s: %w", flag, name, err)
		}
	}
	return nil
}

// load sets the variable from JSON or from a file.
func (v *variable) load(source string) (err error) {
	switch v.Type.Kind {
	case reflect.Sampler:
		err = errors.New("a sampler takes no value")
	case reflect.Texture:
		v.picture, err = data.ReadPicture(source)
	default:
		v.memory, err = data.Read(v.Type, v.Name, source)
	}
	return err
}

func (v *variable) resize(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	array, _ := data.Tail(v.Type)
	switch {
	case err != nil:
		return fmt.Errorf("want a number of elements, not %q", text)
	case array == nil:
		return fmt.Errorf("%s has no runtime-sized array", v.Type)
	case v.memory != nil:
		return errors.New("--bind gives it a length already")
	}
	v.memory, err = data.Allocate(v.Type, n)
	return err
}

// paints reports whether the shader writes a texture.
func (vs *values) paints() bool {
	return slices.ContainsFunc(vs.variables, func(v *variable) bool { return v.isWritten() && !v.isMemory() })
}

// longest returns the length of the longest storage array that has one so far.
func (vs *values) longest() (n int) {
	for _, v := range vs.variables {
		if v.Layout.Type != gpu.BindingUniformBuffer {
			n = max(n, v.length())
		}
	}
	return n
}

// complete gives defaults to the variables without a value, and returns them all.
func (vs *values) complete(dev *runtime.Device, threads uint64) (pipeline.Bindings, error) {
	deep := slices.ContainsFunc(vs.variables, (*variable).isDeep)
	bindings := pipeline.Bindings{}
	for _, v := range vs.variables {
		var err error
		switch {
		case v.Layout.Type == gpu.BindingComparisonSampler:
			bindings[v.Name] = gpu.SamplerState{Compare: gpu.CompareLess}
		case v.Layout.Type.IsSampler():
			bindings[v.Name] = gpu.SamplerState{MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear}
		case v.isMemory():
			err = v.completeMemory(threads)
			bindings[v.Name] = v.memory
		case v.Layout.Type == gpu.BindingTexture && v.isDeep():
			bindings[v.Name], err = v.deepTexture(dev)
		default:
			v.completePicture(vs.size, deep)
			bindings[v.Name] = v.picture
		}
		if err != nil {
			return nil, err
		}
	}
	return bindings, nil
}

func (v *variable) completeMemory(threads uint64) (err error) {
	if v.memory != nil {
		return nil
	}
	v.memory, err = data.Allocate(v.Type, max(threads, 1))
	if err != nil {
		return usagef("'%s' with an element for each thread: %w; set its length with --len", v.Name, err)
	}
	return nil
}

// completePicture gives a texture that the shader writes a picture that can take the result.
func (v *variable) completePicture(size image.Point, deep bool) {
	if !v.isWritten() {
		return
	}
	if v.picture != nil {
		v.picture = data.Copy(v.picture)
		return
	}
	format := v.Layout.Format.Info()
	v.picture = data.NewCanvas(size, deep && format.BlockSize > format.Channels)
}

func (v *variable) isDeep() bool { return v.picture != nil && data.IsDeep(v.picture) }

// deepTexture returns the texture for a picture of 16 bits, which package
// pipeline would cut to 8. It holds f32, since f16 has only 11 bits of precision.
func (v *variable) deepTexture(dev *runtime.Device) (*runtime.Texture, error) {
	if v.Layout.SampleType == gpu.SampleFloat && dev.Features()&gpu.FeatureFloat32Filterable == 0 {
		return nil, fmt.Errorf("'%s' is a picture of 16 bits, and to sample one the device needs %s: use --driver cpu, or a picture of 8 bits",
			v.Name, gpu.FeatureFloat32Filterable)
	}
	return pipeline.NewTexture(dev, v.picture, pipeline.TextureOptions{Label: v.Name, Format: gpu.FormatRGBA32Float})
}

// vertexBuffer interleaves the vertex inputs as package pipeline expects them by
// default: in the order of their locations, each padded to whole words.
func (vs *values) vertexBuffer() (memory []byte, count int, err error) {
	inputs := slices.SortedFunc(slices.Values(vs.inputs), func(a, b *variable) int { return cmp.Compare(a.Binding.Binding, b.Binding.Binding) })
	count = inputs[0].length()
	for _, v := range inputs {
		if v.length() != count {
			return nil, 0, usagef("the vertex inputs differ in length: '%s' has %d values, and '%s' %d", inputs[0].Name, count, v.Name, v.length())
		}
	}
	for i := range uint64(count) {
		for _, v := range inputs {
			memory = append(memory, v.memory[i*v.Type.Stride:][:v.Type.Stride]...)
		}
	}
	return memory, count, nil
}
