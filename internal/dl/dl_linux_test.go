//go:build !glint_cpu && (amd64 || arm64) && !android

package dl

import (
	"testing"

	"github.com/ebitengine/purego"
)

func TestMathFunctionsAreGlobal(t *testing.T) {
	libc(t)
	if _, err := purego.Dlsym(purego.RTLD_DEFAULT, "sinf"); err != nil {
		t.Errorf("a shader compiler would not find sinf: %v", err)
	}
}
