package project

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/glint/glint/internal/testenv"
)

// layOut writes files in a new folder, and returns a function from their names to their paths.
func layOut(t *testing.T, files map[string]string) func(string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, fsys); err != nil {
		t.Fatal(err)
	}
	return func(name string) string { return filepath.Join(dir, name) }
}

func TestRoot(t *testing.T) {
	path := layOut(t, map[string]string{
		"app/wesl.toml":        "\uFEFFedition = '2026_pre'\r\nroot = './gpu'\r\ndependencies = 'auto'\r\n",
		"app/gpu/in/wesl.toml": "root = '.'",
		"bare/wesl.toml":       "",
		"shaders/mod/go.mod":   "",
	})
	for _, c := range []struct{ file, within, want string }{
		{"app/gpu/post/a.wesl", "", "app/gpu"},
		{"app/gpu/post/a.wesl", "app/gpu/post", "app/gpu"},
		{"app/gpu/in/deep/a.wesl", "", "app/gpu/in"},
		{"app/tools/a.wesl", "", "app/tools"},
		{"bare/shaders/post/a.wesl", "", "bare/shaders"},
		{"shaders/post/a.wesl", "", "shaders"},
		{"shaders/post/a.wesl", ".", "shaders"},
		{"shaders/post/a.wesl", "shaders/post", "shaders/post"},
		{"shaders/mod/post/a.wesl", "", "shaders/mod/post"},
		{"other/post/a.wesl", "other", "other"},
	} {
		within := ""
		if c.within != "" {
			within = path(c.within)
		}
		if tree, err := new(Finder).Find(path(c.file), within); err != nil || tree.Root != path(c.want) {
			t.Errorf("%s within %q: got %v, %v; want the root %s", c.file, c.within, tree, err, c.want)
		}
	}
}

func TestDependencies(t *testing.T) {
	testenv.Tool(t, "go")
	path := layOut(t, map[string]string{
		"go.mod":         "module example.com/app\n",
		"noise/noise.go": "package noise\n",
		"wesl.toml":      "[dependencies]\nlights = { path = 'lib' }\nnoise.package = 'example.com/app/noise'\nfrom_npm = {}\n",
		"lib/wesl.toml":  "root = 'src'\n[dependencies.app]\npath = '..'\n",
	})
	tree, err := new(Finder).At(path("shaders"))
	if err != nil {
		t.Fatal(err)
	}
	if want := map[string]string{"lights": path("lib/src"), "noise": path("noise"), "app": path("shaders")}; !maps.Equal(tree.Packages, want) {
		t.Errorf("got %v, want %v", tree.Packages, want)
	}
}

func TestIncludes(t *testing.T) {
	path := layOut(t, map[string]string{"wesl.toml": `include = ["./shaders/**/*.wesl", "shaders/v?"]` + "\n" + `exclude = ["**/test"]`})
	tree, err := new(Finder).At(path("shaders"))
	if err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]bool{
		"a.wesl": true, "a/b/c.wesl": true, "a.wgsl": false, "v1/a.wgsl": true, "v10/a.wgsl": false, "a/test/b.wesl": false, "tests/b.wesl": true,
	} {
		if got := tree.Includes(path("shaders/" + file)); got != want {
			t.Errorf("%s: got %v, want %v", file, got, want)
		}
	}
}

func TestBadManifest(t *testing.T) {
	for text, want := range map[string]string{
		"\nroot = shaders":                   "line 2",
		"root = 3":                           "root",
		"root = '/shaders'":                  "must be relative",
		"dependencies.a.path = 'missing'":    "dependency a: there is no folder",
		"dependencies.clash.path = 'second'": "to another package it is",
	} {
		path := layOut(t, map[string]string{"wesl.toml": text, "second/wesl.toml": "dependencies.clash.path = '..'"})
		if _, err := new(Finder).Find(path("shaders/a.wesl"), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
