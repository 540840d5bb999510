//go:build glint_cpu || !(linux || darwin || windows) || !(amd64 || arm64) || android

package runtime

import (
	"errors"

	"github.com/glint/glint/runtime/internal/driver"
)

var vulkanAdapters, wgpuAdapters = leftOut, leftOut

func leftOut() ([]driver.Adapter, error) {
	return nil, errors.New("this build leaves it out, because of its platform or the tag glint_cpu")
}
