// A reduction in two dispatches: each workgroup reduces a tile, and then one reduces those
// results. Elements are joined in their order, and in a shape that only their number decides.
//
//   WIDE     there are only whole tiles, which are read four elements at a time
//   INDEXED  the result is the index of the best element

import package::element::{Stored, T};
import package::item::{Item, empty, join};
import package::tuning::{LANES, RUN};
import package::lanes;

struct Part {
  first_tile: u32,
  count: u32, // of the elements in src, or for finish of all tiles
}

@group(0) @binding(0) var<uniform> part: Part;
@if(WIDE) @group(0) @binding(1) var<storage> src: array<vec4<Stored>>;
@else @group(0) @binding(1) var<storage> src: array<Stored>;
@group(0) @binding(2) var<storage, read_write> totals: array<Item>;
@if(INDEXED) @group(0) @binding(3) var<storage, read_write> dst: array<u32>;
@else @group(0) @binding(3) var<storage, read_write> dst: array<Stored>;

fn item_of(x: Stored, i: u32) -> Item {
  @if(INDEXED) return Item(part.first_tile * LANES * RUN + i, T(x));
  @else return T(x);
}

@if(WIDE)
fn four_at(i: u32) -> Item {
  let x = src[i / 4];
  return join(join(item_of(x.x, i), item_of(x.y, i + 1)), join(item_of(x.z, i + 2), item_of(x.w, i + 3)));
}

@compute @workgroup_size(LANES)
fn tiles(lane: lanes::Lane, @builtin(workgroup_id) group: vec3u) {
  let start = (group.x * LANES + lanes::index(lane)) * RUN;
  var sum = empty();
  @if(WIDE)
  for (var step = 0u; step < RUN; step += 16) {
    let i = start + step;
    sum = join(sum, join(join(four_at(i), four_at(i + 4)), join(four_at(i + 8), four_at(i + 12))));
  }
  @else
  for (var i = start; i < min(start + RUN, part.count); i++) {
    sum = join(sum, item_of(src[i], i));
  }
  let total = lanes::reduce(lane, sum);
  if lanes::index(lane) == 0 {
    totals[part.first_tile + group.x] = total;
  }
}

@compute @workgroup_size(LANES)
fn finish(lane: lanes::Lane) {
  let run = (part.count + LANES - 1) / LANES;
  let start = lanes::index(lane) * run;
  var sum = empty();
  for (var i = start; i < min(start + run, part.count); i++) {
    sum = join(sum, totals[i]);
  }
  let total = lanes::reduce(lane, sum);
  if lanes::index(lane) == 0 {
    @if(INDEXED) dst[0] = total.index;
    @else dst[0] = Stored(total);
  }
}
