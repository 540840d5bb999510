// c = a × b, for square matrices of side n, in tiles of 16 × 16.
@group(0) @binding(0) var<storage, read_write> c: array<f32>;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<uniform> n: u32;

const side = 16u;
var<workgroup> tile_a: array<array<f32, side>, side>;
var<workgroup> tile_b: array<array<f32, side>, side>;

@compute @workgroup_size(side, side)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  var sum = 0.0;
  for (var start = 0u; start < n; start += side) {
    tile_a[local.y][local.x] = a[id.y * n + start + local.x];
    tile_b[local.y][local.x] = b[(start + local.y) * n + id.x];
    workgroupBarrier();
    for (var k = 0u; k < side; k++) {
      sum += tile_a[local.y][k] * tile_b[k][local.x];
    }
    workgroupBarrier();
  }
  c[id.y * n + id.x] = sum;
}
