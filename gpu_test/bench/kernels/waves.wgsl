// A sum of 32 damped waves at each point.
@group(0) @binding(0) var<storage, read_write> heights: array<f32>;
@group(0) @binding(1) var<storage> points: array<f32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let x = points[id.x];
  var sum = 0.0;
  for (var k = 1.0; k <= 32; k += 1) {
    sum += sin(k * x) * exp(-0.1 * k * x);
  }
  heights[id.x] = sum;
}
