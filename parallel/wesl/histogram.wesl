// Counts elements by the bin that the user's function gives them.
//
//   LOCAL  there are at most LOCAL_BINS bins, so a workgroup counts in its own memory first

import package::{argument, user};
import package::tuning::{LANES, LOCAL_BINS, RUN};

@group(0) @binding(0) var<uniform> first_bin: u32; // of those that are bound
@group(0) @binding(1) var<storage> src: array<argument::Stored>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;

var<workgroup> local_counts: array<atomic<u32>, LOCAL_BINS>;

@compute @workgroup_size(LANES)
fn histogram(@builtin(local_invocation_index) index: u32, @builtin(workgroup_id) group: vec3u) {
  let bins = arrayLength(&counts);
  for (var step = 0u; step < RUN; step++) {
    let i = (group.x * RUN + step) * LANES + index;
    if i < arrayLength(&src) {
      let bin = user::bin(argument::T(src[i])) - first_bin;
      if bin < bins {
        @if(LOCAL) atomicAdd(&local_counts[bin], 1);
        @else atomicAdd(&counts[bin], 1);
      }
    }
  }
  @if(LOCAL) {
    workgroupBarrier();
    for (var bin = index; bin < bins; bin += LANES) {
      let count = atomicLoad(&local_counts[bin]);
      if count > 0 {
        atomicAdd(&counts[bin], count);
      }
    }
  }
}
