// The job of a selection: the number of rows kept before a row is its place in dst.

import package::{argument, user};
import package::part::part;
import package::row::Unit;
import package::tuning::RUN;

@group(0) @binding(1) var<storage> src: array<Unit>;
@group(0) @binding(2) var<storage, read_write> dst: array<Unit>;
@group(0) @binding(3) var<storage> by: array<argument::Stored>;
@group(0) @binding(4) var<storage, read_write> count: array<u32>;

fn load(start: u32) -> array<u32, RUN> {
  var run: array<u32, RUN>;
  for (var i = 0u; i < RUN; i++) {
    run[i] = u32(start + i < part.count && user::keep(argument::T(by[start + i])));
  }
  return run;
}

// Returns how many places of dst a stretch takes.
fn places(kept: u32) -> u32 { return kept; }

fn store(start: u32, run: array<u32, RUN>, before: u32) {
  var kept = before;
  for (var i = 0u; i < RUN; i++) {
    let place = kept - part.window_start;
    if run[i] != 0 && place < part.window_count {
      for (var unit = 0u; unit < part.row_length; unit++) {
        dst[place * part.row_length + unit] = src[(start + i) * part.row_length + unit];
      }
    }
    kept += run[i];
  }
  if part.last != 0 && start < part.count && part.count <= start + RUN {
    count[0] = kept;
  }
}
