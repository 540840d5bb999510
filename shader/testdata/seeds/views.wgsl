requires buffer_view, immediate_address_space;
struct Head { size: u32, rest: array<vec2f> }
@group(0) @binding(0) var<storage, read_write> raw: buffer;
var<workgroup> scratch: buffer<64>;
var<immediate> offset: u32;

@compute @workgroup_size(2)
fn main() {
  let head = bufferView<Head>(&raw, offset);
  let words = bufferArrayView<array<u32>>(&scratch, 16, 32);
  words[offset] = bufferLength(&raw) + arrayLength(&head.rest);
  head.size = words[1];
}
