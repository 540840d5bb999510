// Package testenv decides what a test does when the machine lacks a driver,
// a tool or a corpus: on a contributor's machine it skips and says why, and in
// CI, where everything is installed, it fails.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Missing ends a test that cannot run because something is not installed.
// It skips, unless CI is "true". GLINT_TEST_BARE=1 marks the CI run that hides
// libraries and tools on purpose, where it skips too.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	if os.Getenv("CI") == "true" && os.Getenv("GLINT_TEST_BARE") != "1" {
		t.Fatalf("required in CI: "+format, args...)
		return
	}
	t.Skipf(format, args...)
}

// Tool returns the path of a program such as spirv-val, or ends the test as
// [Missing] does.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "%s is not on PATH", name)
	}
	return path
}
