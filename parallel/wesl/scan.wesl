// A scan in one pass, by "decoupled fallback" (Smith, Levien and Owens, 2025). Each
// workgroup posts the sum of its tile, and looks back over the board for the sum of all before.
// Nothing promises that an earlier workgroup is running, so after a short wait for a tile, it
// sums that tile itself.
//
// The module `job` says what is scanned and what becomes of the sums.
//
//   REVISIT  the part has been scanned for an earlier window of a scattered output

import package::board::{OWN, THROUGH, look, post};
import package::item::{Item, empty, join};
import package::job;
import package::part::part;
import package::ticket::take_tile;
import package::tuning::{LANES, RUN, SPINS};
import package::lanes;
import package::lanes::Lane;

fn sum_of(run: array<Item, RUN>) -> Item {
  var sum = run[0];
  for (var i = 1u; i < RUN; i++) {
    sum = join(sum, run[i]);
  }
  return sum;
}

// The index of a lane's first element in a tile. Tiles count from the start of the whole input.
fn run_start(lane: Lane, tile: u32) -> u32 {
  return ((tile - part.first_tile) * LANES + lanes::index(lane)) * RUN;
}

// Progress holds the sum of all tiles before the next one.
struct Progress {
  next: u32,
  sum: Item,
}

// Finds the nearest tile whose sum from the start is posted.
fn look_back(tile: u32) -> Progress {
  for (var next = tile; next > 0; next--) {
    let through = look(next - 1, THROUGH);
    if through.posted {
      return Progress(next, through.item);
    }
  }
  return Progress(0, empty());
}

// Adds the tiles' own sums up to a tile, or until one is late. They are always added from
// the left, so a float's rounding does not depend on where look_back ended.
fn catch_up(start: Progress, tile: u32) -> Progress {
  var at = start;
  var spins = 0u;
  while at.next < tile && spins < SPINS {
    let own = look(at.next, OWN);
    spins++;
    if own.posted {
      at = Progress(at.next + 1, join(at.sum, own.item));
      spins = 0;
    }
  }
  return at;
}

var<workgroup> progress: Progress;

fn sum_before(lane: Lane, tile: u32) -> Item {
  let leads = lanes::index(lane) == 0;
  if leads {
    progress = catch_up(look_back(tile), tile);
  }
  var at = workgroupUniformLoad(&progress);
  while at.next < tile {
    let own = lanes::reduce(lane, sum_of(job::load(run_start(lane, at.next))));
    if leads {
      let through = join(at.sum, own);
      post(at.next, OWN, own);
      post(at.next, THROUGH, through);
      progress = catch_up(Progress(at.next + 1, through), tile);
    }
    at = workgroupUniformLoad(&progress);
  }
  return at.sum;
}

@if(REVISIT) var<workgroup> in_window: bool;

// Reports whether a tile may store in the window. The first visit has left its sums on the board.
@if(REVISIT)
fn reaches_window(leads: bool, tile: u32) -> bool {
  if leads {
    let before = job::places(look_back(tile).sum);
    let through = job::places(look(tile, THROUGH).item);
    // A tile may also complete the last place of the one before it.
    in_window = through > part.window_start && before <= part.window_start + part.window_count;
  }
  return workgroupUniformLoad(&in_window);
}

@compute @workgroup_size(LANES)
fn scan(lane: Lane, @builtin(workgroup_id) group: vec3u) {
  let leads = lanes::index(lane) == 0;
  let tile = part.first_tile + take_tile(group.x, lanes::index(lane), part.counter);
  @if(REVISIT)
  if !reaches_window(leads, tile) {
    return;
  }
  let start = run_start(lane, tile);
  let run = job::load(start);
  let sums = lanes::scan(lane, sum_of(run));
  if leads {
    post(tile, OWN, sums.total);
  }
  if part.only_post != 0 {
    return;
  }
  let before = sum_before(lane, tile);
  if leads {
    post(tile, THROUGH, join(before, sums.total));
  }
  job::store(start, run, join(before, sums.exclusive));
}
