struct Varyings {
  @location(0) color: vec4f,
  @location(0) uv: vec2f,
}

@fragment
fn main(v: Varyings) {}
