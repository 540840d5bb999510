// Covers the picture with so many tiles across, each a strip of two triangles.
override across: u32;
@group(0) @binding(0) var ripples: texture_2d<f32>;
@group(0) @binding(1) var trilinear: sampler;

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) tile: u32) -> Varyings {
  let uv = vec2f(vec2(tile % across + corner % 2, tile / across + corner / 2)) / f32(across);
  return Varyings(vec4f(2 * uv - 1, 0.5, 1), uv);
}

@fragment
fn plain(in: Varyings) -> @location(0) vec4f {
  return vec4f(in.uv, 0, 0.5);
}

@fragment
fn textured(in: Varyings) -> @location(0) vec4f {
  return textureSample(ripples, trilinear, in.uv * 3);
}
