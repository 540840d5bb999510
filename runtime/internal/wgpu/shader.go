//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"fmt"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/runtime/internal/quirk"
	"github.com/glint/glint/shader"
)

// translate writes a module with one entry point, which therefore needs no name.
func (d *device) translate(stage *shader.Stage, fixed pass.FixedFunction) (string, error) {
	consumer := ir.Consumer{
		MisroundsDoubles: d.adapter.workarounds.Has(quirk.RoundDoublesByFloor),
		CentersDivisor:   d.adapter.workarounds.Has(quirk.CenteredFragCoordW),
	}
	lowered, err := pass.ForNaga((*ir.StageHandle)(stage).Stage().For(consumer), native.Loaded().Major(), fixed)
	if err != nil {
		return "", fmt.Errorf("%w: %w", driver.ErrUnsupported, err)
	}
	return (*shader.Stage)(ir.NewStageHandle(lowered)).WGSL(), nil
}
