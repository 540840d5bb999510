// A workgroup's scan through its memory alone. The lanes form rows, and one lane scans each row.

import package::item::{Item, empty, join};
import package::tuning::LANES;

struct Lane {
  @builtin(local_invocation_index) index: u32,
}

fn index(lane: Lane) -> u32 { return lane.index; }

const ROW = 16u;
const ROWS = (LANES + ROW - 1) / ROW;

var<workgroup> cells: array<Item, LANES>;
var<workgroup> row_totals: array<Item, ROWS>;

// Returns the exclusive sum and the total.
fn scan(lane: Lane, x: Item) -> array<Item, 2> {
  // No barrier is needed after an earlier call: its last reads of a cell were by that
  // cell's own lane, and those of the totals come before the barrier below.
  cells[lane.index] = x;
  workgroupBarrier();
  if lane.index < ROWS {
    var sum = empty();
    for (var column = 0u; column < ROW; column++) {
      let i = lane.index * ROW + column;
      if i < LANES {
        let cell = cells[i];
        cells[i] = sum;
        sum = join(sum, cell);
      }
    }
    row_totals[lane.index] = sum;
  }
  workgroupBarrier();

  var above = empty();
  var total = empty();
  for (var row = 0u; row < ROWS; row++) {
    if row == lane.index / ROW {
      above = total;
    }
    total = join(total, row_totals[row]);
  }
  return array(join(above, cells[lane.index]), total);
}
