enable f16;
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) @interpolate(linear, centroid) shade: f16,
}
const corners = array(vec2f(0, 1), vec2f(-1, -1), vec2f(1, -1));

@vertex
fn main(@builtin(vertex_index) i: u32) -> Varyings {
  return Varyings(vec4f(corners[i], 0, 1), f16(i));
}
