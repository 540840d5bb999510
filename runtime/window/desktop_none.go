//go:build glint_cpu || (!js && (!(linux || darwin || windows) || !(amd64 || arm64) || android))

package window

import (
	"fmt"

	"github.com/glint/glint/runtime"
)

func openDesktop(*runtime.Device, Options, *Input) (screen, error) {
	return nil, fmt.Errorf("%w: this build makes no foreign calls", ErrUnavailable)
}
