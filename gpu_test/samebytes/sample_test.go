package samebytes

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/golden"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// A lookup is a way to sample. In its call, p is a vec3f that changes over the picture,
// slowly at one corner and quickly at the other.
type lookup struct {
	texture   string
	dimension gpu.ViewDimension
	call      string
}

var lookups = []lookup{
	{"texture_2d", gpu.View2D, "textureSample(t, s, p.xy)"},
	{"texture_2d", gpu.View2D, "textureSampleBias(t, s, p.xy, p.z, vec2(3, -2))"},
	{"texture_2d", gpu.View2D, "textureSampleLevel(t, s, p.xy, p.z)"},
	{"texture_2d", gpu.View2D, "textureSampleGrad(t, s, p.xy, p.yz / 40, p.zx / 9)"},
	{"texture_2d", gpu.View2D, "textureSampleBaseClampToEdge(t, s, p.xy)"},
	{"texture_2d", gpu.View2D, "textureGather(1, t, s, p.xy)"},
	{"texture_2d_array", gpu.View2DArray, "textureSample(t, s, p.xy, i32(p.z))"},
	{"texture_cube", gpu.ViewCube, "textureSample(t, s, sin(p))"},
	{"texture_3d", gpu.View3D, "textureSample(t, s, p)"},
}

const sampleSource = `
@group(0) @binding(0) var t: %s<f32>;
@group(0) @binding(1) var s: sampler;
@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
	return vec4f(vec2f(vec2(i %% 2, i / 2)) * 4 - 1, 0, 1);
}
@fragment fn sample(@builtin(position) at: vec4f) -> @location(0) vec4f {
	let p = vec3f(at.x * at.x * 0.003 - 1.3, at.y * at.x * 0.0021 - 0.4, at.y * 0.11 - 0.7);
	return %s;
}`

func TestSampling(t *testing.T) {
	cpu := golden.Open(t, runtime.Options{Driver: "cpu"})
	random := rand.New(rand.NewPCG(1, 6))
	formats := []gpu.TextureFormat{
		gpu.FormatRGBA8Unorm, gpu.FormatBGRA8UnormSRGB, gpu.FormatRGBA16Float, gpu.FormatRGB10A2Unorm, gpu.FormatRG8Snorm,
	}
	var sums []uint32
	for _, l := range lookups {
		m := must(shader.Compile("sample.wgsl", fmt.Sprintf(sampleSource, l.texture, l.call)))(t)
		render := must(pipeline.NewRender(cpu, m, pipeline.RenderOptions{Format: gpu.FormatRGBA32Float}))(t)
		for _, format := range formats {
			view := randomTexture(t, cpu, random, format, l.dimension)
			for range 5 {
				sampler := must(cpu.CreateSampler(runtime.SamplerDescriptor{SamplerState: randomSampler(random)}))(t)
				sums = append(sums, checksum(draw(t, cpu, render, pipeline.Bindings{"t": view, "s": sampler})))
			}
		}
	}
	golden.Values(t, "sampling", sums)
}

func randomSampler(random *rand.Rand) gpu.SamplerState {
	mode := func() gpu.AddressMode {
		return []gpu.AddressMode{gpu.AddressClampToEdge, gpu.AddressRepeat, gpu.AddressMirrorRepeat}[random.IntN(3)]
	}
	filter := func() gpu.FilterMode { return []gpu.FilterMode{gpu.FilterNearest, gpu.FilterLinear}[random.IntN(2)] }
	s := gpu.SamplerState{AddressModeU: mode(), AddressModeV: mode(), AddressModeW: mode()}
	s.MagFilter, s.MinFilter, s.MipmapFilter = gpu.FilterLinear, gpu.FilterLinear, gpu.FilterLinear
	switch random.IntN(4) {
	case 0:
		s.MaxAnisotropy = 8
	case 1:
		s.MagFilter, s.MinFilter, s.MipmapFilter = filter(), filter(), filter()
	case 2:
		s.LODMinClamp, s.LODMaxClamp = 0.25, 1.5
	}
	return s
}

func randomTexture(t *testing.T, dev *runtime.Device, random *rand.Rand, format gpu.TextureFormat, dimension gpu.ViewDimension) *runtime.TextureView {
	desc := runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: 24, Height: 16, DepthOrArrayLayers: 1}, Format: format, MipLevelCount: 4,
		Usage: gpu.TextureBinding | gpu.TextureCopyDst,
	}
	if dimension != gpu.View2D {
		desc.Size.Height, desc.Size.DepthOrArrayLayers = 24, 6
	}
	if dimension == gpu.View3D {
		desc.Dimension = gpu.Texture3D
	}
	texture := must(dev.CreateTexture(desc))(t)
	for level := range desc.MipLevelCount {
		depth := desc.Size.DepthOrArrayLayers
		if dimension == gpu.View3D {
			depth = max(depth>>level, 1)
		}
		data := make([]byte, (desc.Size.Width>>level)*(desc.Size.Height>>level)*depth*format.Info().BlockSize)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		if err := texture.Write(runtime.TextureRegion{MipLevel: level}, data); err != nil {
			t.Fatal(err)
		}
	}
	return must(texture.CreateView(runtime.TextureViewDescriptor{Dimension: dimension}))(t)
}

func draw(t *testing.T, dev *runtime.Device, render *pipeline.Render, b pipeline.Bindings) []float32 {
	const size = 48
	target := must(dev.CreateTexture(runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: size, Height: size}, Format: gpu.FormatRGBA32Float,
		Usage: gpu.TextureRenderAttachment | gpu.TextureCopySrc,
	}))(t)
	if err := render.Draw(must(target.CreateView(runtime.TextureViewDescriptor{}))(t), pipeline.Draw{Count: 3}, b); err != nil {
		t.Fatal(err)
	}
	bytes, values := make([]byte, 16*size*size), make([]float32, 4*size*size)
	if err := target.Read(t.Context(), runtime.TextureRegion{}, bytes); err != nil {
		t.Fatal(err)
	}
	must(binary.Decode(bytes, binary.LittleEndian, values))(t)
	return values
}
