const zeros = array<array<u32, 1000>, 65000>();
var<private> i: u32;

@compute @workgroup_size(1)
fn main() { i = zeros[i][i]; }
