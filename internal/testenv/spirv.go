package testenv

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
)

// rejection is how spirv-val starts its message about a file.
var rejection = regexp.MustCompile(`(?m)^error: .*?(\d+)\.spv:`)

// ValidateSPIRV returns what spirv-val, given flags, finds wrong with each
// module. One process checks them all, and each distinct module once.
func ValidateSPIRV(t testing.TB, modules [][]byte, flags ...string) []error {
	t.Helper()
	tool, dir := Tool(t, "spirv-val"), t.TempDir()
	first := map[string]int{}
	for i, module := range modules {
		if _, seen := first[string(module)]; seen {
			continue
		}
		first[string(module)] = i
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprintf("%d.spv", i)), module, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	errs := make([]error, len(modules))
	if len(modules) == 0 {
		return errs
	}
	output, err := exec.Command(tool, append(flags[:len(flags):len(flags)], dir)...).CombinedOutput()
	found := rejection.FindAllSubmatchIndex(output, -1)
	if err != nil && len(found) == 0 {
		t.Fatalf("spirv-val: %v\n%s", err, output)
	}
	for n, at := range found {
		end := len(output)
		if n+1 < len(found) {
			end = found[n+1][0]
		}
		i, _ := strconv.Atoi(string(output[at[2]:at[3]])) // the pattern admits only digits
		errs[i] = errors.Join(errs[i], fmt.Errorf("spirv-val: %s", bytes.TrimSpace(output[at[1]:end])))
	}
	for i, module := range modules {
		errs[i] = errs[first[string(module)]]
	}
	return errs
}

// DisassembleSPIRV returns a module as spirv-dis prints it.
func DisassembleSPIRV(t testing.TB, module []byte) string {
	t.Helper()
	cmd := exec.Command(Tool(t, "spirv-dis"), "--no-header", "--no-indent", "-")
	cmd.Stdin = bytes.NewReader(module)
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("spirv-dis: %v\n%s", err, text)
	}
	return string(text)
}
