enable glint_i64;
var<private> n: u64;
var<private> small: i32;
@compute @workgroup_size(1) fn main() {
  n = countLeadingZeros(u64(small));
}
