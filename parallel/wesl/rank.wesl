// Ranks a tile's keys among those with the same digit.
//
// The lanes form teams of 16. A team has a stretch of the tile, and takes one key for each lane at
// a time. It has a cell for each digit: the high half counts its keys so far, and the
// low half is where its lanes find out which of them have that digit now.

import package::key::RADIX;
import package::tuning::{LANES, RUN};

@if(SUBGROUPS) enable subgroups;

diagnostic(off, subgroup_uniformity);

const TEAM = 16u;
const TEAMS = LANES / TEAM;
const ONE_KEY = 1u << TEAM;

const_assert TEAM * RUN < 0x10000;

// Once the keys are ranked, the sort puts the cells to other uses.
@if(STAGED) const CELLS = max(TEAMS * RADIX, LANES * RUN);
@else const CELLS = TEAMS * RADIX;
var<workgroup> cells: array<atomic<u32>, CELLS>;

// The place in the tile of a lane's key at a step.
fn place_in_tile(index: u32, step: u32) -> u32 {
  return (index / TEAM * RUN + step) * TEAM + index % TEAM;
}

// countOneBits for 16 bits, in operations that software devices have as vector instructions.
fn count_members(bits: u32) -> u32 {
  let pairs = bits - ((bits >> 1) & 0x5555);
  let nibbles = (pairs & 0x3333) + ((pairs >> 2) & 0x3333);
  let bytes = (nibbles + (nibbles >> 4)) & 0x0f0f;
  return (bytes + (bytes >> 8)) & 0xff;
}

// Returns how many earlier keys of the team have the digit. All lanes call it at each step.
fn rank_in_memory(index: u32, digit: u32) -> u32 {
  let cell = &cells[index / TEAM * RADIX + digit];
  let member = index % TEAM;
  atomicAdd(cell, ONE_KEY + (1u << member));
  workgroupBarrier();
  let seen = atomicLoad(cell);
  workgroupBarrier();
  atomicSub(cell, 1u << member);
  return seen / ONE_KEY - count_members((seen % ONE_KEY) >> member);
}

// The same with no barrier, where a subgroup holds whole teams. id is the lane's in its subgroup.
@if(SUBGROUPS)
fn rank_by_ballot(index: u32, id: u32, digit: u32) -> u32 {
  var alike = 0xffffffffu;
  for (var bit = 1u; bit < RADIX; bit *= 2) {
    let has = (digit & bit) != 0;
    let votes = subgroupBallot(has)[id / 32];
    alike &= select(~votes, votes, has);
  }
  let member = id % TEAM;
  let team = id - member;
  alike = (alike >> (team % 32)) % ONE_KEY;

  // The first of them counts them all.
  let first = firstTrailingBit(alike);
  var seen = 0u;
  if member == first {
    seen = atomicAdd(&cells[index / TEAM * RADIX + digit], countOneBits(alike) * ONE_KEY);
  }
  return subgroupShuffle(seen, team + first) / ONE_KEY + countOneBits(alike & ((1u << member) - 1));
}
