struct Row { cells: array<u32, 4>, count: atomic<u32> }
@group(0) @binding(0) var<storage, read_write> rows: array<Row>;
@group(0) @binding(1) var<uniform> at: vec2i;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) inRange: u32) {
  var local: array<u32, 4>;
  local[at.x] = atomicAdd(&rows[at.x].count, 1);
  rows[at.x].cells[at.y] = local[inRange];
}
