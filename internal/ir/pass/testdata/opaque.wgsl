var<private> x: u32;

@compute @workgroup_size(1)
fn main() {
  let zero = 0u;
  let two = 2u;
  x = x / zero + x / two;
}
