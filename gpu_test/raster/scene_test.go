package raster

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

const width, height = 96, 80

type vertex struct{ Position, Color [4]float32 }

// A scene is one draw into cleared attachments.
type scene struct {
	vertices  []vertex
	indices   []uint16
	instances uint32

	interpolation string // of the color
	fragment      string // statements that may change out
	input         string // a further parameter of the fragment shader
	output        string // a member of Output, beside the color
	clipDistances bool

	target       gpu.ColorTargetState // of a format with four bytes
	primitive    gpu.PrimitiveState
	depthStencil gpu.DepthStencilState
	multisample  gpu.MultisampleState
	viewport     [6]float32
	scissor      [4]uint32
	background   gpu.Color
}

func newScene() scene {
	return scene{
		instances: 1, interpolation: "perspective", target: gpu.ColorTargetState{Format: gpu.FormatRGBA8Unorm},
		viewport: [6]float32{0, 0, width, height, 0, 1}, scissor: [4]uint32{0, 0, width, height},
	}
}

func (s *scene) dualSource() bool {
	b := s.target.Blend
	return max(b.Color.SrcFactor, b.Color.DstFactor, b.Alpha.SrcFactor, b.Alpha.DstFactor) >= gpu.BlendSrc1
}

func (s *scene) needs() (f gpu.Features) {
	if s.clipDistances {
		f |= gpu.FeatureClipDistances
	}
	if strings.Contains(s.input, "primitive_index") {
		f |= gpu.FeaturePrimitiveIndex
	}
	if s.dualSource() {
		f |= gpu.FeatureDualSourceBlending
	}
	if s.primitive.UnclippedDepth {
		f |= gpu.FeatureDepthClipControl
	}
	return f
}

func (s *scene) source() string {
	var enables, clipMember, clipValue, second string
	color := "@location(0) color: vec4f,"
	if s.clipDistances {
		enables, clipMember = "enable clip_distances;", "@builtin(clip_distances) distances: array<f32, 2>"
		clipValue = ", array(color.r - 0.2, 0.9 - color.g)"
	}
	if s.needs().Has(gpu.FeaturePrimitiveIndex) {
		enables += "enable primitive_index;"
	}
	if s.dualSource() {
		enables += "enable dual_source_blending;"
		color = "@location(0) @blend_src(0) color: vec4f, @location(0) @blend_src(1) second: vec4f,"
		second = "out.second = color.gbar;"
	}
	return fmt.Sprintf(`%s
struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(%s) color: vec4f, %s }
struct Output { %s %s }

@vertex fn vertex(@location(0) position: vec4f, @location(1) color: vec4f, @builtin(instance_index) i: u32) -> Varyings {
	return Varyings(position + f32(i) * vec4f(0.25, -0.125, 0.0625, 0), color%s);
}

@fragment fn fragment(@builtin(position) position: vec4f, @builtin(front_facing) front: bool,
		@location(0) @interpolate(%[2]s) color: vec4f, %[9]s) -> Output {
	var out: Output;
	out.color = color;
	%[7]s
	%[8]s
	return out;
}`, enables, s.interpolation, clipMember, color, s.output, clipValue, second, s.fragment, s.input)
}

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func (s *scene) pipeline(t *testing.T, dev *runtime.Device) *runtime.RenderPipeline {
	stage := runtime.ProgrammableStage{Module: must(shader.Compile("scene.wgsl", s.source()))(t)}
	return must(dev.CreateRenderPipeline(runtime.RenderPipelineDescriptor{
		Vertex: stage, Fragment: stage, Targets: []gpu.ColorTargetState{s.target},
		Primitive: s.primitive, DepthStencil: s.depthStencil, Multisample: s.multisample,
		Buffers: []gpu.VertexBufferLayout{{}, {ArrayStride: 32, Attributes: []gpu.VertexAttribute{
			{Format: gpu.VertexFloat32x4}, {Format: gpu.VertexFloat32x4, Offset: 16, ShaderLocation: 1},
		}}},
	}))(t)
}

// draw returns the picture's bytes.
func (s *scene) draw(t *testing.T, dev *runtime.Device) []byte {
	attachment := func(f gpu.TextureFormat, samples uint32) *runtime.TextureView {
		return must(must(dev.CreateTexture(runtime.TextureDescriptor{
			Size: gpu.Extent3D{Width: width, Height: height}, Format: f, SampleCount: samples,
			Usage: gpu.TextureRenderAttachment | gpu.TextureCopySrc,
		}))(t).CreateView(runtime.TextureViewDescriptor{}))(t)
	}
	picture := attachment(s.target.Format, 1)
	desc := runtime.RenderPassDescriptor{ColorAttachments: []runtime.ColorAttachment{{View: picture, ClearValue: s.background}}}
	if c := &desc.ColorAttachments[0]; s.multisample.Count > 1 {
		c.View, c.ResolveTarget = attachment(s.target.Format, s.multisample.Count), picture
	}
	if f := s.depthStencil.Format; f != gpu.FormatUndefined {
		desc.DepthStencilAttachment.View = attachment(f, s.multisample.Count)
		if f.Info().Depth {
			desc.DepthStencilAttachment.DepthClearValue = 0.625
		}
	}
	buffer := func(usage gpu.BufferUsage, data []byte) *runtime.Buffer {
		return must(dev.CreateBuffer(runtime.BufferDescriptor{Usage: usage, Contents: data}))(t)
	}

	e := dev.CreateCommandEncoder("")
	pass := e.BeginRenderPass(desc)
	pass.SetPipeline(s.pipeline(t, dev))
	pass.SetVertexBuffer(1, buffer(gpu.BufferVertex, must(binary.Append(nil, binary.LittleEndian, s.vertices))(t)), 0, runtime.WholeSize)
	pass.SetViewport(s.viewport[0], s.viewport[1], s.viewport[2], s.viewport[3], s.viewport[4], s.viewport[5])
	pass.SetScissorRect(s.scissor[0], s.scissor[1], s.scissor[2], s.scissor[3])
	pass.SetBlendConstant(gpu.Color{R: 0.2, G: 0.4, B: 0.8, A: 0.6})
	pass.SetStencilReference(1)
	if s.indices != nil {
		indices := buffer(gpu.BufferIndex, must(binary.Append(nil, binary.LittleEndian, s.indices))(t))
		pass.SetIndexBuffer(indices, gpu.IndexUint16, 0, runtime.WholeSize)
		pass.DrawIndexed(uint32(len(s.indices)), s.instances, 0, 0, 0)
	} else {
		pass.Draw(uint32(len(s.vertices)), s.instances, 0, 0)
	}
	pass.End()
	if err := dev.Submit(must(e.Finish())(t)); err != nil {
		t.Fatal(err)
	}
	pixels := make([]byte, 4*width*height)
	if err := picture.Texture().Read(t.Context(), runtime.TextureRegion{}, pixels); err != nil {
		t.Fatal(err)
	}
	return pixels
}
