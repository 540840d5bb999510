// How many of 256 steps each point of a square of side n takes to escape.
@group(0) @binding(0) var<storage, read_write> steps: array<u32>;
@group(0) @binding(1) var<uniform> n: u32;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let c = 3 * vec2f(id.xy) / f32(n) - vec2(2, 1.5);
  var z = vec2f();
  var i = 0u;
  for (; i < 256 && dot(z, z) <= 4; i++) {
    z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  }
  steps[id.y * n + id.x] = i;
}
