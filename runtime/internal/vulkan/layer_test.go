//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import "testing"

func TestOnlyFalseAlarmsAreDropped(t *testing.T) {
	const (
		none       = "VK_PIPELINE_STAGE_2_NONE(VK_ACCESS_2_NONE)"
		write      = "VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT(VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT)"
		descriptor = "\ndescriptor_type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER"
	)
	for message, want := range map[string]int{
		"hazard\naccess = " + none + "\nprior_access = " + write + descriptor: 0,
		"hazard\naccess = " + write + "\nprior_access = " + none + descriptor: 1,
		"hazard\naccess = " + none + "\nprior_access = " + write:              1,
		"any other message": 1,
		"writes to output Location 0 but there is no attachment and this write is unused": 0,
	} {
		var in instance
		in.note(message)
		if len(in.messages) != want {
			t.Errorf("%q: kept %d messages, want %d", message, len(in.messages), want)
		}
	}
}
