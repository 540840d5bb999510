package texture

import (
	"os"
	"testing"
)

// Lavapipe compiles a function for each combination of texture, sampler and call,
// and these tests make hundreds, for a few texels each. Its optimizer would double
// their time.
func TestMain(m *testing.M) {
	if _, set := os.LookupEnv("GALLIVM_PERF"); !set {
		_ = os.Setenv("GALLIVM_PERF", "nopt")
	}
	m.Run()
}
