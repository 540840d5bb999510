fn limit(x: f32, max: f32) -> f32 {
  return max(x, 0);
}
