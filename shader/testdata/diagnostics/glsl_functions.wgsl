fn blend(a: f32, b: f32) -> f32 {
  return lerp(a, b, frac(a));
}
