struct Slot { tag: u32, dirs: array<vec3f, 8> }
@group(0) @binding(0) var<storage, read_write> padded: Slot;
@group(0) @binding(1) var<storage, read_write> packed: array<vec2u, 2>;
var<workgroup> shared_: Slot;

@compute @workgroup_size(1)
fn main() {
  padded = shared_;
  packed = array(vec2(1), vec2(2));
}
