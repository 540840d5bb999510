enable f16;
var<private> x: f32;

@compute @workgroup_size(1)
fn main() { x = f32(f16(x)); }
