// Package debug holds the switches with which tests make drivers take rare
// paths. They come from the environment variable GLINT_DEBUG, a comma-separated
// list, or from [Set]. A driver reads them once, when it opens a device.
package debug

import (
	"os"
	"strings"
	"sync/atomic"
)

// Switches change how a driver runs a device. A driver ignores those that mean
// nothing to it.
type Switches struct {
	// Validate ("validate") runs the Khronos layer with synchronization
	// validation. Closing the device returns the layer's messages as an error.
	Validate bool
	// Staging ("staging") treats device memory as a discrete GPU's: out of the
	// host's reach, so that every transfer is staged.
	Staging bool
	// TransferQueue ("transferqueue") sends every staged transfer through the
	// queues for transfers, which share the device's one queue if it has no other.
	TransferQueue bool
	// NoRobust ("norobust") leaves the device's robustness features off, so
	// that shaders make every bounds check themselves, and rely on no other
	// optional feature that they can do without.
	NoRobust bool
	// Labels ("labels") sends labels and debug groups to the graphics API even if no
	// tool is known to listen.
	Labels bool
	// Workarounds ("workarounds") applies those for other vendors' drivers too.
	Workarounds bool
	// Sanitize turns the cpu driver's sanitizer on in a program that opens its
	// own device.
	Sanitize bool
	// TrapNaN does the same for its NaN trap.
	TrapNaN bool
	// Compute changes how the cpu driver runs compute shaders.
	Compute Compute
	// Faults, if not nil, injects failures.
	Faults *Faults
}

var override atomic.Pointer[Switches]

// Current returns the switches that a device opened now should obey.
func Current() Switches {
	if s := override.Load(); s != nil {
		return *s
	}
	var s Switches
	for name := range strings.SplitSeq(os.Getenv("GLINT_DEBUG"), ",") {
		switch strings.TrimSpace(name) {
		case "validate":
			s.Validate = true
		case "staging":
			s.Staging = true
		case "transferqueue":
			s.TransferQueue = true
		case "workarounds":
			s.Workarounds = true
		case "norobust":
			s.NoRobust = true
		case "labels":
			s.Labels = true
		}
	}
	return s
}

// Set replaces the switches of the whole process until restore is called.
// A test starts from [Current], so that it keeps what the environment asks for.
func Set(s Switches) (restore func()) {
	old := override.Swap(&s)
	return func() { override.Store(old) }
}

// Faults are failures that a test injects while its device runs.
// A nil *Faults injects none.
type Faults struct {
	allocations atomic.Int64
	lost        atomic.Bool
}

// FailAllocations makes the next n allocations of device memory fail.
func (f *Faults) FailAllocations(n int) { f.allocations.Store(int64(n)) }

// LoseDevice makes every later submission and wait report a lost device.
func (f *Faults) LoseDevice() { f.lost.Store(true) }

// OutOfMemory reports whether the allocation that a driver is about to make
// must fail, and counts it.
func (f *Faults) OutOfMemory() bool {
	return f != nil && f.allocations.Add(-1) >= 0
}

// DeviceLost reports whether the device must act as lost.
func (f *Faults) DeviceLost() bool { return f != nil && f.lost.Load() }
