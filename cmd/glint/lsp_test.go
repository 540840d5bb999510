package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/glint/glint/internal/testenv"
)

// TestMain lets the test binary stand in for the command, where an editor starts it by that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "glint" {
		main()
	}
	os.Exit(m.Run())
}

func TestLSPFailsWithoutShutdown(t *testing.T) {
	call{"lsp --stdio", 1, "without a shutdown"}.check(t)
}

// TestNeovim sets a real editor up with the lines of the manual.
func TestNeovim(t *testing.T) {
	nvim := testenv.Tool(t, "nvim")
	if exec.CommandContext(t.Context(), nvim, "--clean", "--headless", "-c", "if has('nvim-0.11') | quit | else | cquit | endif").Run() != nil {
		testenv.Missing(t, "%s is older than 0.11", nvim)
	}
	setup := regexp.MustCompile("(?s)```lua\r?\n(.*?)```").FindStringSubmatch(readFile(t, "../../docs/editors.md"))[1]
	workspace(t, map[string]string{
		"go.mod":            "",
		"init.lua":          setup,
		"shaders/lib.wesl":  "// The speed of light.\nconst c = 3e8;\n",
		"shaders/main.wesl": "import package::lib::c;\n/* 𝔸 */ const wrong: u32 = c;\n",
	})
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	home := t.TempDir()
	if err := os.Symlink(self, filepath.Join(home, "glint")); err != nil {
		testenv.Missing(t, "%v", err)
	}
	t.Setenv("PATH", home+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, home)
	}
	out, err := exec.CommandContext(t.Context(), nvim, "--headless", "-n", "-u", "init.lua", "-l", "neovim.lua").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for file, want := range map[string]string{
		"seen.txt":          "2:31: the initializer of 'wrong' must be 'u32', not 'abstract-float'\n",
		"hover.txt":         "The speed of light.",
		"shaders/lib.wesl":  "const speed = 3e8;",
		"shaders/main.wesl": "import package::lib::speed;\n/* 𝔸 */ const wrong: f32 = speed;\n",
	} {
		if got := readFile(t, file); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}
