// Each workgroup sums its share of the values.
@group(0) @binding(0) var<storage, read_write> sums: array<u32>;
@group(0) @binding(1) var<storage> values: array<u32>;

const size = 256u;
var<workgroup> partial: array<u32, size>;

@compute @workgroup_size(size)
fn main(
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  var sum = 0u;
  for (var i = group.x * size + lane; i < arrayLength(&values); i += groups.x * size) {
    sum += values[i];
  }
  partial[lane] = sum;
  for (var half = size / 2; half > 0; half /= 2) {
    workgroupBarrier();
    if lane < half {
      partial[lane] += partial[lane + half];
    }
  }
  if lane == 0 {
    sums[group.x] = partial[0];
  }
}
