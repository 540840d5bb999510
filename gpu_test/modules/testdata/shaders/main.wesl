import package::paint::color;

@vertex
fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
  return vec4f(color(vec2u(position.xy)), 1);
}
