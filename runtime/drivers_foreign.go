//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package runtime

import (
	"github.com/glint/glint/runtime/internal/vulkan"
	"github.com/glint/glint/runtime/internal/wgpu"
)

var vulkanAdapters, wgpuAdapters = vulkan.Adapters, wgpu.Adapters
