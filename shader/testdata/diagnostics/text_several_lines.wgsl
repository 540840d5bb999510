fn f() -> i32 {
  return vec2f(
    1.0,
    2.0);
}
