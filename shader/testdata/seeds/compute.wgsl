struct Item { @align(16) key: u32, @size(32) at: vec3f, m: mat3x2f }
struct List { count: atomic<u32>, items: array<Item> }
override block = 4u;
@id(7) override gain: f32 = f32(block) / 2;
@group(0) @binding(0) var<storage, read_write> list: List;
@group(0) @binding(1) var<uniform> origin: Item;
var<workgroup> tile: array<u32, block * 2>;

fn bump(p: ptr<storage, Item, read_write>, n: ptr<function, u32>) {
  p.at += origin.at.zyx * gain;
  p.m[*n] = origin.m * p.at;
  *n <<= 1;
}

@compute @workgroup_size(block, 1)
fn main(@builtin(local_invocation_index) i: u32) {
  var n = arrayLength(&list.items) % i;
  tile[i] = atomicAdd(&list.count, 1);
  if workgroupUniformLoad(&tile[0]) > 1 { workgroupBarrier(); }
  bump(&list.items[n], &n);
  list.items[0] = origin;
}
