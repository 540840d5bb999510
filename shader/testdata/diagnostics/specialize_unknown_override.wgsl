// Specialize: {"blok": 128}
override block = 64u;

@compute @workgroup_size(block)
fn main() {}
