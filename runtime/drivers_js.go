//go:build js && !glint_cpu

package runtime

import (
	"slices"

	"github.com/glint/glint/runtime/internal/browser"
)

func init() { drivers = slices.Insert(drivers, 0, driverEntry{browserDriver, browser.Adapters}) }
