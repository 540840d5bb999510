//go:build !glint_cpu && (linux || windows) && (amd64 || arm64) && !android

package glfw

// ThreadAllowed reports whether this thread may call GLFW. Only macOS is particular.
func ThreadAllowed() bool { return true }
