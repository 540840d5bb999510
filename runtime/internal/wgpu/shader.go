//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"fmt"
	"strings"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

// dialect turns standard WGSL into that of naga 27, which has these features
// without their directives, and immediates under an older name.
var dialect = strings.NewReplacer(
	"enable subgroups;", "",
	"enable primitive_index;", "",
	"requires immediate_address_space;", "",
	"var<immediate>", "var<push_constant>",
)

// translate writes a module with one entry point, which therefore needs no name.
func translate(stage *shader.Stage, fixed pass.FixedFunction) (string, error) {
	lowered, err := pass.Downlevel((*ir.StageHandle)(stage).Stage(), fixed)
	if err != nil {
		return "", fmt.Errorf("%w: %w", driver.ErrUnsupported, err)
	}
	return dialect.Replace((*shader.Stage)(ir.NewStageHandle(lowered)).WGSL()), nil
}
