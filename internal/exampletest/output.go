package exampletest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/glint/glint/runtime"
)

// Output is Run, and returns what the example printed.
func Output(t *testing.T, dev *runtime.Device, main func(), args ...string) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	stdout := os.Stdout
	defer func() { os.Stdout = stdout }()
	os.Stdout = file
	Run(t, dev, main, args...)
	printed, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	return string(printed)
}
