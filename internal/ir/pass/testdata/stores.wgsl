struct Grid { corners: array<vec4f, 4>, cells: array<atomic<u32>> }
@group(0) @binding(0) var<storage, read_write> grid: Grid;
var<private> mine: array<u32, 4>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) local: u32, @builtin(global_invocation_id) id: vec3u) {
  grid.corners[local][id.y] = 1;
  mine[id.x] = atomicAdd(&grid.cells[id.x], 1);
  atomicStore(&grid.cells[0], 2);
}
