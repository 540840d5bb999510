//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"fmt"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// A sampler is shared by all who ask for its state, since a device may allow only 4000.
type sampler struct {
	device *device
	handle vk.Sampler
	state  gpu.SamplerState
	users  int
}

var (
	filters      = [...]uint32{gpu.FilterNearest: vk.FilterNearest, gpu.FilterLinear: vk.FilterLinear}
	mipmapModes  = [...]uint32{gpu.FilterNearest: vk.SamplerMipmapModeNearest, gpu.FilterLinear: vk.SamplerMipmapModeLinear}
	addressModes = [...]uint32{
		gpu.AddressClampToEdge:  vk.SamplerAddressModeClampToEdge,
		gpu.AddressRepeat:       vk.SamplerAddressModeRepeat,
		gpu.AddressMirrorRepeat: vk.SamplerAddressModeMirroredRepeat,
	}
	compareOps = [...]uint32{
		gpu.CompareNever: vk.CompareOpNever, gpu.CompareAlways: vk.CompareOpAlways,
		gpu.CompareLess: vk.CompareOpLess, gpu.CompareLessEqual: vk.CompareOpLessOrEqual,
		gpu.CompareEqual: vk.CompareOpEqual, gpu.CompareNotEqual: vk.CompareOpNotEqual,
		gpu.CompareGreater: vk.CompareOpGreater, gpu.CompareGreaterEqual: vk.CompareOpGreaterOrEqual,
	}
)

func (d *device) CreateSampler(state *gpu.SamplerState) (driver.Sampler, error) {
	s := d.samplers[*state]
	if s == nil {
		limits := &d.adapter.limits
		if uint32(len(d.samplers)) >= limits.MaxSamplerAllocationCount {
			return nil, failure(fmt.Sprintf("create more than %d different samplers", len(d.samplers)), vk.ErrorTooManyObjects)
		}
		handle, err := d.vk.CreateSampler(&vk.SamplerCreateInfo{
			SType:     vk.STypeSamplerCreateInfo,
			MagFilter: filters[state.MagFilter], MinFilter: filters[state.MinFilter], MipmapMode: mipmapModes[state.MipmapFilter],
			AddressModeU:     addressModes[state.AddressModeU],
			AddressModeV:     addressModes[state.AddressModeV],
			AddressModeW:     addressModes[state.AddressModeW],
			AnisotropyEnable: vk.Bool(state.MaxAnisotropy > 1) & d.adapter.features.core.SamplerAnisotropy,
			MaxAnisotropy:    min(float32(state.MaxAnisotropy), limits.MaxSamplerAnisotropy),
			CompareEnable:    vk.Bool(state.Compare != gpu.CompareUndefined), CompareOp: compareOps[state.Compare],
			MinLod: state.LODMinClamp, MaxLod: state.LODMaxClamp,
		})
		if err != nil {
			return nil, failure("create a sampler", err)
		}
		s = &sampler{device: d, handle: handle, state: *state}
		d.samplers[*state] = s
	}
	s.users++
	return s, nil
}

func (s *sampler) Destroy() { s.device.retire(s) }

func (s *sampler) free() {
	s.users--
	if s.users == 0 {
		delete(s.device.samplers, s.state)
		s.device.vk.DestroySampler(s.handle)
	}
}
