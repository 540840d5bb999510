struct Flags { count: u32, on: array<bool, 2> }
struct Counter { n: atomic<u32> }
override size = 8;
var<private> seeded = size * 2;
var<workgroup> tile: array<Counter, size>;
var<immediate> offset: vec2f;
@group(0) @binding(0) var<storage> long: array<f32, 70000>;
@group(0) @binding(1) var image: texture_2d<f32>;

const c1: i32 = 1.5; // ERROR `1.5`: the initializer of 'c1' must be 'i32', not 'abstract-float'
const c2 = 1 + size; // ERROR `size`: the initializer of 'c2' must be a const-expression, but 'size' is an override
const c3 = seeded; // ERROR variable 'seeded' cannot be used outside a function's body
const c4 = one(); // ERROR function 'one' cannot be called outside a function's body
const c5 = dpdx(1.0); // ERROR 'dpdx' cannot be called outside a function's body
const c6: u32 = -1; // ERROR cannot be represented as 'u32'
const_assert 1 < 2;
const_assert 2 * 3 < 1; // ERROR `2 * 3 < 1`: const assertion failed; note `2 * 3`: this is 6
const_assert 1; // ERROR must be 'bool'
const_assert size > 1; // ERROR must be a const-expression

override o1; // ERROR 'o1' needs a type or an initializer
override o2 = vec2(1, 2); // ERROR must be of a scalar type, not 'vec2<i32>'
@id(7) override o3 = 1;
@id(7) override o4 = 1; // ERROR two overrides have @id(7); note `o3`
@id(65536) override o5 = 1; // ERROR must be at most 65535
@group(0) override o6 = 1; // ERROR @group cannot be applied to an override

var v1: f32; // ERROR 'v1' needs an address space; help: use var<private>
@group(0) @binding(2) var v2: f32; // ERROR help: use var<uniform>
var<function> v3: f32; // ERROR must be declared in a function
var<workgroup> v4 = 1; // ERROR cannot have an initializer
var<private, read, read> v5: f32; // ERROR and nothing more
var<private> v6: sampler; // ERROR it is a texture or sampler
var<private> v7: Counter; // ERROR atomics exist only in
var<private> v8: array<f32, size>; // ERROR which only 'workgroup' allows
var<private> v9: array<f32, 65536>; // ERROR is too long
var<workgroup> v10: array<f32>; // ERROR has no fixed size
var<immediate> v11: array<f32, 2>; // ERROR immediate data cannot hold arrays
@binding(0) var<private> v12: f32; // ERROR @binding cannot be applied to a variable in the 'private' address space
@id(0) var<private> v13: f32; // ERROR help: it is for overrides
@group(0) var<uniform> r1: f32; // ERROR resource 'r1' needs both @group and @binding
@group(-1) @binding(0) var<uniform> r2: f32; // ERROR must be at least 0, not -1
@group(1) @binding(0) var<uniform> r3: Flags; // ERROR 'bool' is not host-shareable; note `on`: member 'on' of 'Flags'
@group(1) @binding(1) var<storage> r4: Counter; // ERROR atomics need the access mode 'read_write'
@group(size) @binding(2) var<storage> r5: f32; // ERROR must be a const-expression

fn one() -> i32 { return 1; }

fn locals(p: i32) {
  let n = 4;
  let texture = image;
  var<function> explicit_space = 1;
  var a: array<f32, n>; // ERROR but 'n' is a 'let' value ... help: declare 'n' with 'const'
  const b = 2 * -vec2(p).x; // ERROR `p`: ... 'p' is a parameter
  const c = one(); // ERROR 'one' is only called at run time
  var<private> d = 1; // ERROR must be declared at module scope
  var e = &explicit_space; // ERROR pointers cannot be stored
  let f = 3000000000; // ERROR cannot be represented as 'i32'
  let g = long; // ERROR is too long
  let h: ptr<function, i32> = explicit_space; // ERROR help: take its address with &explicit_space
}
