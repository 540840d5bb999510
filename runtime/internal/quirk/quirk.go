// Package quirk knows the faults of particular Vulkan drivers and GPUs.
//
// Every rule that depends on a vendor, a model or a version is a row of the table in
// rules.go. The vulkan driver works around each [Set] bit, and the runtime passes over
// a device that is unsound, whichever of its drivers reaches it.
package quirk

import (
	"fmt"
	"slices"
	"strings"
)

// A Device is what the rules need to know of a Vulkan device.
type Device struct {
	Driver  Driver
	Model   uint32  // the PCI device id
	Version Version // the driver's; zero if unknown, which counts as old

	// Uncertified is set if the driver says that it has not passed Vulkan's conformance tests.
	Uncertified bool
}

// A Driver is a VkDriverId.
type Driver uint32

// The drivers that the rules name.
const (
	RADV         Driver = 3
	NVIDIA       Driver = 4
	IntelWindows Driver = 5
	IntelMesa    Driver = 6
	SwiftShader  Driver = 10
	Lavapipe     Driver = 13
	MoltenVK     Driver = 14
)

// mesa has Mesa's drivers: those above, and V3DV, Turnip, PanVK, Venus, Dozen, NVK,
// PowerVR, Honeykrisp and KosmicKrisp.
var mesa = []Driver{RADV, IntelMesa, Lavapipe, 12, 18, 20, 22, 23, 24, 25, 26, 28}

// A Version is a major, a minor and a patch number.
type Version [3]int

func (v Version) before(w Version) bool { return slices.Compare(v[:], w[:]) < 0 }

// ParseVersion returns the first number of a text such as "Mesa 22.3.6 (LLVM 15.0.6)".
// A driver's text is more use than its number, which each vendor packs in another way,
// and which older versions of lavapipe leave at 1.
func ParseVersion(text string) Version {
	var v Version
	if start := strings.IndexAny(text, "0123456789"); start >= 0 {
		_, _ = fmt.Sscanf(text[start:], "%d.%d.%d", &v[0], &v[1], &v[2]) // Missing parts stay 0.
	}
	return v
}

// Described identifies a software device from the words that another library has for
// it. Any other device gives the zero Device, to which no rule applies.
func Described(words string) Device {
	words = strings.ToLower(words)
	switch {
	case strings.Contains(words, "llvmpipe"):
		_, version, _ := strings.Cut(words, "mesa ")
		return Device{Driver: Lavapipe, Version: ParseVersion(version)}
	case strings.Contains(words, "swiftshader"):
		return Device{Driver: SwiftShader}
	}
	return Device{}
}

// Workarounds returns what the vulkan driver must do differently on the device.
func (d Device) Workarounds() Set {
	var all Set
	for _, r := range rules {
		if r.matches(d) {
			all |= r.workaround
		}
	}
	return all
}

// Unsound returns why the device's results cannot be trusted, or "" if they can.
func (d Device) Unsound() string {
	for _, r := range rules {
		if r.unsound && r.matches(d) {
			return r.reason
		}
	}
	return ""
}

// A rule applies to the devices that meet each of its conditions that is not zero.
type rule struct {
	drivers       []Driver
	families      []uint32 // of models: the device id without its low byte
	since, before Version
	uncertified   bool

	// The fault either has a workaround, or makes the device unsound.
	workaround Set
	unsound    bool
	reason     string // which users see if the device is unsound
}

func (r *rule) matches(d Device) bool {
	return (r.drivers == nil || slices.Contains(r.drivers, d.Driver)) &&
		(r.families == nil || slices.Contains(r.families, d.Model>>8)) &&
		!d.Version.before(r.since) &&
		(r.before == Version{} || d.Version.before(r.before)) &&
		(!r.uncertified || d.Uncertified && !slices.Contains(judgedOtherwise, d.Driver))
}
