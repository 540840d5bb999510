var<workgroup> total: u32;

fn rounds() -> u32 { return total / 2; }

fn reduce(count: u32) {
  for (var i = 0u; i < count; i++) {
    workgroupBarrier();
  }
}

@compute @workgroup_size(64)
fn main() {
  reduce(rounds());
}
