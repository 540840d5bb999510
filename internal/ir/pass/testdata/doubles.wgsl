enable glint_f64;
var<private> x: f64;
@compute @workgroup_size(1) fn main() {
  x = exp2(x);
}
