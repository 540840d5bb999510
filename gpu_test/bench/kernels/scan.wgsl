// An inclusive prefix sum: scan each block, scan the blocks' totals, and add those back.
@group(0) @binding(0) var<storage, read_write> sums: array<u32>;
@group(0) @binding(1) var<storage, read_write> totals: array<u32>;
@group(0) @binding(2) var<storage> values: array<u32>;

const size = 256u;
var<workgroup> block: array<u32, size>;

@compute @workgroup_size(size)
fn scan(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
) {
  var sum = 0u;
  if id.x < arrayLength(&values) {
    sum = values[id.x];
  }
  for (var reach = 1u; reach < size; reach *= 2) {
    block[lane] = sum;
    workgroupBarrier();
    if lane >= reach {
      sum += block[lane - reach];
    }
    workgroupBarrier();
  }
  if id.x < arrayLength(&sums) {
    sums[id.x] = sum;
  }
  if lane == size - 1 {
    totals[group.x] = sum;
  }
}

@compute @workgroup_size(size)
fn add(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
  if group.x > 0 && id.x < arrayLength(&sums) {
    sums[id.x] += totals[group.x - 1];
  }
}
