fn area(w: f32, h: f32) -> f32 {
  let half = (w * h / 2;
  return half + missing;
}

fn twice(n: u32) -> f32 {
  return area(1, 2) * n;
}
