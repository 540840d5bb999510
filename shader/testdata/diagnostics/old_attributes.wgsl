[[group(0), binding(0)]] var<uniform> scale: f32;

@stage(compute) @workgroup_size(1)
fn main() {}
