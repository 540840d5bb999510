fn steps(start: u32) -> u32 {
  var count = 0u;
  loop {
    switch start >> 1 {
      case 1, 2 { continue; }
      default { if count == 3 { break; } else { return 0; } }
    }
    continuing {
      count++;
      break if count >= start;
    }
  }
  return count;
}

@compute @workgroup_size(1)
fn main() { _ = steps(7); }
