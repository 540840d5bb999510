package texture

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/internal/texel"
	"github.com/glint/glint/runtime"
)

const loadAll = `
@group(0) @binding(0) var t: texture_2d<%s>;
@group(0) @binding(1) var<storage, read_write> results: array<vec4u>;

@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
	results[id.x + id.y * textureDimensions(t).x] = bitcast<vec4u>(textureLoad(t, id.xy, 0));
}`

// randomTexture returns a square texture of random bytes, and its texels by package texel.
func randomTexture(r rig.Rig, f gpu.TextureFormat, side int) (*runtime.Texture, []texel.Value) {
	info := f.Info()
	size, blockSide := int(info.BlockSize), int(info.BlockWidth)
	across := side / blockSide
	data := make([]byte, across*across*size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	values := make([]texel.Value, side*side)
	for i := range across * across {
		block := data[i*size:]
		if blockSide == 1 {
			values[i] = texel.For(f).Decode(block)
			continue
		}
		if f.Linear() == gpu.FormatBC7RGBAUnorm { // make its modes equally likely
			block[0] = (block[0] | 1) << (i % 8)
		}
		for j, v := range decompress(f, block) {
			values[(i/across*4+j/4)*side+i%across*4+j%4] = v
		}
	}
	t := r.Texture(runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: uint32(side), Height: uint32(side)}, Format: f, Usage: gpu.TextureBinding | gpu.TextureCopyDst,
	})
	r.OK(t.Write(runtime.TextureRegion{}, data))
	return t, values
}

func decompress(f gpu.TextureFormat, src []byte) (values [16]texel.Value) {
	var block texel.Block
	block.Decompress(f, src)
	codec := texel.For(texel.Decompressed(f))
	for i, fields := range block {
		bytes := []byte{byte(fields[0]), byte(fields[1]), byte(fields[2]), byte(fields[3])}
		if codec.Size == 8 {
			bytes, _ = binary.Append(nil, binary.LittleEndian, fields)
		}
		values[i] = codec.Decode(bytes)
	}
	return values
}

// toleranceOf returns how far a GPU's reading of a texel may be from the exact one.
func toleranceOf(f gpu.TextureFormat) float64 {
	switch info := f.Info(); {
	case f >= gpu.FormatBC1RGBAUnorm && f <= gpu.FormatBC5RGSnorm: // they may interpolate coarsely
		return 0.07
	case info.SRGB:
		return 0.005
	case info.Kind == gpu.KindFloat: // subnormal numbers may be flushed
		return 0x1p-14
	}
	return 1e-5
}

// The CPU driver decodes with package texel, so the other drivers are that package's check.
func TestEveryFormatLoads(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		pipelines := map[string]*runtime.ComputePipeline{}
		for _, scalar := range []string{"f32", "u32", "i32"} {
			pipelines[scalar] = r.Compute(fmt.Sprintf(loadAll, scalar), nil)
		}
		for _, f := range gpu.TextureFormats() {
			// Other depth formats cannot be written by a copy.
			info := f.Info()
			if !r.Features().Has(info.Requires) || info.Depth && f != gpu.FormatDepth16Unorm {
				continue
			}
			r.Run(f.String(), func(r rig.Rig) {
				scalar := scalars[info.Kind]
				side := 16
				if f >= gpu.FormatBC6HRGBUfloat { // enough blocks for each mode and most shapes
					side = 192
				}
				source, want := randomTexture(r, f, side)
				results := newResults(r, len(want))
				dispatch(r, pipelines[scalar], [3]uint32{uint32(side / 8), uint32(side / 8), 1}, r.Whole(source), results)
				for i, words := range rig.Read[result](r, results) {
					got, want := numbers(words, scalar), numbers(want[i], scalar)
					if info.Depth || info.Stencil {
						copy(want[1:], unknown[:])
					}
					if !near(got, want, toleranceOf(f)) {
						r.T.Fatalf("texel %d, %d: got %v, want %v", i%side, i/side, got, want)
					}
				}
			})
		}
	})
}

const copyThroughShader = `
@group(0) @binding(0) var source: texture_2d<%s>;
@group(0) @binding(1) var copy: texture_storage_2d<%v, write>;

@compute @workgroup_size(8, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
	textureStore(copy, id.xy, textureLoad(source, id.xy, 0));
}`

func TestEveryStorageFormatStores(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		for _, f := range gpu.TextureFormats() {
			if f.Capabilities(r.Features())&gpu.CanStorageWrite == 0 {
				continue
			}
			r.Run(f.String(), func(r rig.Rig) {
				codec := texel.For(f)
				scalar := scalars[f.Info().Kind]
				source, want := randomTexture(r, f, 8)
				stored := r.Texture(runtime.TextureDescriptor{Size: source.Size(), Format: f, Usage: gpu.TextureStorageBinding | gpu.TextureCopySrc})
				dispatch(r, r.Compute(fmt.Sprintf(copyThroughShader, scalar, f), nil), [3]uint32{1, 1, 1}, r.Whole(source), r.Whole(stored))
				data := r.Texels(stored, runtime.TextureRegion{}, len(want)*codec.Size)
				for i := range want {
					got, want := numbers(codec.Decode(data[i*codec.Size:]), scalar), numbers(want[i], scalar)
					// WGSL leaves open what a call does with a vector that holds a NaN.
					if !near(got, want, toleranceOf(f)) && !slices.ContainsFunc(want[:], math.IsNaN) {
						r.T.Fatalf("texel %d: got %v, want %v", i, got, want)
					}
				}
			})
		}
	})
}
