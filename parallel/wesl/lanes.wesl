// Scans and reductions over a workgroup of LANES invocations, in one dimension. All of
// them make each call, in uniform control flow. Calls may follow each other with no barrier between.

import package::item::{Item, join};
import package::method;

const LANES = package::tuning::LANES;

// A Lane is a parameter of the entry point, which holds built-in values.
alias Lane = method::Lane;

// The invocation's place in the order of a scan, from 0 to LANES - 1.
fn index(lane: Lane) -> u32 { return method::index(lane); }

struct Sums {
  exclusive: Item, // of the invocations before this one
  inclusive: Item, // of those and this one
  total: Item,     // of all
}

fn scan(lane: Lane, x: Item) -> Sums {
  let sums = method::scan(lane, x);
  return Sums(sums[0], join(sums[0], x), sums[1]);
}

fn reduce(lane: Lane, x: Item) -> Item { return method::scan(lane, x)[1]; }
