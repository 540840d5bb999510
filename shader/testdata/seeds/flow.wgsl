var<private> total = 3;
fn step(x: i32) -> bool { total -= x; return total < 0; }

@compute @workgroup_size(1)
fn main() {
  for (var i = 0; i < 4 && !step(i); i++) {
    switch i * total {
      case 1, 2: { continue; }
      case 3, default { if step(2) { break; } else if i == 1 { return; } else { total++; } }
    }
  }
  loop {
    let j = total / 2;
    while step(j) || false { total ^= ~j; }
    continuing { break if j >= 0; }
  }
}
