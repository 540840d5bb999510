@fragment
fn main(uv: vec2f, @location(1) id: u32) {}
