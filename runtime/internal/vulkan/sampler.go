//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package vulkan

import (
	"fmt"
	"sync"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/vk"
	"github.com/glint/glint/runtime/internal/driver"
)

// A sampler is shared by all who ask for its state, since a device may allow only 4000.
type sampler struct {
	device *device
	handle vk.Sampler
	state  gpu.SamplerState
	users  int // guarded by the set's mu
}

// A samplerSet holds the samplers of a device.
type samplerSet struct {
	creating sync.Mutex // held by CreateSampler, which on lavapipe waits for whatever is running

	mu      sync.Mutex
	byState map[gpu.SamplerState]*sampler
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

// CreateSampler is concurrent.
func (d *device) CreateSampler(state *gpu.SamplerState) (driver.Sampler, error) {
	set := &d.samplers
	set.creating.Lock()
	defer set.creating.Unlock()
	s, count := set.share(state)
	if s != nil {
		return s, nil
	}
	if uint32(count) >= d.adapter.limits.MaxSamplerAllocationCount {
		return nil, failure(fmt.Sprintf("create more than %d different samplers", count), vk.ErrorTooManyObjects)
	}
	handle, err := d.vk.CreateSampler(d.samplerInfo(state))
	if err != nil {
		return nil, failure("create a sampler", err)
	}
	s = &sampler{device: d, handle: handle, state: *state, users: 1}
	set.mu.Lock()
	defer set.mu.Unlock()
	set.byState[*state] = s
	return s, nil
}

// share adds a user to the sampler with a state, if there is one. It also counts the samplers.
func (set *samplerSet) share(state *gpu.SamplerState) (*sampler, int) {
	set.mu.Lock()
	defer set.mu.Unlock()
	s := set.byState[*state]
	if s != nil {
		s.users++
	}
	return s, len(set.byState)
}

func (d *device) samplerInfo(state *gpu.SamplerState) *vk.SamplerCreateInfo {
	return &vk.SamplerCreateInfo{
		SType:     vk.STypeSamplerCreateInfo,
		MagFilter: filters[state.MagFilter], MinFilter: filters[state.MinFilter], MipmapMode: mipmapModes[state.MipmapFilter],
		AddressModeU:     addressModes[state.AddressModeU],
		AddressModeV:     addressModes[state.AddressModeV],
		AddressModeW:     addressModes[state.AddressModeW],
		AnisotropyEnable: vk.Bool(state.MaxAnisotropy > 1) & d.adapter.features.core.SamplerAnisotropy,
		MaxAnisotropy:    min(float32(state.MaxAnisotropy), d.adapter.limits.MaxSamplerAnisotropy),
		CompareEnable:    vk.Bool(state.Compare != gpu.CompareUndefined), CompareOp: compareOps[state.Compare],
		MinLod: state.LODMinClamp, MaxLod: state.LODMaxClamp,
	}
}

func (s *sampler) Destroy() { s.device.retire(s) }

func (s *sampler) free() {
	set := &s.device.samplers
	set.mu.Lock()
	defer set.mu.Unlock()
	s.users--
	if s.users == 0 {
		delete(set.byState, s.state)
		s.device.disposer.add(s)
	}
}

func (s *sampler) dispose() { s.device.vk.DestroySampler(s.handle) }
