package pipeline

import (
	"cmp"
	"fmt"
	goreflect "reflect"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline/internal/memory"
	"github.com/glint/glint/reflect"
)

// A VertexLayout says what one vertex buffer holds. It comes from [PerVertex] or
// [PerInstance].
type VertexLayout struct {
	element goreflect.Type // nil for the layout that is made from the shader alone
	step    gpu.VertexStepMode
}

// PerVertex describes a buffer with a struct V for each vertex.
//
// Its fields are matched by name to the inputs of the vertex shader, as they are
// to the members of a structure; a field that matches no input is left unread. A
// field is a number, or an array or struct of up to four. An 8- or 16-bit integer
// that feeds a float is normalized, so a [color.RGBA] arrives as 0 to 1.
func PerVertex[V any]() VertexLayout { return VertexLayout{goreflect.TypeFor[V](), gpu.StepVertex} }

// PerInstance is like [PerVertex] for a buffer with a struct for each instance.
func PerInstance[V any]() VertexLayout { return VertexLayout{goreflect.TypeFor[V](), gpu.StepInstance} }

// vertexBuffers gives each input of a vertex shader its place in one of the layouts.
func vertexBuffers(layouts []VertexLayout, inputs []reflect.Variable) ([]gpu.VertexBufferLayout, error) {
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.Name
	}
	index := memory.NewNames(names)
	fed := make([]string, len(inputs)) // the field that feeds each input

	buffers := make([]gpu.VertexBufferLayout, len(layouts))
	for slot, layout := range layouts {
		t := layout.element
		if t == nil || t.Kind() != goreflect.Struct {
			return nil, fmt.Errorf("vertex buffer %d holds %v, but needs a struct with fields named for the inputs %s", slot, t, memory.List(names))
		}
		fields, err := memory.Fields(t)
		if err := cmp.Or(err, memory.Plain(t)); err != nil {
			return nil, err
		}
		buffers[slot] = gpu.VertexBufferLayout{ArrayStride: uint64(t.Size()), StepMode: layout.step}
		for _, f := range fields {
			i, err := index.Find(t, f)
			if err != nil {
				return nil, err
			}
			if i < 0 { // the shader leaves this field unread
				continue
			}
			name := memory.FieldName(t, f)
			in := inputs[i]
			if fed[i] != "" {
				return nil, fmt.Errorf("fields %s and %s both match the vertex input '%s'", fed[i], name, in.Name)
			}
			format := formatOfField(f.Type, in.Type.Scalar())
			if format == gpu.VertexUndefined {
				return nil, fmt.Errorf("no vertex format takes field %s, a %s, to the input '%s', a '%s'", name, f.Type, in.Name, in.Type)
			}
			fed[i] = name
			buffers[slot].Attributes = append(buffers[slot].Attributes, gpu.VertexAttribute{Format: format, Offset: uint64(f.Offset), ShaderLocation: in.Location})
		}
	}
	if i := slices.Index(fed, ""); i >= 0 {
		return nil, fmt.Errorf("no field of the vertex buffers matches the input '%s' (%s)", inputs[i].Name, inputs[i].Type)
	}
	return buffers, nil
}

// packedBuffer lays the inputs out in one buffer, in their own types and by location.
func packedBuffer(inputs []reflect.Variable) gpu.VertexBufferLayout {
	var buffer gpu.VertexBufferLayout
	for _, in := range slices.SortedFunc(slices.Values(inputs), func(a, b reflect.Variable) int { return cmp.Compare(a.Location, b.Location) }) {
		width := uint32(in.Type.Size) / in.Type.Count
		components := in.Type.Count
		if width == 2 && components == 3 {
			components = 4 // there is no float16x3
		}
		format := vertexFormat(componentKinds[in.Type.Scalar()], width, components)
		buffer.Attributes = append(buffer.Attributes, gpu.VertexAttribute{Format: format, Offset: buffer.ArrayStride, ShaderLocation: in.Location})
		buffer.ArrayStride += wholeWords(uint64(format.Info().Size))
	}
	return buffer
}

// elements returns how many vertices or instances the buffer in a slot holds.
func (r *Render) elements(slot int, b *region) (int, error) {
	if b.raw == nil {
		return 0, fmt.Errorf("vertex buffer %d is nil", slot)
	}
	if b.err != nil {
		return 0, fmt.Errorf("vertex buffer %d: %w", slot, b.err)
	}
	got, want, stride := b.element, r.layouts[slot].element, r.desc.Buffers[slot].ArrayStride
	switch {
	case got == want:
		return b.length, nil
	case want != nil:
		return 0, b.blame(fmt.Errorf("vertex buffer %d holds %s, but the pipeline was made for %s", slot, got, want))
	case b.size()%stride != 0 || got.Kind() == goreflect.Struct && b.stride != stride:
		return 0, b.blame(fmt.Errorf("vertex buffer %d holds %d of %s, which are no whole vertices of %d bytes: describe it with PerVertex", slot, b.length, got, stride))
	case got.Kind() == goreflect.Struct:
		return b.length, r.checkPacked(got)
	default:
		return int(b.size() / stride), nil
	}
}

// checkPacked reports a struct whose fields are named for the vertex inputs, but
// lie otherwise than the layout that was made from the shader alone reads them.
func (r *Render) checkPacked(t goreflect.Type) error {
	if _, checked := r.packed.Load(t); checked {
		return nil
	}
	// An error here means that the fields have other names, and so say nothing.
	if byName, err := vertexBuffers([]VertexLayout{{element: t}}, r.inputs); err == nil {
		for _, a := range byName[0].Attributes {
			if !slices.Contains(r.desc.Buffers[0].Attributes, a) {
				return fmt.Errorf("the fields of %s are not the vertex inputs in their own types and in the order of their locations: set RenderOptions.Buffers to PerVertex[%[1]s]()", t)
			}
		}
	}
	r.packed.Store(t, true)
	return nil
}

var componentKinds = map[reflect.Kind]gpu.ComponentKind{
	reflect.F32: gpu.KindFloat, reflect.F16: gpu.KindFloat, reflect.I32: gpu.KindSint, reflect.U32: gpu.KindUint,
}

// formatOfField returns the format that takes a field to an input of some scalar, if there is one.
func formatOfField(t goreflect.Type, input reflect.Kind) gpu.VertexFormat {
	component, count := components(t)
	if component == nil {
		return gpu.VertexUndefined
	}
	switch n := numberOf(component); componentKinds[input] {
	case n.kind:
		return vertexFormat(n.kind, n.size, count)
	case gpu.KindFloat:
		return vertexFormat(n.normalized(), n.size, count)
	default:
		return gpu.VertexUndefined
	}
}

// components sees t as so many values of one type, side by side from its start.
// It returns nil if t is not that.
func components(t goreflect.Type) (goreflect.Type, uint32) {
	switch t.Kind() {
	case goreflect.Array:
		return t.Elem(), uint32(min(t.Len(), 5)) // five is as much too many as any more
	case goreflect.Struct:
		fields, _ := memory.Fields(t)
		if len(fields) == 0 {
			return nil, 0
		}
		for i, f := range fields {
			if f.Type != fields[0].Type || f.Offset != uintptr(i)*f.Type.Size() {
				return nil, 0
			}
		}
		if len(fields) == 1 {
			return components(fields[0].Type)
		}
		return fields[0].Type, uint32(len(fields))
	default:
		return t, 1
	}
}

// vertexFormat finds the first format, and so the plain one, with these components.
func vertexFormat(kind gpu.ComponentKind, width, components uint32) gpu.VertexFormat {
	want := gpu.VertexFormatInfo{Kind: kind, Components: components, Size: width * components}
	for f := gpu.VertexUndefined + 1; f.Info().Size != 0; f++ {
		if f.Info() == want {
			return f
		}
	}
	return gpu.VertexUndefined
}
