// Specialize: {}
override block: u32;

@compute @workgroup_size(block)
fn main() {}
