fn pick(x: i32) -> i32 {
  if x < 0 { return -1; } else if x == 0 { return 0; } else { return 1; }
}

@fragment
fn main(@location(0) @interpolate(flat) x: i32) -> @location(0) i32 {
  var sum: i32;
  for (var i = 0; i < x; i++) {
    switch i {
      case 1, 2: { continue; }
      case 3, default: { break; }
    }
    { sum += pick(i); }
  }
  loop {
    let step = sum / 2;
    continuing { sum -= step; break if step < 2; }
  }
  loop {
    break;
    let dead = sum;
    continuing { sum = dead; }
  }
  while sum > 9 { discard; }
  return sum;
  sum = 0;
}
