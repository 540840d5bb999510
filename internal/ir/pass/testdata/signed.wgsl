var<private> x: i32;
var<private> v: vec2i;

@compute @workgroup_size(1)
fn main() {
  x = (x + 1) * x - (x << 2);
  v = abs(-v) * x;
}
