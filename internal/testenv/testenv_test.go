package testenv

import (
	"fmt"
	"testing"
)

// recorder notes how a test was ended, without ending it.
type recorder struct {
	testing.TB
	outcome string
}

func (r *recorder) Fatalf(format string, args ...any) {
	r.outcome = "fail: " + fmt.Sprintf(format, args...)
}

func (r *recorder) Skipf(format string, args ...any) {
	r.outcome = "skip: " + fmt.Sprintf(format, args...)
}

func TestMissingTool(t *testing.T) {
	for _, test := range []struct{ ci, bare, want string }{
		{"", "", "skip: spirv-val is not on PATH"},
		{"true", "", "fail: required in CI: spirv-val is not on PATH"},
		{"true", "1", "skip: spirv-val is not on PATH"},
	} {
		t.Setenv("PATH", t.TempDir())
		t.Setenv("CI", test.ci)
		t.Setenv("GLINT_TEST_BARE", test.bare)
		r := &recorder{TB: t}
		if Tool(r, "spirv-val"); r.outcome != test.want {
			t.Errorf("CI=%q GLINT_TEST_BARE=%q: got %q, want %q", test.ci, test.bare, r.outcome, test.want)
		}
	}
}
