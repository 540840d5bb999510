package gen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
)

// A program is a compute entry point, a vertex and a fragment entry point that
// fit each other, or one of those that has no partner.
type program struct {
	Name      string
	Module    *module
	Entries   []reflect.EntryPoint
	Bindings  []binding
	Overrides []override
	Vertex    *structure // the inputs of the vertex entry point, if it has any
	// Attributes describes the fields of Vertex.
	Attributes []attribute

	// Each of these names an earlier program whose type of that sort is the same, or is "".
	BindingsOf, OverridesOf, VertexOf string
}

// forms lists the names that either target declares for a program.
var forms = []string{
	"New%", "%Bindings", "%Overrides", "%Vertex", "%Stage", "%BindGroupLayouts", "%VertexLayout", "%WorkgroupSize",
	"%ComputeShader", "%VertexShader", "%FragmentShader", "%ComputeEntry", "%VertexEntry", "%FragmentEntry",
}

// IsCompute reports whether the program is a compute pipeline.
func (p *program) IsCompute() bool { return p.Entries[0].Stage == gpu.StageCompute }

// Entry returns the program's entry point for a stage, such as "vertex", or nil.
func (p *program) Entry(stage string) *reflect.EntryPoint {
	for i := range p.Entries {
		if p.Entries[i].Stage.String() == stage {
			return &p.Entries[i]
		}
	}
	return nil
}

// HasColors reports whether the program has a fragment entry point that writes a color.
func (p *program) HasColors() bool {
	fragment := p.Entry("fragment")
	return fragment != nil && slices.ContainsFunc(fragment.Outputs, func(v reflect.Variable) bool { return v.Builtin == "" })
}

// Title names the entry points, for comments.
func (p *program) Title() string { return entryNames(p.Entries) + " in " + p.Module.Title }

func entryNames(entries []reflect.EntryPoint) string {
	var names []string
	for _, e := range entries {
		names = append(names, e.Name)
	}
	return list(names)
}

// A binding has a field for a Go value, for an object on the device, or for both.
type binding struct {
	reflect.Binding
	Immediate              bool
	Host, HostType         string
	Resource, ResourceType string
	Target, Texture        string // further fields for a texture; the first may be ""
	When                   string // the Go condition under which it is used, or "" for always
}

type override struct {
	reflect.Override
	Field, GoType string
	Key           string // in shader.Overrides
	When          string // as in a binding
}

type attribute struct {
	Format           string // as "Float32x3"
	Offset, Location uint64
}

// addPrograms plans a program for each group. Their names end in suffix.
func (p *plan) addPrograms(m *module, groups []*group, stem, suffix string) {
	pairs := 0
	for _, g := range groups {
		pairs += len(g.entries) - 1
	}
	for _, g := range groups {
		name := g.entries[len(g.entries)-1].Name
		// A file's only program takes the file's name, as does its only vertex and fragment pair.
		if len(groups) == 1 || name == "main" || len(g.entries) == 2 && pairs == 1 {
			name = stem
		}
		// A structure often has the name of its file.
		if p.scope.has(p.prefix + exported(name) + suffix) {
			name += " pipeline"
		}
		m.Programs = append(m.Programs, p.program(m, p.scope.claim(p.prefix+exported(name)+suffix, forms...), g))
	}
}

func (p *plan) program(m *module, name string, g *group) *program {
	r := &program{Name: name, Module: m, Entries: g.entries}
	var conditions []condition
	if m.Conditions != nil {
		conditions = m.Conditions.Fields
	}
	bindingFields := scope{"Map": 1, "Entries": 1} // the names of methods
	overrideFields := scope{}
	planned := map[string]bool{} // both stages may use one name
	for _, e := range g.entries {
		variables := e.Bindings
		if e.Immediate != nil {
			variables = append(slices.Clip(variables), immediateAsBinding(e.Immediate))
		}
		for _, v := range variables {
			if !planned[v.Name] {
				planned[v.Name] = true
				b := p.binding(v, bindingFields)
				b.When = g.when(v.Name, conditions)
				r.Bindings = append(r.Bindings, b)
			}
		}
		for _, v := range e.Overrides {
			if !planned[v.Name] {
				planned[v.Name] = true
				o := newOverride(v, overrideFields)
				o.When = g.when(v.Name, conditions)
				r.Overrides = append(r.Overrides, o)
			}
		}
	}
	// These are claimed last, so that they take no variable's own name.
	for i := range r.Bindings {
		r.Bindings[i].addTextureFields(bindingFields)
	}
	if first := g.entries[0]; first.Stage == gpu.StageVertex {
		if vertex, attributes := vertexOf(first); attributes != nil {
			vertex.Name = name + "Vertex"
			r.Vertex, r.Attributes = &vertex, attributes
		}
	}
	return r
}

// shareTypes makes a program use the types of its namesake in an earlier family,
// where they are the same. The map holds the programs so far, by each of their types.
func shareTypes(programs []*program, earlier map[string]string) {
	for _, p := range programs {
		firstWith := func(description string) string {
			key := entryNames(p.Entries) + description
			first := earlier[key]
			if first == "" {
				earlier[key] = p.Name
			}
			return first
		}
		bindings, overrides := " bindings", " overrides"
		for _, b := range p.Bindings {
			bindings += fmt.Sprintf(" %q", []string{b.Name, b.Host, b.HostType, b.ResourceType, b.When})
		}
		for _, o := range p.Overrides {
			overrides += fmt.Sprintf(" %q %v", []string{o.Key, o.Field, o.GoType, o.When}, o.Required)
		}
		p.BindingsOf = firstWith(bindings)
		p.OverridesOf = firstWith(overrides)
		if p.Vertex != nil {
			p.VertexOf = firstWith(fmt.Sprint(" vertex", p.Vertex.Fields))
		}
	}
}

func newOverride(o reflect.Override, fields scope) override {
	key := o.Name
	if o.HasID {
		key = strconv.Itoa(int(o.ID))
	}
	return override{Override: o, Field: fields.claim(exported(qualified(o.Name))), GoType: numberType(o.Type), Key: key}
}

// immediateAsBinding returns a binding without a layout, by which it is known.
func immediateAsBinding(v *reflect.Immediate) reflect.Binding {
	return reflect.Binding{Name: v.Name, Type: v.Type}
}

func (p *plan) binding(b reflect.Binding, fields scope) binding {
	r := binding{Binding: b}
	name := exported(qualified(b.Name))
	var suffix string
	switch layout := b.Layout; {
	case layout == gpu.BindGroupLayoutEntry{}:
		return binding{Binding: b, Immediate: true, Host: fields.claim(name), HostType: p.goType(b.Type)}
	case layout.Type.IsBuffer():
		suffix = "Buffer"
		r.HostType, r.ResourceType = p.bufferTypes(b)
	case layout.Type.IsSampler():
		suffix = "Sampler"
		r.HostType, r.ResourceType = "gpu.SamplerState", "*runtime.Sampler"
	default:
		suffix = "View"
		r.ResourceType = "*runtime.TextureView"
		if takesImage(layout) {
			r.HostType = "image.Image"
		}
	}
	r.Host = fields.claim(name, "%"+suffix)
	r.Resource = r.Host + suffix
	return r
}

func (b *binding) addTextureFields(fields scope) {
	if b.Type.Kind != reflect.Texture {
		return
	}
	b.Texture = fields.claim(b.Host + "Texture")
	if b.Layout.ViewDimension == gpu.View2D {
		b.Target = fields.claim(b.Host + "Target")
	}
}

// A choice is a field that can give a variable its value.
type choice struct {
	Field, Type string
	IsHost      bool
}

// Choices returns the fields of a binding. The last one that is not nil is used.
func (b binding) Choices() []choice {
	all := []choice{
		{b.Host, b.HostType, true},
		{b.Resource, b.ResourceType, false},
		{b.Texture, "*runtime.Texture", false},
		{b.Target, "*pipeline.Target", false},
	}
	return slices.DeleteFunc(all, func(c choice) bool { return c.Field == "" || c.Type == "" })
}

// IsCopied reports whether the field holds the variable's memory itself. Putting
// that in an interface allocates, and putting a pointer to it does not.
func (c choice) IsCopied() bool {
	return c.IsHost && !strings.HasPrefix(c.Type, "*") && !strings.HasPrefix(c.Type, "[]") && c.Type != "image.Image" && !c.IsSamplerState()
}

// IsSamplerState reports whether the field describes a sampler.
func (c choice) IsSamplerState() bool { return c.Type == "gpu.SamplerState" }

// takesImage reports whether a texture is a plain 2D one of floats.
func takesImage(layout gpu.BindGroupLayoutEntry) bool {
	floats := layout.SampleType <= gpu.SampleUnfilterableFloat && !strings.HasSuffix(layout.Format.String(), "int")
	return floats && !layout.Multisampled && cmp.Or(layout.ViewDimension, gpu.View2D) == gpu.View2D
}

// bufferTypes returns the Go types of a buffer's contents and of such a buffer on the device.
func (p *plan) bufferTypes(b reflect.Binding) (host, resource string) {
	t := b.Type
	if len(t.Members) == 1 && isRuntimeArray(t.Members[0].Type) {
		t = t.Members[0].Type // package pipeline takes a bare slice for it
	}
	host = p.goType(t)
	switch {
	case t.Kind == reflect.Buffer, t.Kind == reflect.Struct && isRuntimeArray(t.Members[len(t.Members)-1].Type):
		resource = "*runtime.Buffer"
	case t.Kind == reflect.Array:
		resource = "*pipeline.Buffer[" + p.elementType(t) + "]"
	default:
		resource = "*pipeline.Buffer[" + host + "]"
	}
	if b.Layout.Type != gpu.BindingUniformBuffer && !strings.HasPrefix(host, "[]") {
		host = "*" + host // the result may be copied back
	}
	return host, resource
}

var vertexFormats = map[reflect.Kind]string{reflect.I32: "Sint32", reflect.U32: "Uint32", reflect.F32: "Float32", reflect.F16: "Float16"}

// vertexOf returns a struct, as yet unnamed, of the inputs of a vertex entry
// point, in the layout that package pipeline gives them by default.
func vertexOf(e reflect.EntryPoint) (s structure, attributes []attribute) {
	s.Doc = "holds the inputs of " + e.Name + ", packed."
	names := scope{}
	for _, in := range slices.SortedFunc(slices.Values(e.Inputs), func(a, b reflect.Variable) int { return cmp.Compare(a.Location, b.Location) }) {
		if in.Builtin != "" {
			continue
		}
		kind := in.Type.Scalar()
		count := uint64(in.Type.Count)
		width := in.Type.Size / count
		if kind == reflect.F16 {
			count += count % 2 // attributes are whole words
		}
		goType, format := scalarTypes[kind], vertexFormats[kind]
		if count > 1 {
			goType = fmt.Sprintf("[%d]%s", count, goType)
			format = fmt.Sprintf("%sx%d", format, count)
		}
		s.Fields = append(s.Fields, field{names.claim(exported(in.Name)), in.Name, goType, s.Size})
		attributes = append(attributes, attribute{format, s.Size, uint64(in.Location)})
		s.Size += count * width
	}
	return s, attributes
}
