//go:build !glint_cpu && (linux || windows) && (amd64 || arm64) && !android

package dl

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"syscall"
	"testing"
)

// loadable returns the contents of a file that the system can load under another name.
// macOS keeps no such files, so its search is tested only as a list.
func loadable(t *testing.T) []byte {
	t.Helper()
	file, err := os.Executable() // Windows loads a program as a library, without running it.
	if runtime.GOOS == "linux" {
		libc(t)
		var mapped []byte
		mapped, err = os.ReadFile("/proc/self/maps")
		file = string(regexp.MustCompile(`(?m)/.*/libm[.-][^/\n]*$`).Find(mapped))
	}
	if err != nil {
		t.Fatal(err)
	}
	contents, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

// Linux reads its search path as the process starts, so each case is a process of its own.
func TestWorkingDirectoryIsNotSearched(t *testing.T) {
	const (
		planted      = "glint-planted.dll"
		nameVariable = "GLINT_TEST_OPEN"
		refused      = 3 // the exit code
	)
	if name := os.Getenv(nameVariable); name != "" {
		if _, err := Open(name); err != nil {
			os.Exit(refused)
		}
		return
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, planted), loadable(t), 0o777); err != nil {
		t.Fatal(err)
	}
	const separator = string(os.PathListSeparator)
	pathVariable := "LD_LIBRARY_PATH"
	if runtime.GOOS == "windows" {
		pathVariable = "PATH"
	}
	for _, c := range []struct {
		name, searchPath string
		want             int
	}{
		{planted, "", refused},
		{planted, ".", refused},
		{planted, t.TempDir() + separator, refused},
		{planted, filepath.Join("..", filepath.Base(folder)), refused},
		{planted, folder, 0},
		{planted, "." + separator + folder, 0},
		{"./" + planted, "", 0}, // The user has named that very file.
	} {
		child := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
		child.Dir = folder
		child.Env = append(os.Environ(), nameVariable+"="+c.name, pathVariable+"="+c.searchPath)
		output, err := child.CombinedOutput()
		if errors.Is(err, syscall.ENOEXEC) {
			t.Skip("the test cannot start itself, as under an emulator")
		}
		if got := child.ProcessState.ExitCode(); got != c.want {
			t.Errorf("opening %s with %s=%s: got exit code %d, want %d: %v\n%s", c.name, pathVariable, c.searchPath, got, c.want, err, output)
		}
	}
}
