requires buffer_view;

struct Tail { head: vec4f, rest: array<vec2f> }
override bytes = 64u;
@group(0) @binding(0) var<storage, read_write> any_size: buffer;
@group(0) @binding(1) var<storage, read_write> fixed: buffer<64>;
@group(0) @binding(2) var<uniform> constants: buffer<32>;
var<workgroup> scratch: buffer<bytes>;

alias B1 = buffer<6>; // ERROR must be a multiple of 4, not 6
alias B2 = buffer<0>; // ERROR must be greater than 0
alias B3 = buffer<4, 4>; // ERROR takes 1 template argument
struct Holder { b: buffer<4> } // ERROR a structure member cannot be of type 'buffer<4>'
var<private> v1: buffer<4>; // ERROR buffers exist only in
var<workgroup> v2: buffer; // ERROR has no fixed size
@group(1) @binding(0) var<storage> v3: buffer<bytes>; // ERROR which only 'workgroup' allows

fn smaller(p: ptr<storage, buffer<32>, read_write>) {}
fn larger(p: ptr<storage, buffer<128>, read_write>) {}
fn any_scratch(p: ptr<workgroup, buffer>) -> u32 { return bufferLength(p); }
fn far(p: ptr<storage, buffer, read_write>) -> u32 { return *bufferView<u32>(p, 64); }
fn indirect(p: ptr<storage, buffer, read_write>) { far(p); }
fn both(a: ptr<storage, u32, read_write>, b: ptr<storage, u32, read_write>) { *a = *b; }

fn f(offset: u32) {
  *bufferView<vec4f>(&fixed, 48) = *bufferView<vec4f>(&constants, offset);
  bufferArrayView<Tail>(&any_size, 16, 32).rest[1] = vec2(1);
  _ = arrayLength(bufferView<array<u32>>(&scratch, 0));
  smaller(&fixed);
  any_scratch(&scratch);
  indirect(&any_size);

  _ = fixed; // ERROR it is a buffer
  larger(&fixed); // ERROR must be 'ptr<storage, buffer<128>, read_write>'
  smaller(&any_size); // ERROR must be 'ptr<storage, buffer<32>, read_write>'
  smaller(&constants); // ERROR not 'ptr<uniform, buffer<32>>'
  let p: ptr<storage, buffer, read_write> = &fixed; // ERROR the initializer of 'p' must be
  indirect(&fixed); // ERROR the buffer has 64 bytes, but the views of parameter 'p' need 68
  _ = bufferView<bool>(&fixed, 0); // ERROR it is not host-shareable
  _ = bufferView<atomic<u32>>(&fixed, 0); // ERROR it holds an atomic
  _ = bufferView<buffer>(&fixed, 0); // ERROR it is a buffer itself
  _ = bufferArrayView<u32>(&fixed, 0, 4); // ERROR needs a runtime-sized type
  _ = bufferView<vec4f>(&fixed, 8); // ERROR multiple of 16
  _ = bufferView<vec4f>(&fixed, 64); // ERROR does not fit
  _ = bufferView<array<u32, 65536>>(&scratch, 0); // ERROR is too long
  *bufferView<u32>(&constants, 0) = 1; // ERROR read-only memory
  both(bufferView<u32>(&fixed, 0), bufferView<u32>(&fixed, 4)); // ERROR two arguments point into 'fixed'
}
