// One round of a radix sort, after Onesweep (Adinets and Merrill, 2022). A workgroup
// ranks its tile's keys, learns from earlier tiles where each digit goes, and moves the keys
// there. As in a scan, it counts a late tile itself rather than wait for it.
//
//   PAIRS      a row of src moves with each key
//   SUBGROUPS  keys are ranked by ballots, if subgroups are large enough
//   STAGED     a tile is put in order before it is stored, so that neighbors store to neighbors

import package::key::{Key, RADIX, bits_of, digit_of, key_of};
import package::rank;
import package::rank::{ONE_KEY, TEAM, TEAMS, cells, place_in_tile};
import package::row::Unit;
import package::ticket::take_tile;
import package::tuning::{LANES, RUN, SPINS};
import package::lanes;
import package::lanes::Lane;

@if(SUBGROUPS) enable subgroups;

const TILE = LANES * RUN;

// What one dispatch covers. For keys that are more than a binding holds, see spread.wesl.
struct Part {
  round: u32,
  count: u32,      // of its keys
  row_length: u32, // in units
}

@group(0) @binding(0) var<uniform> part: Part;
@group(0) @binding(1) var<storage> keys: array<Key>;
@group(0) @binding(2) var<storage, read_write> dst_keys: array<Key>;
@group(0) @binding(3) var<storage> src: array<Unit>;
@group(0) @binding(4) var<storage, read_write> dst: array<Unit>;

// For each round and digit, the place of the first such key.
@group(1) @binding(1) var<storage> starts: array<u32>;

// For each tile and digit, zero or a count with one of these flags. The better news is the larger number.
@group(1) @binding(2) var<storage, read_write> board: array<atomic<u32>>;
const OWN = 1u << 30;     // the count is the tile's
const THROUGH = 2u << 30; // it is of that tile and those before it in the part

// Each lane looks after so many neighboring digits.
const SHARE = RADIX / LANES;
const_assert SHARE * LANES == RADIX;

var<workgroup> latest_missing: atomic<u32>; // one more than a tile that is late
var<workgroup> tile_to_count: u32;
var<workgroup> recount: array<atomic<u32>, RADIX>;
var<workgroup> bases: array<u32, RADIX>; // what to add to a key's rank to get its place

// Posts the counts of a tile whose own workgroup has not.
fn count_for(tile: u32, index: u32) {
  for (var i = index; i < TILE; i += LANES) {
    atomicAdd(&recount[digit_of(keys[tile * TILE + i], part.round)], 1);
  }
  workgroupBarrier();
  for (var digit = index * SHARE; digit < (index + 1) * SHARE; digit++) {
    atomicMax(&board[tile * RADIX + digit], OWN | atomicExchange(&recount[digit], 0));
  }
}

// Returns how many keys of earlier tiles have each of the lane's digits.
fn look_back(tile: u32, index: u32) -> array<u32, SHARE> {
  var sums: array<u32, SHARE>;
  var left: array<u32, SHARE>; // the tiles below this one are still to be added
  for (var s = 0u; s < SHARE; s++) {
    left[s] = tile;
  }
  loop {
    for (var s = 0u; s < SHARE; s++) {
      var spins = 0u;
      while left[s] > 0 && spins < SPINS {
        let notice = atomicLoad(&board[(left[s] - 1) * RADIX + index * SHARE + s]);
        spins++;
        if notice != 0 {
          sums[s] += notice % OWN;
          left[s] = select(left[s] - 1, 0, notice >= THROUGH);
          spins = 0;
        }
      }
      if left[s] > 0 {
        atomicMax(&latest_missing, left[s]);
      }
    }
    workgroupBarrier();
    if index == 0 {
      tile_to_count = atomicExchange(&latest_missing, 0);
    }
    let missing = workgroupUniformLoad(&tile_to_count);
    if missing == 0 {
      return sums;
    }
    count_for(missing - 1, index);
  }
}

// Replaces the teams' counts of a digit with the counts of the teams before each, and returns the total.
fn sum_teams(digit: u32) -> u32 {
  var total = 0u;
  for (var team = 0u; team < TEAMS; team++) {
    total += atomicExchange(&cells[team * RADIX + digit], total) / ONE_KEY;
  }
  return total;
}

// Posts the tile's counts, and sets the bases.
fn find_bases(lane: Lane, tile: u32) {
  let index = lanes::index(lane);
  var counts: array<u32, SHARE>;
  var all_counts = 0u;
  for (var s = 0u; s < SHARE; s++) {
    counts[s] = sum_teams(index * SHARE + s);
    all_counts += counts[s];
    atomicMax(&board[tile * RADIX + index * SHARE + s], OWN | counts[s]);
  }
  @if(STAGED) var smaller = lanes::scan(lane, all_counts).exclusive;

  let before = look_back(tile, index);
  for (var s = 0u; s < SHARE; s++) {
    let digit = index * SHARE + s;
    atomicMax(&board[tile * RADIX + digit], THROUGH | (before[s] + counts[s]));
    var base = starts[part.round * RADIX + digit] + before[s];
    // Ranks are then among all keys of the tile.
    @if(STAGED) {
      for (var team = 0u; team < TEAMS; team++) {
        atomicAdd(&cells[team * RADIX + digit], smaller);
      }
      base -= smaller;
      smaller += counts[s];
    }
    bases[digit] = base;
  }
  workgroupBarrier();
}

// Returns, for each step, the word that has the rank step * LANES + index.
@if(STAGED)
fn exchange(index: u32, ranks: array<u32, RUN>, words: array<u32, RUN>) -> array<u32, RUN> {
  workgroupBarrier();
  for (var step = 0u; step < RUN; step++) {
    atomicStore(&cells[ranks[step]], words[step]);
  }
  workgroupBarrier();
  var received: array<u32, RUN>;
  for (var step = 0u; step < RUN; step++) {
    received[step] = atomicLoad(&cells[step * LANES + index]);
  }
  return received;
}

// Stores the key that was at an index of the part, with its row.
fn deliver(key: Key, origin: u32, key_rank: u32) {
  let place = bases[digit_of(key, part.round)] + key_rank;
  dst_keys[place] = key;
  @if(PAIRS)
  for (var unit = 0u; unit < part.row_length; unit++) {
    dst[place * part.row_length + unit] = src[origin * part.row_length + unit];
  }
}

@compute @workgroup_size(LANES)
fn sort_round(lane: Lane, @builtin(workgroup_id) group: vec3u) {
  let index = lanes::index(lane);
  let tile = take_tile(group.x, index, 0);
  let first = tile * TILE;

  var run: array<Key, RUN>;
  for (var step = 0u; step < RUN; step++) {
    let i = first + place_in_tile(index, step);
    if i < part.count {
      run[step] = keys[i];
    }
  }

  var ranks: array<u32, RUN>;
  @if(SUBGROUPS) let by_ballot = has_whole_teams(lane);
  for (var step = 0u; step < RUN; step++) {
    let digit = digit_at(first + place_in_tile(index, step), run[step]);
    @if(SUBGROUPS)
    if by_ballot {
      ranks[step] = rank::rank_by_ballot(index, lane.id, digit);
      continue;
    }
    ranks[step] = rank::rank_in_memory(index, digit);
  }
  workgroupBarrier();

  find_bases(lane, tile);
  for (var step = 0u; step < RUN; step++) {
    let i = first + place_in_tile(index, step);
    let key = run[step];
    let key_rank = ranks[step] + atomicLoad(&cells[index / TEAM * RADIX + digit_at(i, key)]);
    @if(STAGED) ranks[step] = key_rank;
    @else
    if i < part.count {
      deliver(key, i, key_rank);
    }
  }
  @if(STAGED) deliver_in_order(index, first, run, ranks);
}

// What fills up the last tile has the largest digit, so it ranks behind every key.
fn digit_at(i: u32, key: Key) -> u32 {
  return select(RADIX - 1, digit_of(key, part.round), i < part.count);
}

@if(SUBGROUPS) var<workgroup> subgroup_size: u32;

// The answer decides whether there are barriers, so it must be known to be uniform.
@if(SUBGROUPS)
fn has_whole_teams(lane: Lane) -> bool {
  if lanes::index(lane) == 0 {
    subgroup_size = lane.size;
  }
  return workgroupUniformLoad(&subgroup_size) >= TEAM;
}

@if(STAGED)
fn deliver_in_order(index: u32, first: u32, run: array<Key, RUN>, ranks: array<u32, RUN>) {
  var low: array<u32, RUN>;
  var high: array<u32, RUN>;
  var origins: array<u32, RUN>;
  for (var step = 0u; step < RUN; step++) {
    low[step] = bits_of(run[step]).x;
    high[step] = bits_of(run[step]).y;
    origins[step] = first + place_in_tile(index, step);
  }
  low = exchange(index, ranks, low);
  @if(KEY_64) high = exchange(index, ranks, high);
  @if(PAIRS) origins = exchange(index, ranks, origins);
  for (var step = 0u; step < RUN; step++) {
    let key_rank = step * LANES + index;
    if first + key_rank < part.count {
      deliver(key_of(vec2(low[step], high[step])), origins[step], key_rank);
    }
  }
}
