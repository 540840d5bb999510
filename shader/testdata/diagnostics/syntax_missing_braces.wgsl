fn clip(x: f32) -> f32 {
  if (x < 0) return 0;
  return x;
}
