//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import (
	"slices"
	"strings"
)

// A named is an enumerant, with its value in each release, or zero in one that lacks it.
type named[E ~uint32] struct {
	name   string // in lower case, without punctuation
	values [numReleases]E
}

func lookUp[E ~uint32](sorted []named[E], name string) E {
	i, found := slices.BinarySearchFunc(sorted, strings.ReplaceAll(name, "-", ""), func(n named[E], name string) int {
		return strings.Compare(n.name, name)
	})
	if !found {
		return 0
	}
	return sorted[i].values[loaded]
}

// TextureFormatNamed returns the format that WebGPU calls name, or zero if the library lacks it.
func TextureFormatNamed(name string) TextureFormat { return lookUp(textureFormats, name) }

// VertexFormatNamed returns the format that WebGPU calls name, or zero if the library lacks it.
func VertexFormatNamed(name string) VertexFormat { return lookUp(vertexFormats, name) }

// FeatureNamed returns the feature that WebGPU or wgpu.h calls name, such as
// "shader-f16" or "immediates", or zero if the library lacks it. No adapter has feature zero.
func FeatureNamed(name string) FeatureName { return lookUp(featureNames, name) }
