struct Cell { counts: array<u32, 4> }
@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
@group(0) @binding(1) var<storage> bytes: buffer<64>;

fn bump(count: ptr<storage, u32, read_write>, by: ptr<function, u32>) { *count += *by; }
fn bumpOne(cell: ptr<storage, Cell, read_write>, i: i32) {
  var one = 1u;
  bump(&cell.counts[i], &one);
}
fn clear(whole: ptr<function, u32>) { *whole = 0; }
fn size(b: ptr<storage, buffer>) -> u32 { return bufferLength(b); }
fn narrowed(b: ptr<storage, buffer<16>>) -> u32 { return size(b); }

@compute @workgroup_size(1)
fn main() {
  var n = narrowed(&bytes);
  bumpOne(&cells[n], 2);
  clear(&n);
}
