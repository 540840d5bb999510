package graphics

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// three is a red, a green and a blue column.
var three = slices.Concat(column(0, 2, 0, red), column(3, 5, 0, green), column(6, 8, 0, blue))

// corners is the left and the right column, each as a strip of four vertices.
var corners = []vertex{
	{0, 0, 0, red}, {0, 8, 0, red}, {2, 0, 0, red}, {2, 8, 0, red},
	{6, 0, 0, blue}, {6, 8, 0, blue}, {8, 0, 0, blue}, {8, 8, 0, blue},
}

func TestPrimitives(t *testing.T) {
	tests := map[string]func(*scene){
		"triangle list": func(s *scene) {
			s.draw([]vertex{{0, 0, 0, red}, {0, 4.25, 0, red}, {4.25, 0, 0, red}}, box(6, 1, 8, 3, 0, blue))
			s.want("RRRR....", "RRR...BB", "RR....BB", "R.......", "........")
		},
		"triangle strip": func(s *scene) {
			s.desc.Primitive = gpu.PrimitiveState{Topology: gpu.TriangleStrip, CullMode: gpu.CullBack}
			s.draw(corners[:4])
			s.want("RR......")
		},
		"points": func(s *scene) {
			s.desc.Primitive.Topology = gpu.PointList
			s.draw([]vertex{{0.5, 0.5, 0, red}, {6.5, 1.5, 0, green}})
			s.want("R.......", "......G.", "........")
		},
		// Lines end outside the target, since the pixels at their ends are not fixed.
		"line list": func(s *scene) {
			s.desc.Primitive.Topology = gpu.LineList
			s.draw([]vertex{{-2, 1.5, 0, red}, {10, 1.5, 0, red}, {2.5, -2, 0, blue}, {2.5, 10, 0, blue}})
			s.want("..B.....", "RRBRRRRR", "..B.....")
		},
		"line strip": func(s *scene) {
			s.desc.Primitive.Topology = gpu.LineStrip
			s.draw([]vertex{{-2, 0.5, 0, red}, {10, 0.5, 0, red}, {10, 2.5, 0, red}, {-2, 2.5, 0, red}})
			s.want("RRRRRRRR", "........", "RRRRRRRR", "........")
		},
		"viewport": func(s *scene) {
			s.render(func(p *runtime.RenderPass) {
				p.SetViewport(4, 0, 4, 4, 0, 1)
				s.drawIn(p, box(0, 0, 4, 4, 0, red), box(4, 4, 16, 16, 0, green))
				p.SetViewport(0, 0, 0, 8, 0, 1)
				s.drawIn(p, column(0, 8, 0, white))
				p.SetViewport(-7, 0, 8, 16, 0, 1)
				s.drawIn(p, column(0, 8, 0, blue))
			})
			s.want("B...RR..", "B...RR..", "B.....GG", "B.....GG", "B.......")
		},
		"scissor": func(s *scene) {
			s.render(func(p *runtime.RenderPass) {
				p.SetScissorRect(2, 1, 3, 2)
				s.drawIn(p, column(0, 8, 0, red))
				p.SetScissorRect(8, 0, 0, 8)
				s.drawIn(p, column(0, 8, 0, blue))
			})
			s.want("........", "..RRR...", "..RRR...", "........")
		},
		"depth is clipped": func(s *scene) {
			s.draw(column(0, 2, -0.5, red), column(3, 5, 0.5, green), column(6, 8, 1.5, blue))
			s.want("...GG...")
		},
		"unclipped depth": func(s *scene) {
			s.Need(gpu.FeatureDepthClipControl)
			s.desc.Primitive.UnclippedDepth = true
			s.draw(column(0, 2, -0.5, red), column(3, 5, 0.5, green), column(6, 8, 1.5, blue))
			s.want("RR.GG.BB")
		},
		"clip distances": func(s *scene) {
			s.Need(gpu.FeatureClipDistances)
			s.desc.Vertex = s.Stage(`enable clip_distances;
				struct Out { @builtin(position) position: vec4f, @location(0) color: vec4f, @builtin(clip_distances) d: array<f32, 2> }
				@vertex fn vs(@location(0) at: vec3f, @location(1) color: vec4f) -> Out {
				  return Out(vec4f(at.x / 4 - 1, 1 - at.y / 4, 0, 1), color, array(at.x - 2, 5 - at.x));
				}`)
			s.draw(column(0, 8, 0, red))
			s.want("..RRR...")
		},
	}
	for state, want := range map[gpu.PrimitiveState]string{
		{}:                       "RRRRBBBB",
		{CullMode: gpu.CullBack}: "RRRR....", {CullMode: gpu.CullBack, FrontFace: gpu.FrontCW}: "....BBBB",
		{CullMode: gpu.CullFront}: "....BBBB", {CullMode: gpu.CullFront, FrontFace: gpu.FrontCW}: "RRRR....",
	} {
		tests[fmt.Sprint("cull ", state.CullMode, " of ", state.FrontFace)] = func(s *scene) {
			s.desc.Primitive = state
			s.draw(column(0, 4, 0, red), reversed(column(4, 8, 0, blue)))
			s.want(want)
		}
	}
	for format, indices := range map[gpu.IndexFormat][]byte{
		gpu.IndexUint16: rig.Bytes[uint16](0, 1, 2, 3, math.MaxUint16, 4, 5, 6, 7),
		gpu.IndexUint32: rig.Bytes[uint32](0, 1, 2, 3, math.MaxUint32, 4, 5, 6, 7),
	} {
		tests["restart "+format.String()] = func(s *scene) {
			s.desc.Primitive = gpu.PrimitiveState{Topology: gpu.TriangleStrip, StripIndexFormat: format}
			s.render(func(p *runtime.RenderPass) {
				p.SetVertexBuffer(0, s.vertices(corners), 0, runtime.WholeSize)
				p.SetIndexBuffer(s.Buffer(gpu.BufferIndex, indices), format, 0, runtime.WholeSize)
				p.DrawIndexed(9, 1, 0, 0, 0)
			})
			s.want("RR....BB")
		}
	}
	scenes(t, tests)
}

// instanced makes the scene draw a column for each instance, at an x and in a color from slot 2.
func (s *scene) instanced(p func(*runtime.RenderPass)) {
	s.desc.Vertex = s.Stage(`
		struct Out { @builtin(position) position: vec4f, @location(0) color: vec4f }
		@vertex fn vs(@location(0) at: vec3f, @location(2) x: f32, @location(3) color: vec4f) -> Out {
		  return Out(vec4f((at.x + x) / 4 - 1, 1 - at.y / 4, 0, 1), color);
		}`)
	s.desc.Buffers = append(s.desc.Buffers, gpu.VertexBufferLayout{}, gpu.VertexBufferLayout{
		ArrayStride: 16, StepMode: gpu.StepInstance,
		Attributes: []gpu.VertexAttribute{{Format: gpu.VertexFloat32, ShaderLocation: 2}, {Format: gpu.VertexUnorm8x4, Offset: 12, ShaderLocation: 3}},
	})
	s.render(func(pass *runtime.RenderPass) {
		pass.SetVertexBuffer(0, s.vertices(column(0, 2, 0, white)), 0, runtime.WholeSize)
		pass.SetVertexBuffer(2, s.vertices([]vertex{{0, 0, 0, red}, {3, 0, 0, green}, {6, 0, 0, blue}}), 0, runtime.WholeSize)
		p(pass)
	})
}

func (s *scene) arguments(words ...int32) *runtime.Buffer {
	return s.Buffer(gpu.BufferIndirect|gpu.BufferStorage, rig.Bytes(words...))
}

func (s *scene) bundle(record func(*runtime.RenderBundleEncoder)) *runtime.RenderBundle {
	e := s.CreateRenderBundleEncoder(runtime.RenderBundleEncoderDescriptor{ColorFormats: []gpu.TextureFormat{gpu.FormatRGBA8Unorm}})
	e.SetPipeline(s.Render(s.desc))
	record(e)
	b, err := e.Finish()
	s.OK(err)
	return b
}

func TestDraws(t *testing.T) {
	indexed := func(s *scene, p *runtime.RenderPass) {
		p.SetVertexBuffer(0, s.vertices(corners), 0, runtime.WholeSize)
		p.SetIndexBuffer(s.Buffer(gpu.BufferIndex, rig.Bytes[uint16](9, 9, 9, 4, 5, 6, 6, 5, 7)), gpu.IndexUint16, 2, runtime.WholeSize)
	}
	scenes(t, map[string]func(*scene){
		"offset and first vertex": func(s *scene) {
			s.render(func(p *runtime.RenderPass) {
				p.SetVertexBuffer(0, s.vertices(three), 6*16, runtime.WholeSize)
				p.Draw(6, 1, 6, 0)
				p.Draw(6, 0, 0, 0)
			})
			s.want("......BB")
		},
		"first index and base vertex": func(s *scene) {
			s.render(func(p *runtime.RenderPass) {
				indexed(s, p)
				p.DrawIndexed(6, 1, 2, -4, 0)
			})
			s.want("RR......")
		},
		"instances": func(s *scene) {
			s.instanced(func(p *runtime.RenderPass) { p.Draw(6, 2, 0, 1) })
			s.want("...GG.BB")
		},
		"stride zero": func(s *scene) {
			s.desc.Buffers = []gpu.VertexBufferLayout{
				{ArrayStride: 16, Attributes: s.desc.Buffers[0].Attributes[:1]}, {Attributes: s.desc.Buffers[0].Attributes[1:]},
			}
			s.render(func(p *runtime.RenderPass) {
				p.SetVertexBuffer(1, s.vertices([]vertex{{Color: white}}), 0, 16)
				s.drawIn(p, three)
			})
			s.want("WW.WW.WW")
		},
		"indirect": func(s *scene) {
			s.instanced(func(p *runtime.RenderPass) { p.DrawIndirect(s.arguments(-1, 6, 2, 0, 0), 4) })
			s.want("RR.GG...")
		},
		"indirect first instance": func(s *scene) {
			s.instanced(func(p *runtime.RenderPass) { p.DrawIndirect(s.arguments(6, 1, 0, 2), 0) })
			if s.Features().Has(gpu.FeatureIndirectFirstInstance) {
				s.want("......BB")
			} else {
				s.want("........")
			}
		},
		"indexed indirect": func(s *scene) {
			s.render(func(p *runtime.RenderPass) {
				indexed(s, p)
				arguments := s.arguments(6, 1, 2, 0, 0, 6, 1, 2, -4, 0)
				p.DrawIndexedIndirect(arguments, 0)
				p.DrawIndexedIndirect(arguments, 20)
			})
			s.want("RR....BB")
		},
		"arguments from a dispatch": func(s *scene) {
			arguments := s.arguments(0, 0, 0, 0)
			s.Dispatch(s.Compute(`@group(0) @binding(0) var<storage, read_write> draw: vec4u;
				@compute @workgroup_size(1) fn main() { draw = vec4(12, 1, 6, 0); }`, nil), 1, arguments)
			s.render(func(p *runtime.RenderPass) {
				p.SetVertexBuffer(0, s.vertices(three), 0, runtime.WholeSize)
				p.DrawIndirect(arguments, 0)
			})
			s.want("...GG.BB")
		},
		"reading past a buffer is harmless": func(s *scene) {
			s.render(func(p *runtime.RenderPass) {
				indexed(s, p)
				p.DrawIndexed(6, 1, 2, 1<<26, 0)
				p.DrawIndirect(s.arguments(6, 1, 1<<26, 0), 0)
				p.DrawIndexedIndirect(s.arguments(6, 1, 1<<28, 0, 0), 0)
				p.SetVertexBuffer(0, s.vertices(corners), 8*16, 0)
				p.DrawIndexed(6, 1, 2, 0, 0)
				s.drawIn(p, column(0, 8, 0, green))
			})
			s.want("GGGGGGGG")
		},
		"bundles": func(s *scene) {
			part := func(first uint32) *runtime.RenderBundle {
				return s.bundle(func(e *runtime.RenderBundleEncoder) {
					e.SetVertexBuffer(0, s.vertices(three), 0, runtime.WholeSize)
					e.Draw(6, 1, first, 0)
				})
			}
			left, right := part(0), part(12)
			s.render(func(p *runtime.RenderPass) {
				s.drawIn(p, column(0, 8, 0, white))
				p.ExecuteBundles(left, right)
				p.SetPipeline(s.Render(s.desc))
				s.drawIn(p, column(1, 3, 0, green))
			})
			s.want("RGGWWWBB")
			s.render(func(p *runtime.RenderPass) {
				p.SetScissorRect(0, 0, 7, 8)
				p.ExecuteBundles(right)
			})
			s.want("......B.")
		},
		"dynamic offsets": func(s *scene) {
			slots := s.GroupLayout(gpu.BindGroupLayoutEntry{Visibility: gpu.StageFragment, Type: gpu.BindingUniformBuffer, HasDynamicOffset: true})
			s.desc.Layout = s.Layout(nil, slots)
			s.desc.Fragment = s.Stage(`@group(1) @binding(0) var<uniform> tint: vec4f; @fragment fn fs() -> @location(0) vec4f { return tint; }`)
			tints := s.Buffer(gpu.BufferUniform, rig.Bytes([64]float32{1, 0, 0, 1}, [64]float32{0, 1, 0, 1}))
			group := s.Group(slots, runtime.BindGroupEntry{Buffer: tints, Size: 16})
			s.render(func(p *runtime.RenderPass) {
				p.SetBindGroup(1, group, 256)
				s.drawIn(p, column(0, 4, 0, white))
				p.SetBindGroup(1, group, 0)
				s.drawIn(p, column(4, 8, 0, white))
			})
			s.want("GGGGRRRR")
		},
		"immediates": func(s *scene) {
			if s.Limits().MaxImmediateSize == 0 {
				s.T.Skip("the device has no immediates")
			}
			s.desc.Fragment = s.Stage(`var<immediate> tint: vec4f; @fragment fn fs() -> @location(0) vec4f { return tint; }`)
			s.render(func(p *runtime.RenderPass) {
				p.SetImmediates(0, rig.Bytes[float32](1, 0, 0, 1))
				s.drawIn(p, column(0, 4, 0, white))
				p.SetImmediates(4, rig.Bytes[float32](1, 1))
				s.drawIn(p, column(4, 8, 0, white))
			})
			s.want("RRRRWWWW")
		},
		"storage in a fragment shader": func(s *scene) {
			s.desc.Fragment = s.Stage(`@group(0) @binding(0) var<storage, read_write> count: atomic<u32>;
				@fragment fn fs() -> @location(0) vec4f { atomicAdd(&count, 1); return vec4(1); }`)
			count := s.Buffer(gpu.BufferStorage, make([]byte, 4))
			s.render(func(p *runtime.RenderPass) {
				p.SetBindGroup(0, s.Group(s.Render(s.desc).BindGroupLayout(0), count))
				s.drawIn(p, box(1, 1, 4, 6, 0, red))
			})
			rig.Holds[uint32](s.Rig, count, 15)
		},
	})
}

// A first instance in indirect arguments needs a feature, which a portable device lacks.
func TestIndirectFirstInstanceWithoutTheFeature(t *testing.T) {
	rig.Each(t, func(r rig.Rig) {
		s := newScene(r.Another(true))
		s.instanced(func(p *runtime.RenderPass) {
			p.DrawIndirect(s.arguments(6, 1, 0, 2), 0)
			p.DrawIndirect(s.arguments(6, 1, 0, 0), 0)
		})
		s.want("RR......")
	})
}

func TestQueries(t *testing.T) {
	scenes(t, map[string]func(*scene){
		"occlusion": func(s *scene) {
			s.withDepth(gpu.FormatDepth32Float)
			s.desc.DepthStencil.DepthWrite, s.desc.DepthStencil.DepthCompare = true, gpu.CompareLess
			q := s.Queries(gpu.QueryOcclusion, 4)
			s.pass.OcclusionQuerySet = q
			query := func(p *runtime.RenderPass, index uint32, z float32) {
				p.BeginOcclusionQuery(index)
				s.drawIn(p, column(0, 8, z, red))
				p.EndOcclusionQuery()
			}
			passed := func(results []uint64) (seen []bool) {
				for _, n := range results {
					seen = append(seen, n != 0)
				}
				return seen
			}
			s.render(func(p *runtime.RenderPass) { query(p, 3, 0.5); query(p, 0, 0.75); query(p, 1, 0.25) })
			results, err := q.Read(s.T.Context())
			s.OK(err)
			rig.Equal(s.Rig, passed(results), false, true, false, true)

			s.render(func(p *runtime.RenderPass) { query(p, 0, 0.5); query(p, 1, 0.75) })
			resolved := s.Buffer(gpu.BufferQueryResolve, bytes.Repeat([]byte{1}, 256+3*8))
			s.Encode(func(e *runtime.CommandEncoder) { e.ResolveQuerySet(q, 1, 3, resolved, 256) })
			rig.Equal(s.Rig, passed(rig.Read[uint64](s.Rig, resolved)[31:]), true, false, false, true)
		},
		"timestamps": func(s *scene) {
			s.Need(gpu.FeatureTimestampQuery)
			q := s.Queries(gpu.QueryTimestamp, 4)
			resolved := s.Buffer(gpu.BufferQueryResolve, make([]byte, 4*8))
			s.pass.TimestampWrites = runtime.TimestampWrites{QuerySet: q, Begin: 0, End: 1}
			s.draw(three)
			s.Encode(func(e *runtime.CommandEncoder) {
				e.BeginComputePass(runtime.ComputePassDescriptor{TimestampWrites: runtime.TimestampWrites{QuerySet: q, Begin: runtime.NoQuery, End: 3}}).End()
				e.ResolveQuerySet(q, 0, 4, resolved, 0)
			})
			times, err := q.Read(s.T.Context())
			s.OK(err)
			if times[0] == 0 || times[1] < times[0] || times[2] != 0 || times[3] < times[0] {
				s.T.Errorf("want rising times with a zero at index 2, got %d", times)
			}
			rig.Holds(s.Rig, resolved, times...)
		},
	})
}
