fn first(x: i32) -> i32 {
  if x > 0 {
    return 1;
  return 0;
}

fn second() {}
