enable f16;
var<private> x: f32;
var<private> v: vec2f;
var<private> h: vec2h;

@compute @workgroup_size(1)
fn main() {
  v = -v;
  x = abs(x) + distance(x, v.x) + length(v);
  h = -h;
}
