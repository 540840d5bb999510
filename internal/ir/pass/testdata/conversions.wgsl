enable f16;

@fragment
fn main(@location(0) x: f32, @location(1) h: vec2h) -> @location(0) vec2u {
  return vec2u(h) + u32(i32(x));
}
