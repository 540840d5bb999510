package graphics

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// side is the width and height of a scene, whose vertices are in pixels.
const side = 8

const sceneSource = `
struct Out { @builtin(position) position: vec4f, @location(0) color: vec4f }
@vertex fn vs(@location(0) at: vec3f, @location(1) color: vec4f) -> Out {
  return Out(vec4f(at.x / 4 - 1, 1 - at.y / 4, at.z, 1), color);
}
@fragment fn fs(in: Out) -> @location(0) vec4f { return in.color; }`

type (
	rgba   [4]uint8
	vertex struct {
		X, Y, Z float32
		Color   rgba
	}
)

var (
	red     = rgba{255, 0, 0, 255}
	green   = rgba{0, 255, 0, 255}
	blue    = rgba{0, 0, 255, 255}
	white   = rgba{255, 255, 255, 255}
	letters = map[rgba]byte{{}: '.', red: 'R', green: 'G', blue: 'B', white: 'W'}
)

// box returns the two triangles of a rectangle, counter-clockwise as they are seen.
func box(x0, y0, x1, y1, z float32, c rgba) []vertex {
	return []vertex{{x0, y0, z, c}, {x0, y1, z, c}, {x1, y0, z, c}, {x1, y0, z, c}, {x0, y1, z, c}, {x1, y1, z, c}}
}

// column returns a box of the scene's height.
func column(x0, x1, z float32, c rgba) []vertex { return box(x0, 0, x1, side, z, c) }

func reversed(vs []vertex) []vertex {
	slices.Reverse(vs)
	return vs
}

// A scene is a small target, with descriptors that a test changes before it draws.
type scene struct {
	rig.Rig
	target *runtime.Texture
	desc   runtime.RenderPipelineDescriptor
	pass   runtime.RenderPassDescriptor
}

func newScene(r rig.Rig) *scene {
	s := &scene{Rig: r}
	s.target = s.attachment(gpu.FormatRGBA8Unorm, 1)
	s.desc = runtime.RenderPipelineDescriptor{
		Buffers: []gpu.VertexBufferLayout{{ArrayStride: 16, Attributes: []gpu.VertexAttribute{
			{Format: gpu.VertexFloat32x3}, {Format: gpu.VertexUnorm8x4, Offset: 12, ShaderLocation: 1},
		}}},
		Targets: []gpu.ColorTargetState{{Format: gpu.FormatRGBA8Unorm}},
	}
	s.desc.Vertex = r.Stage(sceneSource)
	s.desc.Fragment = s.desc.Vertex
	s.pass.ColorAttachments = []runtime.ColorAttachment{{View: r.Whole(s.target)}}
	return s
}

// scenes runs each test on every adapter, with a scene of its own.
func scenes(t *testing.T, tests map[string]func(*scene)) {
	rig.Each(t, func(r rig.Rig) {
		for _, name := range slices.Sorted(maps.Keys(tests)) {
			r.Run(name, func(r rig.Rig) { tests[name](newScene(r)) })
		}
	})
}

const textureUses = gpu.TextureCopySrc | gpu.TextureCopyDst | gpu.TextureBinding

func (s *scene) attachment(format gpu.TextureFormat, samples uint32) *runtime.Texture {
	s.T.Helper()
	return s.Texture(runtime.TextureDescriptor{
		Size: gpu.Extent3D{Width: side, Height: side}, Format: format, SampleCount: samples,
		Usage: textureUses | gpu.TextureRenderAttachment,
	})
}

// withDepth adds a depth-stencil attachment whose depth is cleared to 1.
func (s *scene) withDepth(format gpu.TextureFormat) *runtime.Texture {
	t := s.attachment(format, 1)
	s.desc.DepthStencil.Format = format
	s.pass.DepthStencilAttachment = runtime.DepthStencilAttachment{View: s.Whole(t), DepthClearValue: 1}
	return t
}

func (s *scene) vertices(vs ...[]vertex) *runtime.Buffer {
	return s.Buffer(gpu.BufferVertex, rig.Bytes(slices.Concat(vs...)...))
}

// render submits a pass that starts with the scene's pipeline set.
func (s *scene) render(record func(*runtime.RenderPass)) {
	s.T.Helper()
	s.Encode(rig.InRender(s.pass, func(p *runtime.RenderPass) {
		p.SetPipeline(s.Render(s.desc))
		record(p)
	}))
}

func (s *scene) drawIn(p *runtime.RenderPass, vs ...[]vertex) {
	b := s.vertices(vs...)
	p.SetVertexBuffer(0, b, 0, runtime.WholeSize)
	p.Draw(uint32(b.Size()/16), 1, 0, 0)
}

func (s *scene) draw(vs ...[]vertex) {
	s.T.Helper()
	s.render(func(p *runtime.RenderPass) { s.drawIn(p, vs...) })
}

func (s *scene) pixels(t *runtime.Texture, region runtime.TextureRegion) []rgba {
	s.T.Helper()
	var pixels []rgba
	for texel := range slices.Chunk(s.Texels(t, region, side*side*4), 4) {
		pixels = append(pixels, rgba(texel))
	}
	return pixels
}

// want compares the target with a picture in letters. The last row stands for the rest.
func (s *scene) want(rows ...string) {
	s.T.Helper()
	s.wantIn(s.target, runtime.TextureRegion{}, rows...)
}

func (s *scene) wantIn(t *runtime.Texture, region runtime.TextureRegion, rows ...string) {
	s.T.Helper()
	var want, got []byte
	for y, row := range slices.Collect(slices.Chunk(s.pixels(t, region), side)) {
		want, got = append(append(want, '\n'), rows[min(y, len(rows)-1)]...), append(got, '\n')
		for _, p := range row {
			got = append(got, cmp.Or(letters[p], '?'))
		}
	}
	if !bytes.Equal(want, got) {
		s.T.Errorf("want:%s\ngot:%s", want, got)
	}
}

// wantColor checks that every pixel is within rounding of a color.
func (s *scene) wantColor(want rgba) {
	s.T.Helper()
	for _, got := range s.pixels(s.target, runtime.TextureRegion{}) {
		for c := range got {
			if max(got[c], want[c])-min(got[c], want[c]) > 2 {
				s.T.Fatalf("want %v, got %v", want, got)
			}
		}
	}
}
