override block = 64u;
override limit: i32;
@group(0) @binding(0) var<storage, read_write> result: i32;
@group(0) @binding(1) var<uniform> only_in_dead_code: vec4f;
var<workgroup> tile: array<i32, block / 2>;
var<private> seed = limit + 6;

fn unused() {}
fn dead() -> f32 { return only_in_dead_code.x; }

fn search(n: i32) -> i32 {
  var i = 0;
  loop {
    if i * i >= n { return i; }
    i++;
  }
}

@compute @workgroup_size(block, 2)
fn main(@builtin(local_invocation_index) id: u32) {
  for (var i = 0; i < limit; i++) {
    var sum: i32;
    switch i {
      case 0, 1 { continue; }
      case 2, default { sum += seed; }
      case -3 { break; }
    }
    tile[id] = sum;
  }
  workgroupBarrier();
  var n = tile[0];
  loop {
    let half = n / 2;
    continuing {
      n = half;
      break if n == 0;
    }
  }
  if n == 1 { result = 1; } else if search(n) == 2 { result = 2; } else {
    if n > 4 { return; }
    result = 3;
  }
  return;
  _ = dead();
}

@compute @workgroup_size(3400182441u)
fn vast() {}
