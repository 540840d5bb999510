// Every address space, with the layouts and accesses that need care.
enable f16;
struct Item { a: vec3f, m: array<mat2x3f, 6>, h: f16 }
struct List { count: atomic<i32>, items: array<Item> }
struct Inner { x: f32 }
struct Tight { inner: Inner, y: f32 }
struct Wide { m: mat4x4f, h: vec2h }
struct Odd { x: f32, inner: Inner }
@group(0) @binding(0) var<storage, read_write> list: List;
@group(0) @binding(1) var<storage> plain: array<Item>;
@group(0) @binding(2) var<uniform> small: array<f16, 10>;
@group(0) @binding(3) var<uniform> tight: Tight;
@group(0) @binding(4) var<uniform> wide: Wide;
@group(0) @binding(5) var<uniform> odd: Odd;
@group(1) @binding(0) var<storage, read_write> bytes: buffer;
var<immediate> pushed: vec4u;
var<workgroup> item: Item;
var<workgroup> flags: array<array<atomic<u32>, 3>, 50>;
var<private> table = array(Inner(1), Inner(2));

fn first(values: array<f16, 10>, i: u32) -> f16 { let same = values; return same[i] + values[i + 1]; }
fn bump(inner: ptr<function, Inner>) { inner.x += 1; }
fn fill(items: ptr<storage, array<Item>, read_write>) { items[arrayLength(items) - 1] = workgroupUniformLoad(&item); }

@compute @workgroup_size(8, 2)
fn main(@builtin(global_invocation_index) i: u32, @builtin(workgroup_index) group: u32, @builtin(workgroup_id) id: vec3u,
        @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) index: u32) {
  item = plain[arrayLength(&plain) - pushed[i]];
  item.h = first(small, group) + wide.h.x;
  var copy = tight;
  bump(&copy.inner);
  bump(&copy.inner);
  var whole = odd.inner;
  bump(&whole);
  table[index] = whole;
  storageBarrier();
  fill(&list.items);
  fill(bufferView<array<Item>>(&bytes, bufferLength(&bytes) / 2));
  fill(bufferArrayView<array<Item>>(&bytes, 0, i));

  let flag = &flags[local.x][id.y];
  atomicStore(flag, atomicLoad(flag) + atomicAdd(flag, 1) + atomicSub(flag, 1) + atomicMax(flag, 1) + atomicMin(flag, 1));
  workgroupBarrier();
  _ = atomicAnd(&list.count, 1) + atomicOr(&list.count, 1) + atomicXor(&list.count, 1) + atomicMax(&list.count, 1);
  _ = atomicCompareExchangeWeak(&list.count, atomicExchange(&list.count, 1), 2).exchanged;
  _ = workgroupUniformLoad(&flags[0][0]);
}
