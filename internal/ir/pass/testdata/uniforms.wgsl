@group(0) @binding(0) var<uniform> pair: vec2u;
@group(0) @binding(1) var<storage, read_write> out: vec2u;

@compute @workgroup_size(1)
fn main() { out[out.x] = pair[out.y]; }
