// A workgroup's scan by shuffles within each subgroup, whatever its size.

import package::item::{Item, WORDS, empty, from_words, join, to_words};
import package::tuning::LANES;

enable subgroups;

// The analysis cannot see that a Lane's size is the same for all.
diagnostic(off, subgroup_uniformity);

struct Lane {
  @builtin(subgroup_id) subgroup: u32,
  @builtin(subgroup_invocation_id) id: u32,
  @builtin(subgroup_size) size: u32,
}

// WGSL does not promise that local_invocation_index runs along subgroups.
fn index(lane: Lane) -> u32 { return lane.subgroup * lane.size + lane.id; }

const SMALLEST_SUBGROUP = 4u;

var<workgroup> subgroup_totals: array<Item, (LANES + SMALLEST_SUBGROUP - 1) / SMALLEST_SUBGROUP>;

fn shuffle_up(item: Item, distance: u32) -> Item {
  let words = to_words(item);
  var moved = vec3(subgroupShuffleUp(words.x, distance), 0, 0);
  if WORDS > 1 {
    moved = vec3(moved.x, subgroupShuffleUp(words.yz, distance));
  }
  return from_words(moved);
}

// Returns the exclusive sum and the total.
fn scan(lane: Lane, x: Item) -> array<Item, 2> {
  var inclusive = x;
  for (var distance = 1u; distance < lane.size; distance *= 2) {
    let earlier = shuffle_up(inclusive, distance);
    if lane.id >= distance {
      inclusive = join(earlier, inclusive);
    }
  }
  var exclusive = shuffle_up(inclusive, 1);
  if lane.id == 0 {
    exclusive = empty();
  }

  workgroupBarrier(); // An earlier call may still be reading the totals.
  if lane.id == lane.size - 1 || index(lane) == LANES - 1 {
    subgroup_totals[lane.subgroup] = inclusive;
  }
  workgroupBarrier();

  var before = empty();
  var total = empty();
  for (var subgroup = 0u; subgroup * lane.size < LANES; subgroup++) {
    if subgroup == lane.subgroup {
      before = total;
    }
    total = join(total, subgroup_totals[subgroup]);
  }
  return array(join(before, exclusive), total);
}
