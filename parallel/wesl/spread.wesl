// Ends a round of a sort for one part of keys that are more than a binding holds. The part is
// in order by the round's digit, and each digit's keys move to their places among all parts.
//
// Only a window of those places can be bound at once. The places rise with the keys, so a
// workgroup sees from the two ends of its tile whether it has any work in this window.
//
//   PAIRS  a row of src moves with each key

import package::key::{KEY_BYTES, Key, RADIX, digit_of};
import package::row::Unit;
import package::tuning::{LANES, RUN};

const TILE = LANES * RUN;

struct Part {
  round: u32,
  count: u32,      // of its keys
  row_length: u32, // in units
}

struct Window {
  part_number: u32,
  start: u32,
  count: u32,
}

@group(0) @binding(0) var<uniform> part: Part;
@group(0) @binding(1) var<storage> keys: array<Key>;
@group(0) @binding(2) var<storage, read_write> dst_keys: array<Key>;
@group(0) @binding(3) var<storage> src: array<Unit>;
@group(0) @binding(4) var<storage, read_write> dst: array<Unit>;
@group(0) @binding(5) var<uniform> window: Window;

// For each round and digit, the index in the part of its first such key.
@group(1) @binding(0) var<storage> part_starts: array<u32>;

// For each part, round and digit, the place of that key. Each part fills in the next one's.
@group(1) @binding(1) var<storage, read_write> starts: array<u32>;

fn start_index(part_number: u32, digit: u32) -> u32 {
  return (part_number * KEY_BYTES + part.round) * RADIX + digit;
}

fn place_of(i: u32, digit: u32) -> u32 {
  return starts[start_index(window.part_number, digit)] + i - part_starts[part.round * RADIX + digit];
}

fn place_of_key(i: u32) -> u32 { return place_of(i, digit_of(keys[i], part.round)); }

// The next part's keys of each digit follow this one's.
fn start_next_part(index: u32) {
  for (var digit = index; digit < RADIX; digit += LANES) {
    var end = part.count;
    if digit + 1 < RADIX {
      end = part_starts[part.round * RADIX + digit + 1];
    }
    starts[start_index(window.part_number + 1, digit)] = place_of(end, digit);
  }
}

@compute @workgroup_size(LANES)
fn spread(@builtin(local_invocation_index) index: u32, @builtin(workgroup_id) group: vec3u) {
  if group.x == 0 {
    start_next_part(index);
  }
  let first = group.x * TILE;
  let end = min(first + TILE, part.count);
  if place_of_key(end - 1) < window.start || place_of_key(first) >= window.start + window.count {
    return;
  }
  for (var i = first + index; i < end; i += LANES) {
    let key = keys[i];
    let place = place_of(i, digit_of(key, part.round)) - window.start;
    if place < window.count {
      dst_keys[place] = key;
      @if(PAIRS)
      for (var unit = 0u; unit < part.row_length; unit++) {
        dst[place * part.row_length + unit] = src[i * part.row_length + unit];
      }
    }
  }
}
