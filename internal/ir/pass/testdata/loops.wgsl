@group(0) @binding(0) var<uniform> n: u32;

@compute @workgroup_size(1)
fn main() {
  for (var ends = 0u; ends < n; ends++) {}
  for (var mayWrap = 0u; mayWrap < n; mayWrap += 2) {}
  loop { if n > 0 { } else { break; } }
  loop { if n > 0 { continue; } break; }
}
