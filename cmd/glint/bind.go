package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif"  // for --bind
	_ "image/jpeg" // likewise
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/reflect"
)

// maxPicture bounds the width and height of a picture.
const maxPicture = 16384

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
}

func (v *variable) isMemory() bool {
	return v.Type.Kind != reflect.Texture && v.Type.Kind != reflect.Sampler
}

func (v *variable) isWritten() bool {
	return v.Layout.Type == gpu.BindingStorageBuffer || v.Layout.Type == gpu.BindingStorageTexture && v.Layout.Access != gpu.AccessReadOnly
}

// length returns the number of elements of the variable's array, if it has one.
func (v *variable) length() int {
	array, offset := tail(v.Type)
	switch {
	case array != nil && v.memory != nil:
		return max(len(v.memory)-int(offset), 0) / int(array.Stride)
	case v.Type.Kind == reflect.Array:
		return int(v.Type.Count)
	default:
		return 0
	}
}

func newValues(entries []reflect.EntryPoint) *values {
	vs := &values{}
	add := func(b reflect.Binding) {
		if b.Type = memoryType(b.Type); !slices.ContainsFunc(vs.variables, func(v *variable) bool { return v.Name == b.Name }) {
			vs.variables = append(vs.variables, &variable{Binding: b})
		}
	}
	for _, e := range entries {
		for _, b := range e.Bindings {
			add(b)
		}
		if e.Immediate != nil {
			add(reflect.Binding{Name: e.Immediate.Name, Type: e.Immediate.Type})
		}
		for _, in := range e.Inputs {
			if e.Stage == gpu.StageVertex && in.Builtin == "" {
				stride := ir.RoundUp(in.Type.Size, 4)
				list := &reflect.Type{Name: "a list of " + in.Type.Name, Kind: reflect.Array, Elem: in.Type, Size: stride, Stride: stride}
				vs.inputs = append(vs.inputs, &variable{Binding: reflect.Binding{Name: in.Name, Binding: in.Location, Type: list}})
			}
		}
	}
	// Inputs are parameters or members, so their names need not be unique.
	for i, in := range vs.inputs {
		if slices.ContainsFunc(slices.Concat(vs.variables, vs.inputs[:i]), func(v *variable) bool { return v.Name == in.Name }) {
			in.Name += fmt.Sprintf("@%d", in.Binding.Binding)
		}
	}
	return vs
}

// readValues applies --bind, --len and --size to the variables of the entry points.
func (f *runFlags) readValues(m *reflect.Module, entries []reflect.EntryPoint) (*values, error) {
	vs := newValues(entries)
	if err := vs.apply(m, "bind", f.bind, (*variable).load); err != nil {
		return nil, err
	}
	if err := vs.apply(m, "len", f.lengths, (*variable).resize); err != nil {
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
// a name that is declared but not used is ignored.
func (vs *values) apply(m *reflect.Module, flag string, args []string, set func(*variable, string) error) error {
	texts, err := pairs(flag, args)
	if err != nil {
		return err
	}
	all := slices.Concat(vs.variables, vs.inputs)
	names := each(all, func(v *variable) string { return v.Name })
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if i := slices.Index(names, name); i >= 0 {
			err = set(all[i], texts[name])
		} else if !slices.ContainsFunc(m.Bindings, func(b reflect.Binding) bool { return b.Name == name }) {
			err = fmt.Errorf("the shader has no such variable; it uses %q", names)
		}
		if err != nil {
			return usagef("--%s %s: %w", flag, name, err)
		}
	}
	return nil
}

// load sets the variable from JSON or from a file.
func (v *variable) load(text string) (err error) {
	if v.Type.Kind == reflect.Sampler {
		return errors.New("a sampler takes no value")
	}
	if _, missing := os.Stat(text); v.isMemory() && (json.Valid([]byte(text)) || missing != nil && strings.ContainsAny(text[:1], "[{")) {
		v.memory, err = fromJSON(v.Type, v.Name, []byte(text))
		return err
	}
	data, err := readAtMost(text, maxBuffer)
	switch {
	case errors.Is(err, fs.ErrNotExist) && v.isMemory():
		err = fmt.Errorf("%s is neither a file nor JSON, in which a list reads [1,2,3]", text)
	case err != nil:
	case !v.isMemory():
		v.picture, err = decodeImage(data)
	case strings.EqualFold(filepath.Ext(text), ".bin"):
		v.memory, err = data, checkRaw(v.Type, text, uint64(len(data)))
	case strings.EqualFold(filepath.Ext(text), ".json"), json.Valid(withoutBOM(data)):
		v.memory, err = fromJSON(v.Type, v.Name, data)
	default:
		err = fmt.Errorf("%s is not JSON; the name of a file of raw memory ends in .bin", text)
	}
	return err
}

// checkRaw reports a file that is not exactly one t, since it was then made for another type.
func checkRaw(t *reflect.Type, path string, size uint64) error {
	switch array, offset := tail(t); {
	case size < t.Size, size > t.Size && array == nil:
		return fmt.Errorf("%s holds %d bytes of raw memory, but %s needs %d", path, size, t, t.Size)
	case size > t.Size && (size-offset)%array.Stride != 0:
		return fmt.Errorf("%s holds %d bytes of raw memory, which end inside an element: %s has one every %d bytes", path, size, array, array.Stride)
	}
	return nil
}

func decodeImage(data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("want a PNG, JPEG or GIF file: %w", err)
	}
	if max(config.Width, config.Height) > maxPicture {
		return nil, fmt.Errorf("the picture is %dx%d, and a side can be at most %d", config.Width, config.Height, maxPicture)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	return picture, err
}

func (v *variable) resize(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	switch array, _ := tail(v.Type); {
	case err != nil:
		return fmt.Errorf("want a number of elements, not %q", text)
	case array == nil:
		return fmt.Errorf("%s has no runtime-sized array", v.Type)
	case v.memory != nil:
		return errors.New("--bind gives it a length already")
	}
	v.memory, err = allocate(v.Type, n)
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
func (vs *values) complete(elements uint64) (pipeline.Bindings, error) {
	bindings := pipeline.Bindings{}
	for _, v := range vs.variables {
		switch {
		case v.Layout.Type == gpu.BindingComparisonSampler:
			bindings[v.Name] = gpu.SamplerState{Compare: gpu.CompareLess}
		case v.Layout.Type.IsSampler():
			bindings[v.Name] = gpu.SamplerState{MagFilter: gpu.FilterLinear, MinFilter: gpu.FilterLinear}
		case !v.isMemory():
			if v.isWritten() {
				v.picture = canvas(v.picture, vs.size)
			}
			bindings[v.Name] = v.picture
		default:
			if v.memory == nil {
				var err error
				if v.memory, err = allocate(v.Type, max(elements, 1)); err != nil {
					return nil, usagef("'%s' with an element for each thread: %w; set its length with --len", v.Name, err)
				}
			}
			bindings[v.Name] = v.memory
		}
	}
	return bindings, nil
}

// canvas returns a picture that can be written back: a copy of start, or an empty one.
func canvas(start image.Image, size image.Point) *image.NRGBA {
	if start == nil {
		return image.NewNRGBA(image.Rectangle{Max: size})
	}
	picture := image.NewNRGBA(start.Bounds())
	draw.Draw(picture, picture.Rect, start, picture.Rect.Min, draw.Src)
	return picture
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

// print saves the pictures, and writes a JSON object of what the shader may have written.
func (vs *values) print(c console, output string) error {
	var members []string
	first := vs.target == nil
	if !first {
		if err := c.savePNG(output, vs.target); err != nil {
			return err
		}
	}
	for _, v := range vs.variables {
		switch {
		case !v.isWritten():
		case v.isMemory():
			members = append(members, string(appendJSON([]byte(`  "`+v.Name+`": `), v.Type, v.memory)))
		default:
			// The first picture takes the output's name, and the others add their own.
			path := output
			if ext := filepath.Ext(output); !first {
				path = strings.TrimSuffix(output, ext) + "-" + v.Name + ext
			}
			if err := c.savePNG(path, v.picture); err != nil {
				return err
			}
			first = false
		}
	}
	text := "{}"
	if members != nil {
		text = "{\n" + strings.Join(members, ",\n") + "\n}"
	}
	_, err := fmt.Fprintln(c.out, text)
	return err
}

func (c console) savePNG(path string, picture image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		return err
	}
	if err := c.write(path, data.Bytes()); err != nil {
		return err
	}
	fmt.Fprintln(c.err, "wrote", path)
	return nil
}
