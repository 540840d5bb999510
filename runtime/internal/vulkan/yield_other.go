//go:build !glint_cpu && (darwin || windows) && (amd64 || arm64)

package vulkan

// Polling has been measured only on Linux, so elsewhere each wait sleeps.
const canYield = false

func yield() {}
