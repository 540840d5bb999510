//go:build !glint_cpu && (linux || darwin) && (amd64 || arm64) && !android

package window

import (
	"sync"

	"github.com/ebitengine/purego"

	"github.com/glint/glint/internal/glfw"
)

var scrollCallback = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(w glfw.Window, x, y float64) { inputOf(w).Scroll(float32(x), float32(y)) })
})

func listenToWheel(w glfw.Window) { glfw.SetScrollCallback(w, scrollCallback()) }
