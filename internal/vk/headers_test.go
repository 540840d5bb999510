//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vk

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/testenv"
)

// TestAgainstHeaders turns this package's declarations into assertions for a C compiler.
func TestAgainstHeaders(t *testing.T) {
	cc := testenv.Tool(t, "cc")
	include, header := readHeaders(t)
	names := map[string]string{} // from upper-case Go names to C's
	affixes := regexp.MustCompile(`^(VK_|Vk)|(_BIT)?(_?KHR|_?EXT)?$|_`)
	for _, name := range regexp.MustCompile(`\b(?:VK_|Vk)\w+`).FindAllString(header, -1) {
		key := affixes.ReplaceAllString(name, "")
		key = name[:2] + strings.Replace(strings.ToUpper(key), "STRUCTURETYPE", "STYPE", 1)
		if old, ok := names[key]; !ok || len(name) < len(old) {
			names[key] = name
		}
	}

	var program strings.Builder
	program.WriteString(prelude)
	assertions := 0
	assert := func(expr string, want any) {
		fmt.Fprintf(&program, "_Static_assert(%s == %v, \"\");\n", expr, want)
		assertions++
	}
	scope, sizes := declarations(t), types.SizesFor("gc", "amd64")
	for _, name := range scope.Names() {
		switch object := scope.Lookup(name).(type) {
		case *types.Const:
			assert(cmp.Or(names["VK"+strings.ToUpper(name)], name), object.Val())
		case *types.TypeName:
			s, ok := object.Type().Underlying().(*types.Struct)
			if !ok || name == "Chain" || name == "chainLink" || name == "Loader" {
				continue
			}
			cName, fields := cmp.Or(names["Vk"+strings.ToUpper(name)], name), slices.Collect(s.Fields())
			assert("sizeof("+cName+")", sizes.Sizeof(s))
			for i, offset := range sizes.Offsetsof(fields) {
				member := memberName(header, cName, fields[i].Name())
				assert(fmt.Sprintf("offsetof(%s, %s)", cName, member), offset)
				assert(fmt.Sprintf("sizeof(((%s *)0)->%s)", cName, member), sizes.Sizeof(fields[i].Type()))
			}
		}
	}
	if assertions < 1000 {
		t.Errorf("only %d assertions were made", assertions)
	}
	cmd := exec.Command(cc, "-fsyntax-only", "-I", include, "-x", "c", "-")
	cmd.Stdin = strings.NewReader(program.String())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

const prelude = `#define VK_ENABLE_BETA_EXTENSIONS
#include <vulkan/vulkan.h>
struct wl_display;
struct wl_surface;
#include <vulkan/vulkan_wayland.h>
`

// readHeaders looks beside the libraries of LD_LIBRARY_PATH, and then in the system's folders.
func readHeaders(t *testing.T) (include, text string) {
	for _, lib := range append(filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")), "/usr/lib", "/usr/local/lib") {
		include = filepath.Join(lib, "..", "include")
		for _, name := range []string{"core", "beta", "wayland"} {
			part, _ := os.ReadFile(filepath.Join(include, "vulkan", "vulkan_"+name+".h"))
			text += string(part)
		}
		if strings.Contains(text, "VK_EXT_layer_settings") {
			return include, text
		}
		text = ""
	}
	testenv.Missing(t, "no recent Vulkan headers")
	return "", ""
}

// declarations type-checks the files that declare structs and constants.
func declarations(t *testing.T) *types.Scope {
	paths, _ := filepath.Glob("structs_*.go")
	fset := token.NewFileSet()
	var files []*ast.File
	for _, path := range append(paths, "constants.go", "loader.go") {
		file, err := parser.ParseFile(fset, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	config := types.Config{Error: func(error) {}} // Imports fail, and no layout needs one.
	pkg, _ := config.Check("vk", fset, files, nil)
	return pkg.Scope()
}

// memberName returns C's name for a field.
func memberName(header, structName, field string) string {
	_, body, _ := strings.Cut(header, "typedef struct "+structName+" {")
	body, _, _ = strings.Cut(body, "}")
	if m := regexp.MustCompile(`(?i)[ *]((?:pp|pfn|p)?` + field + `)[;\[]`).FindStringSubmatch(body); m != nil {
		return m[1]
	}
	return field
}

func TestLibraryThatIsNotVulkan(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	t.Setenv("GLINT_VULKAN_LIBRARY", absent)
	if _, err := open(libraryNames()); err == nil || !strings.Contains(err.Error(), absent) {
		t.Errorf("got %v, want an error that names %s", err, absent)
	}
	if _, err := open([]string{"libc.so.6", "/usr/lib/libSystem.B.dylib", "kernel32.dll"}); err == nil || !strings.Contains(err.Error(), "vkGetInstanceProcAddr") {
		t.Errorf("got %v, want an error that names vkGetInstanceProcAddr", err)
	}
}
