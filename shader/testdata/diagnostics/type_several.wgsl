fn f(count: u32) -> f32 {
  let ratio: f32 = count;
  let unknown = missing * 2;
  let quiet = unknown + ratio;
  if count { return 1; }
  return vec2f(quiet);
}
