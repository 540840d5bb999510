@group(0) @binding(0) var<storage, read_write> text: array<u32>;

// Each invocation moves the letters among four bytes by 13 places in the alphabet.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&text) { return; }
  let bytes = unpack4xU8(text[id.x]);
  let place = (bytes | vec4(0x20)) - 0x61; // 0 to 25 for a letter of either case
  let moved = select(bytes - 13, bytes + 13, place < vec4(13));
  text[id.x] = pack4xU8(select(bytes, moved, place < vec4(26)));
}
