fn add(a: f32, b: f32) -> f32 { return a + b; }

fn f(n: i32) -> f32 {
  return add(1.0) + add(n, 1.0);
}
