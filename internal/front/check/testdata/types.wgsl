override n = 4;
const k = 2;
struct Tail { head: u32, rest: array<u32> }

alias Fine = array<array<vec3<bool>, k>, 2u>;
alias Pointer = ptr<storage, Tail, read_write>;
alias View = ptr<uniform, array<u32>>;
alias Images = texture_storage_2d_array<rg32sint, read>;
alias Depth = texture_depth_multisampled_2d;

alias V1 = vec3; // ERROR `vec3`: 'vec3' takes 1 template argument, found 0; help: write it like vec3<f32>
alias V2 = vec3<vec2f>; // ERROR `vec2f`: the template argument of 'vec3' must be a scalar type
alias V3 = vec3f<f32>; // ERROR 'vec3f' takes no template arguments
alias V4 = vec2h; // ERROR 'vec2h' needs the extension 'f16'; help: add 'enable f16;'
alias V5 = vec2<1>; // ERROR `1`: expected a type, found a value
alias V6 = Fine<f32>; // ERROR 'Fine' takes no template arguments
alias M = mat2x2<i32>; // ERROR must be 'f32' or 'f16', not 'i32'
alias Atomic = atomic<bool>; // ERROR must be 'i32' or 'u32', not 'bool'
alias Named = k; // ERROR 'k' is a constant, not a type; note `k`
alias Builtin = sin; // ERROR 'sin' is a function, not a type
alias Space = private; // ERROR 'private' is an address space, not a type

alias A1 = array<f32, 0>; // ERROR `0`: an array's element count must be greater than 0
alias A2 = array<f32, 1.0>; // ERROR must be 'i32' or 'u32', not 'abstract-float'; help: convert with u32(1.0)
alias A3 = array<f32, 1, 2>; // ERROR takes 1 or 2 template arguments, found 3
alias A4 = array<sampler, 2>; // ERROR an array element cannot be of type 'sampler'
alias A5 = array<Tail, 2>; // ERROR not known until run time
alias A6 = array<array<f32, n>, 2>; // ERROR 'array<f32, n>', whose size depends on an override
alias A7 = array<vec4f, 0x10000000>; // ERROR must be under 4 GiB

alias P1 = ptr<function>; // ERROR takes 2 or 3 template arguments
alias P2 = ptr<read, f32>; // ERROR 'read' is an access mode, not an address space
alias P3 = ptr<function, f32, read>; // ERROR takes no access mode
alias P4 = ptr<storage, f32, write>; // ERROR cannot be write-only
alias P5 = ptr<private, array<f32>>; // ERROR it has no fixed size
alias P6 = ptr<function, ptr<function, f32>>; // ERROR pointers cannot be stored
alias P7 = ptr<private<f32>, f32>; // ERROR 'private' takes no template arguments

alias T1 = texture_2d<bool>; // ERROR must be 'f32', 'i32' or 'u32'
alias T2 = texture_depth_2d<f32>; // ERROR takes no template arguments
alias T3 = texture_storage_2d<rgba8unorm>; // ERROR takes 2 template arguments
alias T4 = texture_storage_2d<f32, write>; // ERROR 'f32' is a type, not a texel format

struct Early { rest: array<u32>, last: u32 } // ERROR `array<u32>`: only the last member
struct Nested { tail: Tail } // ERROR a structure member cannot be of type 'Tail'
struct Small { @size(2) a: f32 } // ERROR `@size(2)`: @size(2) is less than the 4 bytes of 'f32'
struct Sized { @size(8) a: array<u32> } // ERROR cannot be applied to a runtime-sized array
struct Odd { @align(12) a: f32 } // ERROR must be a power of 2, not 12
struct Huge { @size(0xfffffffcu) a: f32, b: f32 } // ERROR must be under 4 GiB
struct Packed {
  a: f32,
  @align(4) b: vec3f, // ERROR less than the 16 bytes ... offset align size member 0 4 4 a: f32 4 4 12 b: vec3<f32>
}

var<workgroup> by_name: array<f32, n>;
var<workgroup> by_sum: array<f32, n + 0>;
fn named(p: ptr<workgroup, array<f32, n>>) {}
fn summed(p: ptr<workgroup, array<f32, n + 0>>) {}
fn override_sizes() {
  named(&by_name);
  summed(&by_sum); // ERROR help: arrays sized by overrides are one type only if
}

fn hidden(f32: i32) {
  var x: f32; // ERROR 'f32' is a parameter, not a type ... help: the declaration hides the predeclared 'f32'
}
