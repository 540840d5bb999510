struct Output {
  @location(0) color: vec4f,
  @builtin(frag_depth, less) depth: f32,
  @builtin(sample_mask) mask: u32,
}
@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var smooth_: sampler;

@fragment
fn main(@builtin(position) at: vec4f, @builtin(sample_index) layer: u32) -> Output {
  if at.z > 0.5 { discard; }
  return Output(textureSample(layers, smooth_, at.xy, layer, vec2(1, 0)), at.z, 3);
}
