enable subgroups;
diagnostic(warning, derivative_uniformity);
struct In { @builtin(position) at: vec4f, @location(0) @interpolate(flat) layer: i32 }
struct Out { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
@group(0) @binding(0) var image: texture_2d_array<f32>;
@group(0) @binding(1) var nearest: sampler;
@group(1) @binding(0) var shadow: texture_depth_2d;
@group(1) @binding(1) var canvas: texture_storage_2d<rgba8unorm, write>;

fn tap(t: texture_2d_array<f32>, uv: vec2f, layer: i32) -> vec4f {
  return textureSample(t, nearest, uv, layer, vec2(1, -1));
}

@fragment
fn main(in: In) -> Out {
  let sum = subgroupAdd(dpdx(in.at));
  if in.layer < 0 { discard; } else { textureStore(canvas, vec2u(sum.xy), sum); }
  return Out(tap(image, in.at.xy, in.layer), textureLoad(shadow, vec2(in.layer), 0));
}
