//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import (
	"reflect"
	"slices"
	"testing"
	"unsafe"
)

// A cLayout holds sizeof and offsetof as a C compiler gives them. An Array is at its count's offset.
type cLayout struct {
	typ     reflect.Type
	size    uintptr
	offsets []uintptr // of the fields that have names
}

func TestStructLayouts(t *testing.T) {
	for _, want := range cLayouts {
		var offsets []uintptr
		for f := range want.typ.Fields() {
			if f.Name != "_" {
				offsets = append(offsets, f.Offset)
			}
		}
		if want.typ.Size() != want.size || !slices.Equal(offsets, want.offsets) {
			t.Errorf("%v: got size %d, offsets %v; want %d, %v", want.typ, want.typ.Size(), offsets, want.size, want.offsets)
		}
	}
}

// pretend acts as if a release were loaded, until the test ends.
func pretend(t *testing.T, r Release) {
	was := loaded
	t.Cleanup(func() { loaded = was })
	loaded = r
}

func TestLayOutFollowsTheRelease(t *testing.T) {
	attributes := []VertexAttribute{{Format: 1, Offset: 2, ShaderLocation: 3}, {Format: 4, Offset: 5, ShaderLocation: 6}}
	for release, want := range map[Release][]uint64{
		Release27:     {1, 2, 3, 4, 5, 6},
		Release29_0_0: {0, 1, 2, 3, 0, 4, 5, 6},
		Release29_0_1: {0, 1, 2, 3, 0, 4, 5, 6},
	} {
		pretend(t, release)
		array := LayOut(attributes)
		words := slices.Clone(unsafe.Slice((*uint64)(unsafe.Pointer(array.data)), len(want)))
		for i := range words {
			words[i] &= 1<<32 - 1 // The rest may be padding.
		}
		if array.count != 2 || !slices.Equal(words, want) {
			t.Errorf("release %d: got %d elements in %v, want 2 in %v", release, array.count, words, want)
		}
	}
}

func TestNamedValues(t *testing.T) {
	texture := func(name string) uint32 { return uint32(TextureFormatNamed(name)) }
	vertex := func(name string) uint32 { return uint32(VertexFormatNamed(name)) }
	feature := func(name string) uint32 { return uint32(FeatureNamed(name)) }
	for _, c := range []struct {
		lookUp     func(string) uint32
		name       string
		in27, in29 uint32
	}{
		{texture, "r8unorm", 0x01, 0x01},
		{texture, "bgra8unorm-srgb", 0x18, 0x1c},
		{texture, "rg16unorm", 0x30003, 0x11},
		{texture, "unknown", 0, 0},
		{vertex, "unorm10-10-10-2", 0x28, 0x28},
		{feature, "shader-f16", 0x0a, 0x0b},
		{feature, "primitive-index", 0x3001f, 0x15},
		{feature, "immediates", 0x30001, 0x30001},
		{feature, "texture-formats-tier1", 0, 0x13},
	} {
		for release, want := range []uint32{Release27: c.in27, Release29_0_0: c.in29, Release29_0_1: c.in29} {
			pretend(t, Release(release))
			if got := c.lookUp(c.name); got != want {
				t.Errorf("%s in release %d: got %#x, want %#x", c.name, release, got, want)
			}
		}
	}
}
