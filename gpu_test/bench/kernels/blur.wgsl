// The mean of the 5 × 5 values around each, in a square of side n.
@group(0) @binding(0) var<storage, read_write> blurred: array<f32>;
@group(0) @binding(1) var<storage> picture: array<f32>;
@group(0) @binding(2) var<uniform> n: i32;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let center = vec2i(id.xy);
  var sum = 0.0;
  for (var y = -2; y <= 2; y++) {
    for (var x = -2; x <= 2; x++) {
      let at = clamp(center + vec2i(x, y), vec2i(), vec2i(n - 1));
      sum += picture[at.y * n + at.x];
    }
  }
  blurred[center.y * n + center.x] = sum / 25;
}
