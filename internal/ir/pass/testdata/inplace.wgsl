struct Table { scale: u32, rows: array<vec4u, 64> }
@group(0) @binding(0) var<uniform> table: Table;
@group(0) @binding(1) var<storage, read_write> out: u32;

fn pick(from_: Table, i: u32) -> u32 {
  var rows = from_.rows; // never written
  return rows[i].x * from_.scale;
}

// One caller passes a value of its own, so this one takes values.
fn first(rows: array<vec4u, 64>) -> u32 { return rows[0].x; }

@compute @workgroup_size(1)
fn main() {
  let whole = table;
  var changed = whole.rows;
  changed[out].x = 1;
  out = pick(whole, out) + first(whole.rows) + first(changed);
}
