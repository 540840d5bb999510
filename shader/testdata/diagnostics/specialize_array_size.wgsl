// Specialize: {"tile": 0}
override tile = 16;
var<workgroup> cache: array<f32, tile * tile>;

@compute @workgroup_size(1)
fn main() {
  _ = cache[0];
}
