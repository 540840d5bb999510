package conformance

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/shader"
)

func TestReflection(t *testing.T) {
	shaders := corpus.Real(t)
	shaders = choose(shaders, len(shaders), func(s corpus.Shader) string { return s.Name })
	errs := each(len(shaders), func(i int) error {
		want := shaders[i]
		module, err := shader.Compile(want.Name, want.WGSL)
		if err != nil {
			return err
		}
		got := describe(reflect.Of(module), want)
		bySlot := cmpopts.SortSlices(func(a, b corpus.Binding) int {
			return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Binding, b.Binding), cmp.Compare(a.Name, b.Name))
		})
		if diff := gocmp.Diff(want, got, bySlot, cmpopts.EquateEmpty()); diff != "" {
			return fmt.Errorf("(-want +got):\n%s", diff)
		}
		return nil
	})
	var equal score
	judge := newJudge(t, "reflection")
	for i, s := range shaders {
		judge.record(s.Name, s.WGSL, errs[i])
		equal.add(errs[i] == nil)
	}
	t.Log(equal)
}

// describe puts a module in the corpus's terms, with only what want asserts.
func describe(m *reflect.Module, want corpus.Shader) corpus.Shader {
	got := corpus.Shader{File: want.File, Structs: map[string]corpus.Struct{}}
	for i, e := range m.EntryPoints {
		entry := corpus.Entry{Name: e.Name, Stage: e.Stage.String()}
		if i < len(want.Entries) && want.Entries[i].Workgroup != nil {
			entry.Workgroup = &e.Workgroup
		}
		if i < len(want.Entries) && want.Entries[i].Bindings != nil {
			for _, b := range e.Bindings {
				entry.Bindings = append(entry.Bindings, [2]uint32{b.Group, b.Binding})
			}
		}
		got.Entries = append(got.Entries, entry)
	}
	for _, b := range m.Bindings {
		got.Bindings = append(got.Bindings, corpus.Binding{Name: b.Name, Group: b.Group, Binding: b.Binding, Kind: kindOf(b), Size: b.MinSize})
		addStructs(got.Structs, b.Type)
	}
	for _, o := range m.Overrides {
		got.Overrides = append(got.Overrides, o.Name)
	}
	return got
}

func addStructs(structs map[string]corpus.Struct, t *reflect.Type) {
	for t.Kind == reflect.Array {
		t = t.Elem
	}
	if t.Kind != reflect.Struct {
		return
	}
	layout := corpus.Struct{Size: t.Size, Align: t.Align}
	for _, m := range t.Members {
		layout.Members = append(layout.Members, corpus.Member{Name: m.Name, Offset: m.Offset, Size: m.Size})
		addStructs(structs, m.Type)
	}
	structs[t.Name] = layout
}

func kindOf(b reflect.Binding) string {
	switch kind := b.Layout.Type; {
	case kind == gpu.BindingComparisonSampler:
		return "comparison-sampler"
	case kind.IsSampler():
		return "sampler"
	case strings.HasPrefix(b.Type.Name, "texture_depth"):
		return "depth-texture"
	default:
		return kind.String()
	}
}
