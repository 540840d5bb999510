alias Row = array<u32, 300>;
@group(0) @binding(0) var<storage, read_write> rows: array<Row, 2>;

@compute @workgroup_size(1)
fn main() {
  var row = rows[0];
  rows[1] = row;
  rows[0] = Row();
}
