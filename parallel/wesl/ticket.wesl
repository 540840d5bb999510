// Which tile a workgroup takes. With TICKETS, tiles go out in the order in which
// workgroups start, so that a tile's predecessors have all begun.

import package::tuning::TICKETS;

// One counter for each dispatch, which begins at zero.
@group(1) @binding(0) var<storage, read_write> tickets: array<atomic<u32>>;

var<workgroup> drawn: u32;

fn take_tile(group: u32, index: u32, counter: u32) -> u32 {
  if !TICKETS {
    return group;
  }
  if index == 0 {
    drawn = atomicAdd(&tickets[counter], 1);
  }
  return workgroupUniformLoad(&drawn);
}
