// The job of a plain scan. Each file of this folder has a load and a store for a lane's run of elements.
//
//   WIDE       there are only whole tiles, which are moved four elements at a time
//   IN_PLACE   dst is also the source
//   SEGMENTED  the sums begin anew wherever heads is not zero

import package::element::{Stored, T};
import package::item::{Item, empty, join};
import package::part::part;
import package::tuning::RUN;

@if(WIDE) alias Unit = vec4<Stored>;
@else alias Unit = Stored;

@group(0) @binding(1) var<storage> src: array<Unit>;
@group(0) @binding(2) var<storage, read_write> dst: array<Unit>;
@group(0) @binding(3) var<storage> heads: array<u32>;

fn unit_at(i: u32) -> Unit {
  @if(IN_PLACE) return dst[i];
  @else return src[i];
}

fn item_of(x: Stored, i: u32) -> Item {
  @if(SEGMENTED) return Item(u32(heads[i] != 0), T(x));
  @else return T(x);
}

// Adds an item to the sum, and returns the result for its element.
fn advance(sum: ptr<function, Item>, item: Item) -> Stored {
  var before = *sum;
  *sum = join(before, item);
  @if(SEGMENTED) {
    if item.heads != 0 {
      before = empty();
    }
    return Stored(select(sum.value, before.value, part.exclusive != 0));
  }
  @else return Stored(select(*sum, before, part.exclusive != 0));
}

fn load(start: u32) -> array<Item, RUN> {
  var run: array<Item, RUN>;
  @if(WIDE)
  for (var i = 0u; i < RUN; i += 4) {
    let x = unit_at((start + i) / 4);
    run[i] = item_of(x.x, start + i);
    run[i + 1] = item_of(x.y, start + i + 1);
    run[i + 2] = item_of(x.z, start + i + 2);
    run[i + 3] = item_of(x.w, start + i + 3);
  }
  @else
  for (var i = 0u; i < RUN; i++) {
    run[i] = empty();
    if start + i < part.count {
      run[i] = item_of(unit_at(start + i), start + i);
    }
  }
  return run;
}

fn store(start: u32, run: array<Item, RUN>, before: Item) {
  var sum = before;
  @if(WIDE)
  for (var i = 0u; i < RUN; i += 4) {
    dst[(start + i) / 4] = vec4(advance(&sum, run[i]), advance(&sum, run[i + 1]), advance(&sum, run[i + 2]), advance(&sum, run[i + 3]));
  }
  @else
  for (var i = 0u; i < RUN; i++) {
    let result = advance(&sum, run[i]);
    if start + i < part.count {
      dst[start + i] = result;
    }
  }
}
