// What comes before the rounds of a sort: one pass over the keys counts the digits of all rounds.

import package::key::{KEY_BYTES, Key, RADIX, digit_of};
import package::tuning::{LANES, RUN};

const COUNTERS = KEY_BYTES * RADIX;

@group(0) @binding(0) var<storage> keys: array<Key>;
@group(0) @binding(1) var<storage, read_write> totals: array<atomic<u32>>;

var<workgroup> counts: array<atomic<u32>, COUNTERS>;

@compute @workgroup_size(LANES)
fn count_digits(@builtin(local_invocation_index) index: u32, @builtin(workgroup_id) group: vec3u) {
  for (var step = 0u; step < RUN; step++) {
    let i = (group.x * RUN + step) * LANES + index;
    if i < arrayLength(&keys) {
      let key = keys[i];
      for (var round = 0u; round < KEY_BYTES; round++) {
        atomicAdd(&counts[round * RADIX + digit_of(key, round)], 1);
      }
    }
  }
  workgroupBarrier();
  for (var i = index; i < COUNTERS; i += LANES) {
    let count = atomicLoad(&counts[i]);
    if count > 0 {
      atomicAdd(&totals[i], count);
    }
  }
}
