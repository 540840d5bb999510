struct Grid {
  @size(12) count: atomic<u32>,
  @align(32) corners: array<vec4f, 4>,
  cells: array<array<atomic<i32>, 2>>,
}
@group(0) @binding(0) var<storage, read_write> grid: Grid;
@group(1) @binding(3) var<storage, read_write> data: array<f32>;
@group(1) @binding(4) var<storage> input: array<f32>;

fn scale(p: ptr<storage, f32, read_write>, by: ptr<function, f32>) { *p *= *by; }
fn index() -> i32 { return i32(atomicAdd(&grid.count, 1)); }

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] = input[id.x + 1] * 2;
  data[0] = 1;
  data[5] = f32(index());
  grid.corners[index()][id.y] = 3;
  let old = atomicMax(&grid.cells[id.x][1], 4);
  atomicStore(&grid.cells[0][old], atomicLoad(&grid.cells[old][0]));
  atomicSub(&grid.cells[id.x][0], 1);
  var factor = f32(atomicCompareExchangeWeak(&grid.cells[id.x][0], 1, 2).exchanged);
  scale(&data[id.z], &factor);
}

struct Wide { @align(64) x: f32 }
struct Outer { tag: u32, wide: array<Wide, 2> }
@group(2) @binding(0) var<storage, read_write> outer: Outer;

@compute @workgroup_size(1)
fn nested() { outer.wide[1].x = 1; }
