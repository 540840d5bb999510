//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import (
	"fmt"
	"slices"
)

// A Release is a version of wgpu-native's C API. Layouts, enumerants and
// signatures differ between them, even within a major version.
type Release uint8

// The releases that this package can call, in the order of generate/wanted.go.
const (
	Release27 Release = iota
	Release29_0_0
	Release29_0_1
	numReleases
)

// releases tells them apart by their functions, because some distributions' builds
// report version 0. A library is the last release whose marks it all has.
var releases = [numReleases]struct {
	major int
	marks []string
}{
	Release27:     {27, []string{"wgpuComputePassEncoderSetPushConstants", "wgpuQueueGetTimestampPeriod"}},
	Release29_0_0: {29, []string{"wgpuComputePassEncoderSetImmediates", "wgpuDeviceStartGraphicsDebuggerCapture"}},
	Release29_0_1: {29, []string{"wgpuComputePassEncoderSetImmediates", "wgpuCommandEncoderClearTexture"}},
}

// Major returns the major version, which is also that of wgpu and naga inside.
func (r Release) Major() int { return releases[r].major }

// loaded is set by Load, and does not change afterwards.
var loaded Release

// Loaded returns the release that [Load] found.
func Loaded() Release { return loaded }

// identify returns the release of a library that lacks the functions for which
// lacks is true, and reports a version of four bytes, the major one highest.
func identify(lacks func(function string) bool, version uint32) (Release, error) {
	major := int(version >> 24)
	for r, release := range slices.Backward(releases[:]) {
		if (version == 0 || major == release.major) && !slices.ContainsFunc(release.marks, lacks) {
			return Release(r), nil
		}
	}
	if version == 0 {
		return 0, fmt.Errorf("it reports no version, and its functions are not those of %s", supported)
	}
	return 0, fmt.Errorf("it is version %d.%d.%d.%d, and not %s", major, byte(version>>16), byte(version>>8), byte(version), supported)
}

const supported = "wgpu-native 27.0.4 or 29"
