// Sorts each block of 512 keys, by a bitonic network.
@group(0) @binding(0) var<storage, read_write> sorted: array<u32>;
@group(0) @binding(1) var<storage> keys: array<u32>;

var<workgroup> block: array<u32, 512>;

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = 512 * group.x + lane;
  block[lane] = keys[first];
  block[lane + 256] = keys[first + 256];
  workgroupBarrier();
  for (var size = 2u; size <= 512; size *= 2) {
    for (var gap = size / 2; gap > 0; gap /= 2) {
      let i = 2 * lane - (lane & (gap - 1));
      let a = block[i];
      let b = block[i + gap];
      if (a > b) == ((i & size) == 0) {
        block[i] = b;
        block[i + gap] = a;
      }
      workgroupBarrier();
    }
  }
  sorted[first] = block[lane];
  sorted[first + 256] = block[lane + 256];
}
