override gain: f32;
@group(0) @binding(0) var color: texture_2d<f32>;
@group(0) @binding(1) var color_texture: texture_depth_2d;
@group(0) @binding(2) var nearest: sampler;

@fragment
fn main() -> @location(0) vec4f {
  return vec4(textureSample(color, nearest, vec2()).r * gain, textureLoad(color_texture, vec2(), 0), 0, 1);
}
