enable clip_distances, dual_source_blending;
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @builtin(clip_distances) clip: array<f32, 1>,
  @location(0) @interpolate(linear, centroid) uv: vec2f,
  @location(1) @interpolate(flat) layer: u32,
}
struct Colors {
  @location(0) @blend_src(0) color: vec4f,
  @location(0) @blend_src(1) weight: vec4f,
  @builtin(frag_depth) depth: f32,
}
@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var spare: texture_depth_2d;
@group(0) @binding(3) var sky: texture_cube_array<f32>;

@diagnostic(off, derivative_uniformity)
fn fetch(t: texture_2d_array<f32>, uv: vec2f, layer: u32) -> vec4f {
  if uv.x < 0 { return vec4f(); }
  return textureSample(t, smooth_sampler, uv, layer, vec2(1, -1));
}

@vertex
fn corner(@location(0) at: vec2f) -> Varyings { return Varyings(vec4(at, 0, 1), array(at.x), at, 0); }

@fragment
fn shade(@location(0) @interpolate(linear, centroid) uv: vec2f, @location(1) @interpolate(flat) layer: u32) -> Colors {
  _ = spare;
  _ = textureSample(sky, smooth_sampler, vec3(1), 2);
  let color = fetch(layers, uv, layer);
  if color.a == 0 { discard; }
  return Colors(color, color.aaaa, 0.5);
}
