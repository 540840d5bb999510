@group(0) @binding(0) var<uniform> tint: vec3f;

fn color(pixel: vec2u) -> vec3f {
  return tint * f32((pixel.x >> 2) & 1);
}
