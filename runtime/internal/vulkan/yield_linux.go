//go:build !glint_cpu && (amd64 || arm64) && !android

package vulkan

import "syscall"

const canYield = true

// yield lets other threads have this one's core. On Linux that cannot fail.
func yield() { _, _, _ = syscall.Syscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
