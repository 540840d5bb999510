// Turns the counts of a sort's digits into the places where their keys begin. Each workgroup is a round.

import package::key::RADIX;
import package::lanes;

@group(0) @binding(0) var<storage, read_write> starts: array<u32>;

@compute @workgroup_size(RADIX)
fn find_starts(lane: lanes::Lane, @builtin(workgroup_id) group: vec3u) {
  let i = group.x * RADIX + lanes::index(lane);
  starts[i] = lanes::scan(lane, starts[i]).exclusive;
}
