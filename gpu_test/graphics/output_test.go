package graphics

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

var depthFormats = []gpu.TextureFormat{
	gpu.FormatDepth16Unorm, gpu.FormatDepth24Plus, gpu.FormatDepth24PlusStencil8, gpu.FormatDepth32Float, gpu.FormatDepth32FloatStencil8,
}

// compared says which of a lower, an equal and a higher value pass each function.
var compared = map[gpu.CompareFunction]string{
	gpu.CompareNever: "........", gpu.CompareLess: "RR......", gpu.CompareEqual: "...GG...", gpu.CompareLessEqual: "RR.GG...",
	gpu.CompareGreater: "......BB", gpu.CompareNotEqual: "RR....BB", gpu.CompareGreaterEqual: "...GG.BB", gpu.CompareAlways: "RR.GG.BB",
}

func (s *scene) wantDepth(t *runtime.Texture, want float32) {
	s.T.Helper()
	got := s.Texels(t, runtime.TextureRegion{}, side*side*4)
	if z := math.Float32frombits(binary.LittleEndian.Uint32(got)); math.Abs(float64(z-want)) > 1e-6 {
		s.T.Errorf("want the depth %g, got %g", want, z)
	}
}

func TestDepth(t *testing.T) {
	tests := map[string]func(*scene){
		"not written": func(s *scene) {
			depth := s.withDepth(gpu.FormatDepth32Float)
			s.desc.DepthStencil.DepthCompare = gpu.CompareLess
			s.draw(column(0, 8, 0.25, red), column(4, 8, 0.75, blue))
			s.want("RRRRBBBB")
			s.wantDepth(depth, 1)
		},
		"range of the viewport, with no fragment stage": func(s *scene) {
			depth := s.withDepth(gpu.FormatDepth32Float)
			s.desc.DepthStencil.DepthWrite, s.desc.DepthStencil.DepthCompare = true, gpu.CompareAlways
			s.desc.Fragment, s.desc.Targets, s.pass.ColorAttachments = runtime.ProgrammableStage{}, nil, nil
			s.render(func(p *runtime.RenderPass) {
				p.SetViewport(0, 0, side, side, 0.5, 0.75)
				s.drawIn(p, column(0, 8, 0.5, red))
			})
			s.wantDepth(depth, 0.625)
		},
		"frag_depth is clamped to the viewport": func(s *scene) {
			depth := s.withDepth(gpu.FormatDepth32Float)
			s.desc.DepthStencil.DepthWrite, s.desc.DepthStencil.DepthCompare = true, gpu.CompareAlways
			s.desc.Fragment = s.Stage(`@fragment fn fs() -> @builtin(frag_depth) f32 { return 0.875; }`)
			s.desc.Targets[0].WriteMask = gpu.WriteNone
			s.draw(column(0, 8, 0.5, red))
			s.wantDepth(depth, 0.875)
			s.want("........")
			s.render(func(p *runtime.RenderPass) {
				p.SetViewport(0, 0, side, side, 0, 0.75)
				s.drawIn(p, column(0, 8, 0.5, red))
			})
			s.wantDepth(depth, 0.75)
		},
		"bias": func(s *scene) {
			depth := s.withDepth(gpu.FormatDepth32Float)
			d := &s.desc.DepthStencil
			d.DepthWrite, d.DepthCompare, d.DepthBias = true, gpu.CompareAlways, 1<<23
			s.draw(column(0, 8, 0.25, red)) // where a unit is 2^-25
			s.wantDepth(depth, 0.5)
			d.DepthBiasClamp = 0.125
			s.draw(column(0, 8, 0.25, red))
			s.wantDepth(depth, 0.375)
			d.DepthBias, d.DepthBiasClamp, d.DepthBiasSlopeScale = 0, 0, 2
			s.draw([]vertex{{0, 0, 0, red}, {0, 8, 0, red}, {8, 0, 0.5, red}})
			s.wantDepth(depth, 0.5/16+2.0/16)
		},
		"read-only and sampled": func(s *scene) {
			depth := s.withDepth(gpu.FormatDepth32Float)
			s.desc.DepthStencil.DepthWrite, s.desc.DepthStencil.DepthCompare = true, gpu.CompareLess
			s.draw(column(0, 2, 0.25, red), column(2, 4, 0.75, red))
			s.desc.DepthStencil.DepthWrite, s.pass.DepthStencilAttachment.DepthReadOnly = false, true
			s.desc.Fragment = s.Stage(`@group(0) @binding(0) var depth: texture_depth_2d;
				@fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
				  return select(vec4f(0, 0, 1, 1), vec4f(0, 1, 0, 1), textureLoad(depth, vec2u(p.xy), 0) < 1);
				}`)
			s.render(func(p *runtime.RenderPass) {
				p.SetBindGroup(0, s.Group(s.Render(s.desc).BindGroupLayout(0), s.Whole(depth)))
				s.drawIn(p, column(0, 8, 0.5, red))
			})
			s.want("..GGBBBB")
		},
		"kept or discarded": func(s *scene) {
			depth := s.withDepth(gpu.FormatDepth32Float)
			s.draw(three)
			s.pass.DepthStencilAttachment.DepthLoadOp, s.pass.DepthStencilAttachment.DepthClearValue = gpu.LoadKeep, 0.5
			s.draw(three)
			s.wantDepth(depth, 1)
			s.pass.DepthStencilAttachment.DepthStoreOp = gpu.StoreDiscard
			s.draw(three)
			s.wantDepth(depth, 0)
		},
	}
	for compare, want := range compared {
		tests[compare.String()] = func(s *scene) {
			s.withDepth(gpu.FormatDepth32Float)
			s.desc.DepthStencil.DepthCompare, s.pass.DepthStencilAttachment.DepthClearValue = compare, 0.5
			s.draw(column(0, 2, 0.25, red), column(3, 5, 0.5, green), column(6, 8, 0.75, blue))
			s.want(want)
		}
	}
	for _, format := range depthFormats {
		tests[format.String()] = func(s *scene) {
			s.Need(format.Info().Requires)
			s.withDepth(format)
			s.desc.DepthStencil.DepthWrite, s.desc.DepthStencil.DepthCompare = true, gpu.CompareLess
			s.draw(column(0, 4, 0.5, red), column(2, 8, 0.75, blue), column(3, 5, 0.25, green))
			s.want("RRRGGBBB")
		}
	}
	scenes(t, tests)
}

func (s *scene) wantStencil(t *runtime.Texture, row ...byte) {
	s.T.Helper()
	rig.Equal(s.Rig, s.Texels(t, runtime.TextureRegion{Aspect: gpu.AspectStencilOnly}, side*side)[:side], row...)
}

func TestStencil(t *testing.T) {
	tests := map[string]func(*scene){
		"faces and masks": func(s *scene) {
			stencil := s.withDepth(gpu.FormatStencil8)
			d := &s.desc.DepthStencil
			d.StencilFront = gpu.StencilFaceState{Compare: gpu.CompareEqual, PassOp: gpu.StencilInvert}
			d.StencilBack = gpu.StencilFaceState{Compare: gpu.CompareNotEqual, FailOp: gpu.StencilZero}
			d.StencilReadMask, d.StencilWriteMask, s.pass.DepthStencilAttachment.StencilClearValue = 0x0f, 0xf0, 0x35
			s.render(func(p *runtime.RenderPass) {
				p.SetStencilReference(0x75)
				s.drawIn(p, column(0, 2, 0, red), reversed(column(6, 8, 0, blue)))
			})
			s.want("RR......")
			s.wantStencil(stencil, 0xc5, 0xc5, 0x35, 0x35, 0x35, 0x35, 0x05, 0x05)
		},
		"no bits": func(s *scene) {
			stencil := s.withDepth(gpu.FormatStencil8)
			s.desc.DepthStencil.StencilFront.PassOp, s.desc.DepthStencil.StencilWriteMask = gpu.StencilInvert, gpu.NoBits
			s.draw(three)
			s.wantStencil(stencil, make([]byte, side)...)
		},
	}
	for _, format := range []gpu.TextureFormat{gpu.FormatDepth24PlusStencil8, gpu.FormatDepth32FloatStencil8} {
		tests["depth fails in "+format.String()] = func(s *scene) {
			s.Need(format.Info().Requires)
			stencil := s.withDepth(format)
			d, a := &s.desc.DepthStencil, &s.pass.DepthStencilAttachment
			d.DepthCompare, a.DepthClearValue, a.StencilClearValue = gpu.CompareLess, 0.5, 5
			d.StencilFront = gpu.StencilFaceState{DepthFailOp: gpu.StencilDecrementClamp, PassOp: gpu.StencilIncrementClamp}
			s.draw(column(0, 2, 0.25, red), column(6, 8, 0.75, blue))
			s.wantStencil(stencil, 6, 6, 5, 5, 5, 5, 4, 4)
			a.DepthReadOnly, a.StencilLoadOp = true, gpu.LoadKeep
			s.draw(column(1, 3, 0.25, red), column(5, 7, 0.75, blue))
			s.wantStencil(stencil, 6, 7, 6, 5, 5, 4, 3, 4)
		}
	}
	for op, want := range map[gpu.StencilOperation][3]byte{ // from 0, 5 and 255
		gpu.StencilKeep: {0, 5, 255}, gpu.StencilZero: {0, 0, 0}, gpu.StencilReplace: {9, 9, 9}, gpu.StencilInvert: {255, 250, 0},
		gpu.StencilIncrementClamp: {1, 6, 255}, gpu.StencilDecrementClamp: {0, 4, 254},
		gpu.StencilIncrementWrap: {1, 6, 0}, gpu.StencilDecrementWrap: {255, 4, 254},
	} {
		tests[op.String()] = func(s *scene) {
			stencil := s.withDepth(gpu.FormatStencil8)
			s.OK(stencil.Write(runtime.TextureRegion{}, bytes.Repeat([]byte{0, 5, 255, 0, 5, 255, 7, 7}, side)))
			s.desc.DepthStencil.StencilFront.PassOp, s.pass.DepthStencilAttachment.StencilLoadOp = op, gpu.LoadKeep
			s.render(func(p *runtime.RenderPass) {
				p.SetStencilReference(9)
				s.drawIn(p, column(0, 3, 0, red))
			})
			s.wantStencil(stencil, want[0], want[1], want[2], 0, 5, 255, 7, 7)
		}
	}
	for compare, want := range compared {
		tests[compare.String()] = func(s *scene) {
			s.withDepth(gpu.FormatStencil8)
			s.desc.DepthStencil.StencilFront.Compare, s.pass.DepthStencilAttachment.StencilClearValue = compare, 1
			s.render(func(p *runtime.RenderPass) {
				for i := range uint32(3) {
					p.SetStencilReference(i)
					s.drawIn(p, three[6*i:][:6])
				}
			})
			s.want(want)
		}
	}
	scenes(t, tests)
}

func colorOf(c rgba) gpu.Color {
	return gpu.Color{R: float64(c[0]) / 255, G: float64(c[1]) / 255, B: float64(c[2]) / 255, A: float64(c[3]) / 255}
}

func TestBlending(t *testing.T) {
	src, dst, constant, src1 := rgba{200, 100, 50, 150}, rgba{40, 160, 220, 180}, rgba{30, 90, 250, 60}, rgba{51, 102, 153, 204}
	all := func(v uint8) rgba { return rgba{v, v, v, v} }
	weights := map[gpu.BlendFactor]rgba{
		gpu.BlendZero: {}, gpu.BlendOne: white, gpu.BlendSrcAlphaSaturated: {75, 75, 75, 255},
		gpu.BlendSrc: src, gpu.BlendSrcAlpha: all(src[3]), gpu.BlendDst: dst, gpu.BlendDstAlpha: all(dst[3]),
		gpu.BlendConstant: constant, gpu.BlendSrc1: src1, gpu.BlendSrc1Alpha: all(src1[3]),
	}
	for f := gpu.BlendZero; f <= gpu.BlendOneMinusSrc1Alpha; f++ {
		if w := weights[f-1]; strings.HasPrefix(f.String(), "one-minus-") {
			weights[f] = rgba{255 - w[0], 255 - w[1], 255 - w[2], 255 - w[3]}
		}
	}
	blend := func(s *scene, state gpu.BlendState, want rgba) {
		s.T.Helper()
		s.desc.Targets[0].Blend, s.pass.ColorAttachments[0].ClearValue = state, colorOf(dst)
		s.render(func(p *runtime.RenderPass) {
			p.SetBlendConstant(colorOf(constant))
			s.drawIn(p, column(0, 8, 0, src))
		})
		s.wantColor(want)
	}
	tests := map[string]func(*scene){
		"alpha":         func(s *scene) { blend(s, gpu.AlphaBlending(), rgba{134, 125, 120, 224}) },
		"premultiplied": func(s *scene) { blend(s, gpu.PremultipliedAlphaBlending(), rgba{216, 166, 141, 224}) },
		"write mask": func(s *scene) {
			s.desc.Targets[0].WriteMask = gpu.WriteGreen | gpu.WriteAlpha
			blend(s, gpu.BlendState{}, rgba{40, 100, 220, 150})
		},
		"in linear space on sRGB": func(s *scene) {
			s.target = s.attachment(gpu.FormatRGBA8UnormSRGB, 1)
			s.desc.Targets[0].Format, s.pass.ColorAttachments[0].View = gpu.FormatRGBA8UnormSRGB, s.Whole(s.target)
			blend(s, gpu.AlphaBlending(), rgba{192, 186, 182, 224})
		},
	}
	for op, want := range map[gpu.BlendOperation]rgba{
		gpu.BlendAdd: {240, 255, 255, 255}, gpu.BlendSubtract: {160, 0, 0, 0}, gpu.BlendReverseSubtract: {0, 60, 170, 30},
		gpu.BlendMin: {40, 100, 50, 150}, gpu.BlendMax: {200, 160, 220, 180},
	} {
		c := gpu.BlendComponent{Operation: op, DstFactor: gpu.BlendOne}
		tests[op.String()] = func(s *scene) { blend(s, gpu.BlendState{Color: c, Alpha: c}, want) }
	}
	for f, weight := range weights {
		tests[f.String()] = func(s *scene) {
			if f >= gpu.BlendSrc1 {
				s.Need(gpu.FeatureDualSourceBlending)
				s.desc.Fragment = s.Stage(`enable dual_source_blending;
					struct Out { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
					@fragment fn fs(@location(0) color: vec4f) -> Out { return Out(color, vec4(0.2, 0.4, 0.6, 0.8)); }`)
			}
			var want rgba
			for i := range want {
				want[i] = uint8((int(src[i])*int(weight[i]) + 127) / 255)
			}
			c := gpu.BlendComponent{SrcFactor: f}
			blend(s, gpu.BlendState{Color: c, Alpha: c}, want)
		}
	}
	scenes(t, tests)
}

// multisampled makes the scene draw four samples a pixel, and resolve them to its target.
func (s *scene) multisampled() *runtime.ColorAttachment {
	a := &s.pass.ColorAttachments[0]
	a.View, a.ResolveTarget = s.Whole(s.attachment(gpu.FormatRGBA8Unorm, 4)), a.View
	s.desc.Multisample.Count = 4
	return a
}

func TestAttachments(t *testing.T) {
	scenes(t, map[string]func(*scene){
		"cleared, kept and discarded": func(s *scene) {
			a := &s.pass.ColorAttachments[0]
			a.ClearValue = colorOf(white)
			s.draw(three[:6])
			a.LoadOp = gpu.LoadKeep
			s.draw(three[12:])
			s.want("RRWWWWBB")
			a.StoreOp = gpu.StoreDiscard
			s.draw(three)
			s.want("........")
		},
		"several targets, with a gap": func(s *scene) {
			ids := s.attachment(gpu.FormatR8Uint, 1)
			s.desc.Fragment = s.Stage(`struct Out { @location(0) color: vec4f, @location(2) id: u32 }
				@fragment fn fs(@location(0) color: vec4f) -> Out { return Out(color, u32(round(color.r + 2 * color.g))); }`)
			s.desc.Targets = append(s.desc.Targets, gpu.ColorTargetState{}, gpu.ColorTargetState{Format: gpu.FormatR8Uint}, gpu.ColorTargetState{})
			s.pass.ColorAttachments = append(s.pass.ColorAttachments, runtime.ColorAttachment{}, runtime.ColorAttachment{View: s.Whole(ids), ClearValue: gpu.Color{R: 9}})
			s.draw(three)
			s.want("RR.GG.BB")
			rig.Equal(s.Rig, s.Texels(ids, runtime.TextureRegion{}, side*side)[:side], 1, 1, 9, 2, 2, 9, 0, 0)
		},
		"a layer of a mip level": func(s *scene) {
			t := s.Texture(runtime.TextureDescriptor{
				Size: gpu.Extent3D{Width: 16, Height: 16, DepthOrArrayLayers: 3}, MipLevelCount: 2,
				Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureRenderAttachment | gpu.TextureCopySrc,
			})
			s.pass.ColorAttachments[0].View = s.View(t, runtime.TextureViewDescriptor{BaseMipLevel: 1, BaseArrayLayer: 2})
			s.draw(three)
			s.wantIn(t, runtime.TextureRegion{MipLevel: 1, Origin: gpu.Origin3D{Z: 2}}, "RR.GG.BB")
			s.wantIn(t, runtime.TextureRegion{MipLevel: 1, Size: gpu.Extent3D{Width: 8, Height: 8}}, "........")
		},
		"a slice of a volume": func(s *scene) {
			t := s.Texture(runtime.TextureDescriptor{
				Size: gpu.Extent3D{Width: 8, Height: 8, DepthOrArrayLayers: 3}, Dimension: gpu.Texture3D,
				Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureRenderAttachment | gpu.TextureCopySrc,
			})
			s.pass.ColorAttachments[0] = runtime.ColorAttachment{View: s.Whole(t), DepthSlice: 2}
			s.draw(three)
			s.wantIn(t, runtime.TextureRegion{Origin: gpu.Origin3D{Z: 2}}, "RR.GG.BB")
			s.wantIn(t, runtime.TextureRegion{Size: gpu.Extent3D{Width: 8, Height: 8}}, "........")
		},
		"two slices of a volume, one discarded": func(s *scene) {
			t := s.Texture(runtime.TextureDescriptor{
				Size: gpu.Extent3D{Width: 8, Height: 8, DepthOrArrayLayers: 3}, Dimension: gpu.Texture3D,
				Format: gpu.FormatRGBA8Unorm, Usage: gpu.TextureRenderAttachment | textureUses,
			})
			s.OK(t.Write(runtime.TextureRegion{}, bytes.Repeat(blue[:], 3*side*side)))
			s.pass.ColorAttachments = []runtime.ColorAttachment{
				{View: s.Whole(t), DepthSlice: 1, LoadOp: gpu.LoadKeep}, {View: s.Whole(t), DepthSlice: 2, StoreOp: gpu.StoreDiscard},
			}
			s.desc.Targets = append(s.desc.Targets, gpu.ColorTargetState{Format: gpu.FormatRGBA8Unorm, WriteMask: gpu.WriteNone})
			s.draw(three[:6])
			for z, want := range []string{"BBBBBBBB", "RRBBBBBB", "........"} {
				s.wantIn(t, runtime.TextureRegion{Origin: gpu.Origin3D{Z: uint32(z)}, Size: s.target.Size()}, want)
			}
		},
		"an sRGB view": func(s *scene) {
			s.target = s.Texture(runtime.TextureDescriptor{
				Size: s.target.Size(), Format: gpu.FormatRGBA8Unorm, ViewFormats: []gpu.TextureFormat{gpu.FormatRGBA8UnormSRGB},
				Usage: s.target.Usage() | gpu.TextureStorageBinding,
			})
			s.desc.Targets[0].Format = gpu.FormatRGBA8UnormSRGB
			s.pass.ColorAttachments[0].View = s.View(s.target, runtime.TextureViewDescriptor{Format: gpu.FormatRGBA8UnormSRGB})
			s.draw(column(0, 8, 0, rgba{128, 0, 255, 128}))
			s.wantColor(rgba{188, 0, 255, 128})
		},
		"sampled by the next pass": func(s *scene) {
			first := s.target
			s.draw(three)
			s.target = s.attachment(gpu.FormatRGBA8Unorm, 1)
			s.pass.ColorAttachments[0].View = s.Whole(s.target)
			s.desc.Fragment = s.Stage(`@group(0) @binding(0) var video: texture_external; @group(0) @binding(1) var nearest: sampler;
				@fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f { return textureSampleBaseClampToEdge(video, nearest, 1 - p.xy / 8); }`)
			s.render(func(p *runtime.RenderPass) {
				p.SetBindGroup(0, s.Group(s.Render(s.desc).BindGroupLayout(0), s.Whole(first), s.Sampler(gpu.SamplerState{})))
				s.drawIn(p, column(0, 8, 0, white))
			})
			s.want("BB.GG.RR")
		},
		"resolve": func(s *scene) {
			s.multisampled().StoreOp = gpu.StoreDiscard
			var halves []vertex
			for x := float32(0); x < side; x++ {
				halves = append(halves, column(x, x+0.5, 0, white)...)
			}
			s.draw(halves)
			s.wantColor(rgba{128, 128, 128, 128})
		},
		"sample mask": func(s *scene) {
			s.multisampled()
			s.desc.Multisample.Mask = 0b0100
			s.draw(column(0, 8, 0, white))
			s.wantColor(rgba{64, 64, 64, 64})
			s.desc.Multisample.Mask = gpu.NoBits
			s.draw(column(0, 8, 0, white))
			s.want("........")
		},
		"alpha to coverage": func(s *scene) {
			s.multisampled()
			s.desc.Multisample.AlphaToCoverage = true
			s.draw(column(0, 4, 0, red), column(4, 8, 0, rgba{0, 255, 0, 0}))
			s.want("RRRR....")
		},
		"a copy of samples": func(s *scene) {
			a := s.multisampled()
			s.draw(three)
			from, to := a.View.Texture(), s.attachment(gpu.FormatRGBA8Unorm, 4)
			s.Encode(func(e *runtime.CommandEncoder) {
				e.CopyTextureToTexture(runtime.TexelCopyTexture{Texture: from}, runtime.TexelCopyTexture{Texture: to}, to.Size())
			})
			a.View, a.LoadOp = s.Whole(to), gpu.LoadKeep
			s.draw(column(2, 3, 0, white))
			s.want("RRWGG.BB")
		},
	})
}
