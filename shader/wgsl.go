package shader

import (
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader/internal/wgsl"
)

// WGSL returns the stage as a module for another WGSL compiler: its one entry
// point, with overrides replaced by their values and unused code left out.
//
// Bindings and layouts are unchanged. So are their names and the entry point's,
// unless one would hide a predeclared name, in which case it gains a number.
func (s *Stage) WGSL() string { return wgsl.Write((*ir.StageHandle)(s).Stage()) }
