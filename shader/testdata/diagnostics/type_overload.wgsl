fn f(x: f32, limit: i32) -> f32 {
  return clamp(x, 0.0, limit);
}
