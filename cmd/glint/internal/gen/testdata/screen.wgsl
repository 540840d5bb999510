override size: f32;

@vertex
fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4(f32(i / 2) * size - 1, f32(i % 2) * size - 1, 0.5, 1);
}
