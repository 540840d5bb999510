//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpunative

import (
	"reflect"
	"slices"
	"testing"
)

// layouts holds sizeof and offsetof as a C compiler gives them for the headers
// of wgpu-native 27 on a 64-bit platform. An Array is at its count's offset.
var layouts = []struct {
	typ     reflect.Type
	size    uintptr
	offsets []uintptr
}{
	{reflect.TypeFor[String](), 16, []uintptr{0, 8}},
	{reflect.TypeFor[Chain](), 16, []uintptr{0, 8}},
	{reflect.TypeFor[callbackInfo](), 40, []uintptr{0, 8, 12, 16, 24, 32}},
	{reflect.TypeFor[errorCallbackInfo](), 32, []uintptr{0, 8, 16, 24}},
	{reflect.TypeFor[InstanceDescriptor](), 32, []uintptr{0, 8}},
	{reflect.TypeFor[InstanceCapabilities](), 24, []uintptr{0, 8, 16}},
	{reflect.TypeFor[InstanceExtras](), 88, []uintptr{0, 16, 24, 32, 36, 40, 48, 64, 68, 72, 80}},
	{reflect.TypeFor[AdapterInfo](), 88, []uintptr{0, 8, 24, 40, 56, 72, 76, 80, 84}},
	{reflect.TypeFor[Limits](), 152, []uintptr{0, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60, 64, 72, 80, 84, 88, 96, 104, 108, 112, 116, 120, 124, 128, 132, 136, 140, 144}},
	{reflect.TypeFor[NativeLimits](), 24, []uintptr{0, 16, 20}},
	{reflect.TypeFor[DeviceDescriptor](), 144, []uintptr{0, 8, 24, 40, 48, 72, 112}},
	{reflect.TypeFor[QueueDescriptor](), 24, []uintptr{0, 8}},
	{reflect.TypeFor[BufferDescriptor](), 48, []uintptr{0, 8, 24, 32, 40}},
	{reflect.TypeFor[Extent3D](), 12, []uintptr{0, 4, 8}},
	{reflect.TypeFor[Origin3D](), 12, []uintptr{0, 4, 8}},
	{reflect.TypeFor[TextureDescriptor](), 80, []uintptr{0, 8, 24, 32, 36, 48, 52, 56, 64}},
	{reflect.TypeFor[TextureViewDescriptor](), 64, []uintptr{0, 8, 24, 28, 32, 36, 40, 44, 48, 56}},
	{reflect.TypeFor[SamplerDescriptor](), 64, []uintptr{0, 8, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60}},
	{reflect.TypeFor[QuerySetDescriptor](), 32, []uintptr{0, 8, 24, 28}},
	{reflect.TypeFor[TexelCopyBufferLayout](), 16, []uintptr{0, 8, 12}},
	{reflect.TypeFor[TexelCopyBufferInfo](), 24, []uintptr{0, 16}},
	{reflect.TypeFor[TexelCopyTextureInfo](), 32, []uintptr{0, 8, 12, 24}},
	{reflect.TypeFor[Color](), 32, []uintptr{0, 8, 16, 24}},
	{reflect.TypeFor[ComputePassDescriptor](), 32, []uintptr{0, 8, 24}},
	{reflect.TypeFor[TimestampWrites](), 16, []uintptr{0, 8, 12}},
	{reflect.TypeFor[RenderPassDescriptor](), 64, []uintptr{0, 8, 24, 40, 48, 56}},
	{reflect.TypeFor[RenderPassColorAttachment](), 72, []uintptr{0, 8, 16, 24, 32, 36, 40}},
	{reflect.TypeFor[RenderPassDepthStencilAttachment](), 40, []uintptr{0, 8, 12, 16, 20, 24, 28, 32, 36}},
	{reflect.TypeFor[SurfaceDescriptor](), 24, []uintptr{0, 8}},
	{reflect.TypeFor[SurfaceSourceMetalLayer](), 24, []uintptr{0, 16}},
	{reflect.TypeFor[SurfaceSourceWindowsHWND](), 32, []uintptr{0, 16, 24}},
	{reflect.TypeFor[SurfaceSourceXlibWindow](), 32, []uintptr{0, 16, 24}},
	{reflect.TypeFor[SurfaceSourceWaylandSurface](), 32, []uintptr{0, 16, 24}},
	{reflect.TypeFor[SurfaceCapabilities](), 64, []uintptr{0, 8, 16, 32, 48}},
	{reflect.TypeFor[SurfaceConfiguration](), 64, []uintptr{0, 8, 16, 24, 32, 36, 40, 56, 60}},
	{reflect.TypeFor[SurfaceTexture](), 24, []uintptr{0, 8, 16}},
	{reflect.TypeFor[BindGroupLayoutDescriptor](), 40, []uintptr{0, 8, 24}},
	{reflect.TypeFor[BindGroupLayoutEntry](), 112, []uintptr{0, 8, 16, 24, 48, 64, 88}},
	{reflect.TypeFor[BufferBindingLayout](), 24, []uintptr{0, 8, 12, 16}},
	{reflect.TypeFor[SamplerBindingLayout](), 16, []uintptr{0, 8}},
	{reflect.TypeFor[TextureBindingLayout](), 24, []uintptr{0, 8, 12, 16}},
	{reflect.TypeFor[StorageTextureBindingLayout](), 24, []uintptr{0, 8, 12, 16}},
	{reflect.TypeFor[BindGroupDescriptor](), 48, []uintptr{0, 8, 24, 32}},
	{reflect.TypeFor[BindGroupEntry](), 56, []uintptr{0, 8, 16, 24, 32, 40, 48}},
	{reflect.TypeFor[PipelineLayoutDescriptor](), 40, []uintptr{0, 8, 24}},
	{reflect.TypeFor[PipelineLayoutExtras](), 32, []uintptr{0, 16}},
	{reflect.TypeFor[PushConstantRange](), 16, []uintptr{0, 8, 12}},
	{reflect.TypeFor[ShaderModuleDescriptor](), 24, []uintptr{0, 8}},
	{reflect.TypeFor[ShaderSourceWGSL](), 32, []uintptr{0, 16}},
	{reflect.TypeFor[ConstantEntry](), 32, []uintptr{0, 8, 24}},
	{reflect.TypeFor[ProgrammableStageDescriptor](), 48, []uintptr{0, 8, 16, 32}},
	{reflect.TypeFor[ComputePipelineDescriptor](), 80, []uintptr{0, 8, 24, 32}},
	{reflect.TypeFor[RenderPipelineDescriptor](), 168, []uintptr{0, 8, 24, 32, 96, 128, 136, 160}},
	{reflect.TypeFor[VertexState](), 64, []uintptr{0, 8, 16, 32, 48}},
	{reflect.TypeFor[VertexBufferLayout](), 32, []uintptr{0, 8, 16}},
	{reflect.TypeFor[VertexAttribute](), 24, []uintptr{0, 8, 16}},
	{reflect.TypeFor[PrimitiveState](), 32, []uintptr{0, 8, 12, 16, 20, 24}},
	{reflect.TypeFor[DepthStencilState](), 72, []uintptr{0, 8, 12, 16, 20, 36, 52, 56, 60, 64, 68}},
	{reflect.TypeFor[StencilFaceState](), 16, []uintptr{0, 4, 8, 12}},
	{reflect.TypeFor[MultisampleState](), 24, []uintptr{0, 8, 12, 16}},
	{reflect.TypeFor[FragmentState](), 64, []uintptr{0, 8, 16, 32, 48}},
	{reflect.TypeFor[ColorTargetState](), 32, []uintptr{0, 8, 16, 24}},
	{reflect.TypeFor[BlendState](), 24, []uintptr{0, 12}},
	{reflect.TypeFor[BlendComponent](), 12, []uintptr{0, 4, 8}},
}

func TestStructLayouts(t *testing.T) {
	for _, want := range layouts {
		var offsets []uintptr
		for f := range want.typ.Fields() {
			offsets = append(offsets, f.Offset)
		}
		if want.typ.Size() != want.size || !slices.Equal(offsets, want.offsets) {
			t.Errorf("%v: got size %d, offsets %v; want %d, %v", want.typ, want.typ.Size(), offsets, want.size, want.offsets)
		}
	}
}

func TestFormatValues(t *testing.T) {
	for name, want := range map[string]TextureFormat{
		"r8unorm": 0x01, "bgra8unorm-srgb": 0x18, "depth32float-stencil8": 0x2b, "bc7-rgba-unorm-srgb": 0x39,
		"astc-12x12-unorm-srgb": 0x5f, "r16unorm": 0x30001, "rgba16snorm": 0x30006, "unknown": 0,
	} {
		if got := TextureFormatNamed(name); got != want {
			t.Errorf("texture format %s: got %#x, want %#x", name, got, want)
		}
	}
	for name, want := range map[string]VertexFormat{"uint8": 0x01, "float32x3": 0x1e, "unorm8x4-bgra": 0x29, "unknown": 0} {
		if got := VertexFormatNamed(name); got != want {
			t.Errorf("vertex format %s: got %#x, want %#x", name, got, want)
		}
	}
}
