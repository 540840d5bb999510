package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWrongCalls(t *testing.T) {
	for _, call := range []string{"", "run", "serve", "build .", "build -o dir", "exec"} {
		if err := run(t.Context(), strings.Fields(call)); !errors.Is(err, errUsage) {
			t.Errorf("glintweb %s: got %v, want the usage", call, err)
		}
	}
}

func TestExecGivesTheHostsFiles(t *testing.T) {
	binary := filepath.Join(site(t, "./testdata/files"), "main.wasm")
	t.Chdir(t.TempDir())
	t.Setenv("GLINT_WORD", "passed on")
	check(t, os.WriteFile("größe.txt", []byte("zwölf"), 0o666))

	var stdout, stderr strings.Builder
	err := execute(t.Context(), binary, []string{"größe.txt"}, &stdout, &stderr)
	if !errors.Is(err, exitStatus(3)) {
		t.Errorf("it ended with %v, want the status 3", err)
	}
	if want := "zwölf <nil>\n<nil> <nil> <nil> <nil>\n"; stdout.String() != want {
		t.Errorf("the output is %q, want %q", &stdout, want)
	}
	if want := "true passed on\n"; stderr.String() != want {
		t.Errorf("the errors are %q, want %q", &stderr, want)
	}
	if copied, err := os.ReadFile("copy"); string(copied) != "zwölf" {
		t.Errorf("the copy has %q, %v", copied, err)
	}
}
