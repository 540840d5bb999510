// Counts the bytes of the values, first in each workgroup.
@group(0) @binding(0) var<storage, read_write> counts: array<atomic<u32>, 256>;
@group(0) @binding(1) var<storage> values: array<u32>;

var<workgroup> local_counts: array<atomic<u32>, 256>;

@compute @workgroup_size(256)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
  @builtin(num_workgroups) groups: vec3u,
) {
  // WGSL zeroes workgroup memory, but wgpu-native 27 does not.
  atomicStore(&local_counts[lane], 0);
  workgroupBarrier();
  for (var i = id.x; i < arrayLength(&values); i += groups.x * 256) {
    let value = values[i];
    for (var shift = 0u; shift < 32; shift += 8) {
      atomicAdd(&local_counts[(value >> shift) & 255], 1);
    }
  }
  workgroupBarrier();
  atomicAdd(&counts[lane], atomicLoad(&local_counts[lane]));
}
