package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime/internal/driver"
)

// SamplerDescriptor describes a sampler.
type SamplerDescriptor struct {
	Label string
	gpu.SamplerState
}

// A Sampler tells a shader how to filter a texture.
type Sampler struct {
	*object
	filtering, comparison bool
}

// CreateSampler makes a sampler.
func (d *Device) CreateSampler(desc SamplerDescriptor) (*Sampler, error) {
	return build(d, name{"sampler", desc.Label}, func(n name) (*Sampler, error) {
		s := desc.SamplerState
		s.MaxAnisotropy = min(max(s.MaxAnisotropy, 1), 16) // WebGPU clamps it, and no GPU has more.
		s.LODMaxClamp = cmp.Or(s.LODMaxClamp, 32)
		if s.LODMaxClamp == gpu.BaseLevelOnly {
			s.LODMaxClamp = 0
		}
		if err := checkSampler(&s); err != nil {
			return nil, err
		}
		o, err := d.createUnlocked(n, func() (driver.Object, error) { return d.raw.CreateSampler(&s) })
		return &Sampler{
			object:     o,
			filtering:  slices.Contains(filters(&s), gpu.FilterLinear),
			comparison: s.Compare != gpu.CompareUndefined,
		}, err
	})
}

func filters(s *gpu.SamplerState) []gpu.FilterMode {
	return []gpu.FilterMode{s.MagFilter, s.MinFilter, s.MipmapFilter}
}

func checkSampler(s *gpu.SamplerState) error {
	switch {
	case !finite(s.LODMinClamp, s.LODMaxClamp):
		return errors.New("the LOD clamps must be finite")
	case s.LODMinClamp < 0:
		return fmt.Errorf("LODMinClamp %g is negative", s.LODMinClamp)
	case s.LODMaxClamp < s.LODMinClamp:
		return fmt.Errorf("LODMaxClamp %g is below LODMinClamp %g", s.LODMaxClamp, s.LODMinClamp)
	case s.MaxAnisotropy > 1 && slices.Contains(filters(s), gpu.FilterNearest):
		return errors.New("with MaxAnisotropy above 1, all three filters must be linear")
	}
	return cmp.Or(
		checkEnum("an address mode", max(s.AddressModeU, s.AddressModeV, s.AddressModeW), gpu.AddressMirrorRepeat),
		checkEnum("a filter", slices.Max(filters(s)), gpu.FilterLinear),
		checkEnum("Compare", s.Compare, gpu.CompareAlways))
}

func finite[T float32 | float64](values ...T) bool {
	for _, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return false
		}
	}
	return true
}

func (s *Sampler) ref() *object {
	if s == nil {
		return nil
	}
	return s.object
}
