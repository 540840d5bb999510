package gen

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/reflect"
)

type module struct {
	Name     string // of the function that compiles it
	Title    string // its files, for comments
	Files    []File
	Programs []*program
}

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
}

// forms lists the names that either target declares for a program.
var forms = []string{
	"New%", "%Bindings", "%Overrides", "%Vertex", "%Stage", "%BindGroupLayouts", "%VertexLayout", "%WorkgroupSize",
	"%ComputeShader", "%VertexShader", "%FragmentShader", "%ComputeEntry", "%VertexEntry", "%FragmentEntry",
}

// IsCompute reports whether the program is a compute pipeline.
func (p *program) IsCompute() bool { return p.Entries[0].Stage == gpu.StageCompute }

// Title names the entry points, for comments.
func (p *program) Title() string {
	var names []string
	for _, e := range p.Entries {
		names = append(names, e.Name)
	}
	return list(names) + " in " + p.Module.Title
}

// A binding has a field for a Go value, for an object on the device, or for both.
type binding struct {
	reflect.Binding
	Immediate              bool
	Host, HostType         string
	Resource, ResourceType string
}

type override struct {
	reflect.Override
	Field, GoType string
	Key           string // in shader.Overrides
}

type attribute struct {
	Format           string // as "Float32x3"
	Offset, Location uint64
}

func (p *plan) addModule(source Module) {
	m := new(module)
	var titles []string
	taken := scope{}
	for _, f := range source.Files {
		// Without folders, the output does not depend on where the command ran.
		name := filepath.Base(f.Name)
		m.Files = append(m.Files, File{taken.claim(name), f.Text})
		titles = append(titles, printable(name))
	}
	last := m.Files[len(m.Files)-1].Name // shared declarations come first, by custom
	stem := strings.TrimSuffix(last, filepath.Ext(last))
	m.Name, m.Title = p.scope.claim(p.prefix+exported(stem)+"Module"), list(titles)
	groups := groupEntries(source.Reflection.EntryPoints)
	pairs := countPairs(groups)
	for _, entries := range groups {
		name := entries[len(entries)-1].Name
		// A file's only program takes the file's name, as does its only vertex and fragment pair.
		if len(groups) == 1 || name == "main" || len(entries) == 2 && pairs == 1 {
			name = stem
		}
		m.Programs = append(m.Programs, p.program(m, name, entries))
	}
	p.Modules = append(p.Modules, m)
}

func countPairs(groups [][]reflect.EntryPoint) (n int) {
	for _, g := range groups {
		n += len(g) - 1
	}
	return n
}

func (p *plan) program(m *module, name string, entries []reflect.EntryPoint) *program {
	// A structure often has the name of its file.
	if p.scope[p.prefix+exported(name)] > 0 {
		name += " pipeline"
	}
	r := &program{Name: p.claim(name, forms...), Module: m, Entries: entries}
	bindingFields, overrideFields, seen := scope{"Map": 1, "Entries": 1}, scope{}, map[string]bool{}
	first := func(name string) bool {
		was := seen[name]
		seen[name] = true
		return !was
	}
	for _, e := range entries {
		for _, b := range e.Bindings {
			if first(b.Name) {
				r.Bindings = append(r.Bindings, p.binding(b, bindingFields))
			}
		}
		if v := e.Immediate; v != nil && first(v.Name) {
			r.Bindings = append(r.Bindings, binding{
				Binding: reflect.Binding{Name: v.Name, Type: v.Type}, Immediate: true,
				Host: bindingFields.claim(exported(v.Name)), HostType: p.goType(v.Type),
			})
		}
		for _, o := range e.Overrides {
			if first(o.Name) {
				r.Overrides = append(r.Overrides, newOverride(o, overrideFields))
			}
		}
	}
	if entries[0].Stage == gpu.StageVertex {
		r.addVertex(entries[0])
	}
	return r
}

func newOverride(o reflect.Override, fields scope) override {
	key := o.Name
	if o.HasID {
		key = strconv.Itoa(int(o.ID))
	}
	return override{o, fields.claim(exported(o.Name)), numberType(o.Type), key}
}

func (p *plan) binding(b reflect.Binding, fields scope) binding {
	r, suffix := binding{Binding: b}, "Buffer"
	switch l := b.Layout; {
	case l.Type.IsBuffer():
		r.HostType, r.ResourceType = p.bufferTypes(b)
	case l.Type.IsSampler():
		r.HostType, r.ResourceType, suffix = "gpu.SamplerState", "*runtime.Sampler", "Sampler"
	default:
		r.ResourceType, suffix = "*runtime.TextureView", "View"
		floats := l.SampleType <= gpu.SampleUnfilterableFloat && !strings.HasSuffix(l.Format.String(), "int")
		if cmp.Or(l.ViewDimension, gpu.View2D) == gpu.View2D && !l.Multisampled && floats {
			r.HostType = "image.Image"
		}
	}
	r.Host = fields.claim(exported(b.Name), "%"+suffix)
	r.Resource = r.Host + suffix
	return r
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
		host = "*" + host
	}
	return host, resource
}

var vertexFormats = map[reflect.Kind]string{reflect.I32: "Sint32", reflect.U32: "Uint32", reflect.F32: "Float32", reflect.F16: "Float16"}

// addVertex plans a struct of the inputs of a vertex entry point, in the layout
// that package pipeline gives them by default.
func (p *program) addVertex(e reflect.EntryPoint) {
	s, names := &structure{Name: p.Name + "Vertex", Doc: "holds the inputs of " + e.Name + ", packed."}, scope{}
	for _, in := range slices.SortedFunc(slices.Values(e.Inputs), func(a, b reflect.Variable) int { return cmp.Compare(a.Location, b.Location) }) {
		if in.Builtin != "" {
			continue
		}
		kind, count, width := in.Type.Scalar(), uint64(in.Type.Count), uint64(4)
		if kind == reflect.F16 {
			count, width = count+count%2, 2 // attributes are whole words
		}
		goType, format := scalarTypes[kind], vertexFormats[kind]
		if count > 1 {
			goType, format = fmt.Sprintf("[%d]%s", count, goType), fmt.Sprintf("%sx%d", format, count)
		}
		s.Fields = append(s.Fields, field{names.claim(exported(in.Name)), in.Name, goType, s.Size})
		p.Attributes = append(p.Attributes, attribute{format, s.Size, uint64(in.Location)})
		s.Size += count * width
		p.Vertex = s
	}
}
