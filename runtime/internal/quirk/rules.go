package quirk

import "slices"

// A Set holds workarounds.
type Set uint32

// The workarounds.
const (
	// AlignFills starts each large vkCmdFillBuffer at a multiple of 16.
	AlignFills Set = 1 << iota
	// FreshImageMemory gives each 2D image memory that nothing has used before.
	FreshImageMemory
	// ClearBeforeResolve zeroes a range before queries are copied to it.
	ClearBeforeResolve
	// FloatSignAsBits has shaders negate floats, and take their magnitude, as integers.
	FloatSignAsBits
	// NoSubgroups withholds the subgroups feature.
	NoSubgroups
	// NoRobustness2 leaves VK_EXT_robustness2 off, so that shaders check bounds themselves.
	NoRobustness2
	// SmallBuffers keeps buffers below 2 GiB.
	SmallBuffers
	// NoOldSwapchain destroys a swapchain before it makes the next.
	NoOldSwapchain
	// SplitAtTimestamps ends the command buffer after each timestamp.
	SplitAtTimestamps
	// CenteredFragCoordW has shaders leave the w of a sample's position as it is.
	CenteredFragCoordW
	// RoundDoublesByFloor has shaders truncate and round an f64 with floor and ceil.
	RoundDoublesByFloor
)

// Harmless has the workarounds that change no result and no feature of a sound device.
const Harmless = AlignFills | FreshImageMemory | ClearBeforeResolve | FloatSignAsBits | NoOldSwapchain | SplitAtTimestamps | RoundDoublesByFloor

// Has reports whether s holds the workaround w.
func (s Set) Has(w Set) bool { return s&w != 0 }

// The families of Intel's GPUs.
var (
	gen9    = []uint32{0x19, 0x31, 0x3e, 0x59, 0x5a, 0x9b}
	gen12LP = []uint32{0x46, 0x49, 0x4c, 0x7d, 0x9a, 0xa7}
	gen12HP = []uint32{0x4f, 0x56}
)

// judgedOtherwise has the drivers that may be uncertified and still sound. MoltenVK
// cannot be all of Vulkan, and lavapipe has a rule of its own.
var judgedOtherwise = []Driver{MoltenVK, Lavapipe}

// rules has each known fault. Those marked as seen were found by running glint. The others
// come from the source that is named, and glint has not run on such a device.
var rules = []rule{{
	// Seen on 22.3.6, and not on 25.0.7 or 26.2.3.
	drivers: []Driver{Lavapipe}, before: Version{25, 0}, unsound: true,
	reason: "lavapipe before Mesa 25 can end a shader's loops after 65,535 passes, without an error",
}, {
	// Seen on that of Chromium 156.
	drivers: []Driver{SwiftShader}, unsound: true,
	reason: "SwiftShader reads wrong texels from compressed textures, cubes and views of mip levels",
}, {
	// Seen on 26.2.3.
	drivers: []Driver{Lavapipe}, workaround: CenteredFragCoordW,
	reason: "when each sample is shaded, FragCoord.z is the sample's, but FragCoord.w is still the pixel center's",
}, {
	// Seen on 26.2.3.
	drivers: []Driver{Lavapipe}, workaround: RoundDoublesByFloor,
	reason: "on x86 without AVX-512, trunc and round leave an f64 above 2²⁴ as it is, and round takes 1.5 to 1",
}, {
	// wgpu-hal, vulkan/adapter.rs.
	uncertified: true, unsound: true,
	reason: "its driver has not passed Vulkan's conformance tests",
}, {
	// Dawn, PhysicalDeviceVk.cpp, which avoids it on these GPUs under any driver. Mesa
	// is spared here, since its other way to draw is built on dynamic rendering.
	drivers: []Driver{IntelWindows}, families: gen9, unsound: true,
	reason: "Intel's driver for Gen9 GPUs has faults in dynamic rendering, with which glint draws",
}, {
	// wgpu-hal, vulkan/mod.rs.
	drivers: []Driver{NVIDIA}, workaround: AlignFills,
	reason: "a fill of 4,096 bytes or more, at an offset that is no multiple of 16, can hit the wrong range",
}, {
	// Dawn, PhysicalDeviceVk.cpp.
	drivers: []Driver{IntelMesa}, families: gen12LP, since: Version{21, 3, 6}, workaround: FreshImageMemory,
	reason: "memory that a 2D image has used spoils what is bound to it next",
}, {
	// Dawn, PhysicalDeviceVk.cpp.
	drivers: []Driver{IntelMesa}, families: slices.Concat(gen12LP, gen12HP), since: Version{21, 2}, before: Version{23, 1, 3},
	workaround: ClearBeforeResolve,
	reason:     "queries do not reach a buffer that a compute shader has touched",
}, {
	// Dawn, PhysicalDeviceVk.cpp.
	drivers: []Driver{RADV}, before: Version{25, 3}, workaround: FloatSignAsBits,
	reason: "the optimizer miscompiles the negation and abs of floats",
}, {
	// Dawn, PhysicalDeviceVk.cpp.
	drivers: []Driver{IntelMesa, IntelWindows}, families: gen9, workaround: NoSubgroups,
	reason: "subgroupBroadcast is wrong for some f16 values",
}, {
	// wgpu-hal, vulkan/adapter.rs.
	drivers: []Driver{IntelWindows}, before: Version{101, 2115}, workaround: NoRobustness2,
	reason: "robustBufferAccess2 and robustImageAccess2 do not work",
}, {
	// wgpu-hal, vulkan/adapter.rs.
	drivers: mesa, workaround: SmallBuffers,
	reason: "Mesa cannot be trusted with a buffer whose size does not fit an int32",
}, {
	// MoltenVK, Whats_New.md.
	drivers: []Driver{MoltenVK}, before: Version{1, 4, 2}, workaround: NoOldSwapchain,
	reason: "retiring the old swapchain can shrink the new one's images to 1×1",
}, {
	// MoltenVK, MVKCommandBuffer.mm.
	drivers: []Driver{MoltenVK}, workaround: SplitAtTimestamps,
	reason: "on Apple's GPUs a timestamp is taken when the Metal encoder ends, so a pass can time as zero",
}}
