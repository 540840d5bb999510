// c = a × b for square matrices in row-major order. Each workgroup makes one tile
// of c, from tiles of a and b that it holds in workgroup memory.
//
// The type Element comes from f16.wgsl or f32.wgsl.

override tile: u32;

@group(0) @binding(0) var<uniform> n: u32;
@group(0) @binding(1) var<storage> a: array<Element>;
@group(0) @binding(2) var<storage> b: array<Element>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

var<workgroup> a_tile: array<Element, tile * tile>;
var<workgroup> b_tile: array<Element, tile * tile>;

fn element(matrix: ptr<storage, array<Element>>, row: u32, column: u32) -> Element {
  if row < n && column < n {
    return matrix[row * n + column];
  }
  return 0;
}

@compute @workgroup_size(tile, tile)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  var sum = 0f;
  for (var start = 0u; start < n; start += tile) {
    a_tile[local.y * tile + local.x] = element(&a, id.y, start + local.x);
    b_tile[local.y * tile + local.x] = element(&b, start + local.y, id.x);
    workgroupBarrier();
    for (var k = 0u; k < tile; k++) {
      sum += f32(a_tile[local.y * tile + k]) * f32(b_tile[k * tile + local.x]);
    }
    workgroupBarrier();
  }
  if id.x < n && id.y < n {
    c[id.y * n + id.x] = sum;
  }
}
