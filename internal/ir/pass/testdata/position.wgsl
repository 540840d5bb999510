struct Input {
  @location(0) @interpolate(linear, sample) shade: f32,
  @builtin(position) at: vec4f,
}

@fragment
fn main(in: Input) -> @location(0) vec4f {
  return in.at * in.shade;
}
