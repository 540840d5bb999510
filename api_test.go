package glint

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/snapshot"
)

var publicPackages = []string{"gpu", "gpu_test/golden", "parallel", "pipeline", "reflect", "runtime", "runtime/window", "shader"}

// Every line of api.txt is a promise: see docs/compatibility.md.
func TestAPI(t *testing.T) {
	args := []string{"-export", "-deps"}
	for _, name := range publicPackages {
		args = append(args, "./"+name)
	}
	exports := make(map[string]string)
	for _, p := range list(t, args...) {
		exports[p.ImportPath] = p.Export
	}
	load := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })

	var lines []string
	for _, name := range publicPackages {
		pkg, err := load.Import(modulePath + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, feature := range features(pkg) {
			lines = append(lines, fmt.Sprintf("pkg %s, %s\n", name, feature))
		}
	}
	slices.Sort(lines)

	// This comes before the snapshot, so that -update cannot drop a promise.
	if lost := missingLines(read(t, "api.txt"), lines); len(lost) > 0 {
		t.Fatalf("these exports were removed or changed, which breaks programs:\n%s", strings.Join(lost, ""))
	}
	snapshot.Check(t, "api.txt", strings.Join(lines, ""))
}

// missingLines returns the lines of a text that are not among the given ones.
func missingLines(text string, lines []string) []string {
	return slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool { return slices.Contains(lines, line) })
}

func TestAChangedExportCountsAsLost(t *testing.T) {
	lost := missingLines("func A()\nfunc B()\nfunc C()\n", []string{"func A()\n", "func B(int)\n", "func D()\n"})
	if want := []string{"func B()\n", "func C()\n"}; !slices.Equal(lost, want) {
		t.Errorf("got %q, want %q", lost, want)
	}
}

// isComparableValue reports whether programs may have compared a struct, or made it the
// key of a map. A new field of a slice or function type would break them. A struct with
// no exported field is a handle, which is used through a pointer.
func isComparableValue(s *types.Struct) bool {
	return types.Comparable(s) && slices.ContainsFunc(slices.Collect(s.Fields()), (*types.Var).Exported)
}

// features returns a line for each exported name, field and method of a package.
func features(pkg *types.Package) (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	spell := func(t types.Type) string {
		return types.TypeString(t, func(p *types.Package) string {
			if p == pkg {
				return ""
			}
			return p.Name()
		})
	}
	signature := func(f types.Object) string { return f.Name() + strings.TrimPrefix(spell(f.Type()), "func") }

	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			add("const %s %s = %s", name, spell(object.Type()), object.Val())
		case *types.Var:
			add("var %s %s", name, spell(object.Type()))
		case *types.Func:
			add("func %s", signature(object))
		case *types.TypeName:
			t, receiver := object.Type(), types.Type(types.NewPointer(object.Type()))
			switch under := t.Underlying().(type) {
			case *types.Struct:
				add("type %s struct", spell(t))
				if isComparableValue(under) {
					add("type %s struct, comparable", spell(t))
				}
				for f := range under.Fields() {
					if f.Exported() {
						add("type %s struct, %s %s", spell(t), f.Name(), spell(f.Type()))
					}
				}
			case *types.Interface:
				add("type %s interface", spell(t))
				for embedded := range under.EmbeddedTypes() {
					add("type %s interface, %s", spell(t), spell(embedded))
				}
				receiver = t
			default:
				add("type %s %s", spell(t), spell(under))
			}
			for method := range types.NewMethodSet(receiver).Methods() {
				if method.Obj().Exported() {
					add("method (%s) %s", name, signature(method.Obj()))
				}
			}
		}
	}
	return lines
}
