package glint

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/internal/testenv"
)

const modulePath = "github.com/glint/glint/"

// A listed is a package as go list describes it.
type listed struct {
	ImportPath, Export string
	Imports, Deps      []string
}

func list(t *testing.T, args ...string) (packages []listed) {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), testenv.Tool(t, "go"), append([]string{"list", "-json"}, args...)...).Output()
	if err != nil {
		t.Fatalf("go list %v: %v", args, err)
	}
	for d := json.NewDecoder(bytes.NewReader(output)); d.More(); {
		packages = append(packages, listed{})
		if err := d.Decode(&packages[len(packages)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return packages
}

// layers says what each folder may import from outside itself. The first row that
// holds a package is its own, and a name that ends in a slash stands for all below it.
var layers = []struct{ folder, imports string }{
	{"examples/", "gpu parallel pipeline reflect runtime runtime/window shader"},
	{"cmd/", "gpu pipeline reflect runtime shader internal/"},
	{"gpu_test/", "gpu parallel pipeline reflect runtime runtime/window shader internal/"},
	{"parallel/", "gpu pipeline runtime shader"},
	{"pipeline/", "gpu reflect runtime shader internal/few internal/ir internal/ir/hidden internal/nanmark internal/texel"},
	{"runtime/window/", "gpu runtime runtime/internal/browser runtime/internal/driver internal/glfw"},
	{"runtime/internal/browser/", "gpu shader runtime/internal/driver internal/ir/"},
	{"runtime/internal/driver/", "gpu shader"},
	{"runtime/internal/quirk/", ""},
	{"runtime/internal/cpu/", "gpu shader runtime/internal/driver internal/cover internal/debug internal/ir/ internal/texel"},
	{"runtime/internal/vulkan/", "gpu shader runtime/internal/driver runtime/internal/quirk internal/debug internal/dl internal/ir internal/vk"},
	{"runtime/internal/wgpu/", "gpu shader runtime/internal/driver runtime/internal/quirk internal/debug internal/dl internal/ir/ internal/wgpunative"},
	{"runtime/", "gpu reflect shader internal/few internal/ir internal/ir/hidden"},
	{"reflect/", "gpu shader internal/few internal/ir"},
	{"shader/", "gpu internal/front/ internal/ir/"},
	{"internal/front/", "gpu internal/few internal/ir/"},
	{"internal/ir/", "gpu internal/few"},
	{"internal/texel/", "gpu internal/ir/eval/scalar"},
	{"internal/glfw/", "internal/dl"},
	{"internal/vk/", "internal/dl"},
	{"internal/wgpunative/", "internal/dl"},
	{"internal/cover/", "internal/front/diag internal/front/syntax internal/ir"},
	{"internal/corpus/", "internal/testenv"},
	{"internal/exampletest/", "runtime internal/debug"},
	{".", "pipeline"},
	{"", ""},
}

func within(path, name string) bool {
	return path == name || strings.HasSuffix(name, "/") && strings.HasPrefix(path+"/", name)
}

func TestImportsPointDown(t *testing.T) {
	for _, p := range list(t, "./...") {
		path, below := strings.CutPrefix(p.ImportPath, modulePath)
		if !below {
			path = "."
		}
		row := layers[slices.IndexFunc(layers, func(l struct{ folder, imports string }) bool { return l.folder == "" || within(path, l.folder) })]
		allowed := append(strings.Fields(row.imports), row.folder)
		for _, imported := range p.Imports {
			imported, ours := strings.CutPrefix(imported, modulePath)
			if ours && !slices.ContainsFunc(allowed, func(name string) bool { return within(imported, name) }) {
				t.Errorf("%s imports %s, but may import only %s", path, imported, allowed)
			}
		}
	}
}

func TestForeignCallsStayOut(t *testing.T) {
	pure := append(list(t, "./shader", "./reflect", "./gpu"), list(t, "-tags", "glint_cpu", "./pipeline", "./runtime/window", "./gpu_test/golden")...)
	for _, p := range pure {
		if slices.Contains(p.Deps, "github.com/ebitengine/purego") {
			t.Errorf("%s depends on purego", p.ImportPath)
		}
	}
}
