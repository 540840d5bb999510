// The board on which the tiles of a scan post their sums for later tiles.
//
// WGSL's atomics order no other memory, so a flag cannot vouch for a value beside it.
// Each atomic thus holds 16 bits of an item, and a flag of its own. Whoever posts in a slot
// posts the same bits, so a slot is whole once all of its flags are seen.

import package::item::{Item, WORDS, from_words, to_words};

// A tile's two slots.
const OWN = 0u;     // the sum of its elements
const THROUGH = 1u; // the sum of those and all before them

const POSTED = 0x10000u;

@group(1) @binding(1) var<storage, read_write> board: array<atomic<u32>>;

fn post(tile: u32, slot: u32, item: Item) {
  let start = (2 * tile + slot) * 2 * WORDS;
  let words = to_words(item);
  for (var w = 0u; w < WORDS; w++) {
    atomicStore(&board[start + 2 * w], POSTED | (words[w] & 0xffff));
    atomicStore(&board[start + 2 * w + 1], POSTED | (words[w] >> 16));
  }
}

struct Notice {
  posted: bool,
  item: Item,
}

fn look(tile: u32, slot: u32) -> Notice {
  let start = (2 * tile + slot) * 2 * WORDS;
  var flags = POSTED;
  var words = vec3u();
  for (var w = 0u; w < WORDS; w++) {
    let low = atomicLoad(&board[start + 2 * w]);
    let high = atomicLoad(&board[start + 2 * w + 1]);
    flags &= low & high;
    words[w] = (low & 0xffff) | (high << 16);
  }
  return Notice(flags != 0, from_words(words));
}
