fn odd(x: u32) -> bool {
  return x & 1 == 1;
}
