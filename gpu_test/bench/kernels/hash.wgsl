// A request of a service: it takes as long as it is told to.
var<immediate> rounds: u32;
@group(0) @binding(0) var<storage, read_write> data: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var x = data[id.x];
  for (var i = 0u; i < rounds; i++) {
    x = (x ^ (x >> 15)) * 0x2c1b3c6d + i;
  }
  data[id.x] = x;
}
