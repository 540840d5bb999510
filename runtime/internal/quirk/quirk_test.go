package quirk

import (
	"slices"
	"strings"
	"testing"
)

func TestRules(t *testing.T) {
	const amdWindows, dozen Driver = 1, 23
	const skylake, iceLake, tigerLake, arc = 0x1916, 0x8a52, 0x9a49, 0x56a0
	tried := make([]bool, len(rules))
	for _, c := range []struct {
		driver      Driver
		model       uint32
		version     string
		uncertified bool
		want        Set
		unsound     string
	}{
		{driver: amdWindows, version: "24.9.1 (AMD proprietary shader compiler)"},
		{driver: NVIDIA, version: "550.54.14", want: AlignFills},
		{driver: RADV, version: "Mesa 25.2.8-1ubuntu1", want: FloatSignAsBits | SmallBuffers},
		{driver: RADV, version: "Mesa 25.3.0-devel (git-1a2b3c)", want: SmallBuffers},
		{driver: IntelMesa, model: skylake, version: "Mesa 24.0.9", want: NoSubgroups | SmallBuffers},
		{driver: IntelMesa, model: iceLake, version: "Mesa 22.3.6", want: SmallBuffers},
		{driver: IntelMesa, model: tigerLake, version: "Mesa 21.1.8", want: SmallBuffers},
		{driver: IntelMesa, model: tigerLake, version: "Mesa 22.3.6", want: FreshImageMemory | ClearBeforeResolve | SmallBuffers},
		{driver: IntelMesa, model: tigerLake, version: "Mesa 23.1.3", want: FreshImageMemory | SmallBuffers},
		{driver: IntelMesa, model: arc, version: "Mesa 23.1.2", want: ClearBeforeResolve | SmallBuffers},
		{driver: IntelWindows, model: tigerLake, version: "Intel driver", want: NoRobustness2},
		{driver: IntelWindows, model: tigerLake, version: "101.5186"},
		{driver: IntelWindows, model: skylake, version: "101.2125", want: NoSubgroups, unsound: "dynamic rendering"},
		{driver: MoltenVK, version: "1.4.1", uncertified: true, want: NoOldSwapchain | SplitAtTimestamps},
		{driver: MoltenVK, version: "1.4.2", want: SplitAtTimestamps},
		{driver: dozen, version: "Mesa 24.0.9", uncertified: true, want: SmallBuffers, unsound: "conformance"},
		{driver: Lavapipe, version: "Mesa 22.3.6 (LLVM 15.0.6)", want: SmallBuffers | CenteredFragCoordW | RoundDoublesByFloor, unsound: "65,535"},
		{driver: Lavapipe, version: "Mesa 25.0.7-2~bpo12+1 (LLVM 15.0.6)", uncertified: true, want: SmallBuffers | CenteredFragCoordW | RoundDoublesByFloor},
		{driver: SwiftShader, unsound: "wrong texels"},
	} {
		d := Device{Driver: c.driver, Model: c.model, Version: ParseVersion(c.version), Uncertified: c.uncertified}
		if got := d.Workarounds(); got != c.want {
			t.Errorf("%+v: got the workarounds %#b, want %#b", d, got, c.want)
		}
		if got := d.Unsound(); (got == "") != (c.unsound == "") || !strings.Contains(got, c.unsound) {
			t.Errorf("%+v: it is unsound because %q, want %q", d, got, c.unsound)
		}
		for i, r := range rules {
			tried[i] = tried[i] || r.matches(d)
		}
	}
	if i := slices.Index(tried, false); i >= 0 {
		t.Errorf("no case meets the rule that %s", rules[i].reason)
	}
}

func TestDescribed(t *testing.T) {
	for words, want := range map[string]Device{
		"llvmpipe (LLVM 15.0.6, 256 bits) wgpu-native 27 on Vulkan, llvmpipe Mesa 22.3.6 (LLVM 15.0.6)": {Driver: Lavapipe, Version: Version{22, 3, 6}},

		"SwiftShader Device (Subzero)":        {Driver: SwiftShader},
		"AMD Radeon RX 6600 radv Mesa 22.3.6": {},
	} {
		if got := Described(words); got != want {
			t.Errorf("%q: got %+v, want %+v", words, got, want)
		}
	}
	if none := (Device{}); none.Workarounds() != 0 || none.Unsound() != "" {
		t.Error("a rule applies to a device that is not known")
	}
}
