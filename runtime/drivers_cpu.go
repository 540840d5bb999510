//go:build !(js && glint_browser)

package runtime

import "github.com/glint/glint/runtime/internal/cpu"

var cpuAdapters = cpu.Adapters
