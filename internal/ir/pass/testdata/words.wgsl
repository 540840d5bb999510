enable f16;
struct View { warp: mat2x2f, zoom: i32 }
struct Tail { head: f16, rest: array<u32> }
@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read_write> bytes: buffer;
var<workgroup> scratch: buffer<32>;
var<immediate> half: f16;

@compute @workgroup_size(1)
fn main() {
  *bufferView<vec2f>(&scratch, 8) = view.warp[view.zoom];
  let tail = bufferArrayView<Tail>(&bytes, view.zoom, 16);
  tail.head = half;
  tail.rest[1] = arrayLength(&tail.rest) + workgroupUniformLoad(bufferView<u32>(&scratch, 0));
}
