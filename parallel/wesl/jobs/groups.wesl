// The job of a reduction by key: a segmented scan, of which only each group's last sum is stored.

import package::element::{Stored, T};
import package::item::{Item, empty, join};
import package::key::{Key, ordered};
import package::part::part;
import package::tuning::RUN;

// The keys include the one before the part, unless it is the first.
@group(0) @binding(1) var<storage> keys: array<Key>;
@group(0) @binding(2) var<storage> src: array<Stored>;
@group(0) @binding(3) var<storage, read_write> dst_keys: array<Key>;
@group(0) @binding(4) var<storage, read_write> dst: array<Stored>;
@group(0) @binding(5) var<storage, read_write> count: array<u32>;

fn key_index(i: u32) -> u32 { return i + u32(part.first_tile > 0); }

fn load(start: u32) -> array<Item, RUN> {
  var run: array<Item, RUN>;
  for (var i = 0u; i < RUN; i++) {
    run[i] = empty();
    if start + i < part.count {
      let k = key_index(start + i);
      let head = k == 0 || any(ordered(keys[k]) != ordered(keys[k - 1]));
      run[i] = Item(u32(head), T(src[start + i]));
    }
  }
  return run;
}

// Returns how many places of dst a stretch takes.
fn places(sum: Item) -> u32 { return sum.heads; }

// Stores the sum of the group in which a stretch ends, if it has any.
fn close_group(sum: Item) {
  let place = sum.heads - 1 - part.window_start;
  if place < part.window_count {
    dst[place] = Stored(sum.value);
  }
}

fn store(start: u32, run: array<Item, RUN>, before: Item) {
  var sum = before;
  for (var i = 0u; i < RUN; i++) {
    if run[i].heads != 0 {
      close_group(sum);
      let place = sum.heads - part.window_start;
      if place < part.window_count {
        dst_keys[place] = keys[key_index(start + i)];
      }
    }
    sum = join(sum, run[i]);
  }
  if part.last != 0 && start < part.count && part.count <= start + RUN {
    close_group(sum);
    count[0] = sum.heads;
  }
}
