struct Pair { a: i32, b: vec2f }
struct Counter { n: atomic<u32> }

const_assert Pair(1, vec2(2, 3)).b.y == 3 && Pair().a == 0;
const_assert all(vec4(vec2(1, 2), 3, 4.5) == vec4f(1, 2, 3, 4.5));
const_assert all(vec3u(7) == vec3(7)) && all(vec2() == vec2u());
const_assert i32(-1.9) == -1 && u32(4000000000) == 4000000000u && bool(2);
const_assert array(1, 2.5, 3f)[0] == 1f;
const_assert array(frexp(8.0), frexp(2f))[0].exp == 4;
const_assert mat2x2f(mat2x2(vec2(1, 2), vec2(3, 4)))[1][0] == 3;

fn f(i: i32, x: f32, v: vec3f, s: sampler) {
  let converted: vec3i = vec3i(v);
  let inferred: array<vec2f, 2> = array(vec2(1), vec2(x));
  let matrix: mat2x2f = mat2x2(x, 0, 0, x);

  _ = f32(v); // ERROR `v`: cannot convert 'vec3<f32>' to 'f32'
  _ = i32(v); // ERROR help: convert with vec3<i32>(v)
  _ = f32(1, 2); // ERROR takes at most 1 argument
  _ = u32(-1); // ERROR cannot be represented as 'u32'
  _ = vec4f(v); // ERROR 'vec4<f32>' has 4 components, but the arguments give 3; help: add 1 more component
  _ = vec2f(v); // ERROR help: select components, as with .xy
  _ = vec2f(x, i); // ERROR `i`: argument 2 of 'vec2f' must be 'f32', not 'i32'; help: convert with f32(i)
  _ = vec2(x, i); // ERROR `i`: argument 2 of 'vec2' must be 'f32'
  _ = vec2(matrix); // ERROR a vector is made of scalars and vectors
  _ = mat2x2(); // ERROR cannot infer the type of a matrix
  _ = mat2x2f(1); // ERROR made of 2 columns or 4 scalars, found 1 argument
  _ = mat2x2(i, i, i, i); // ERROR argument 1 of 'mat2x2' must be
  _ = mat3x3f(matrix); // ERROR cannot convert 'mat2x2<f32>' to 'mat3x3<f32>'
  _ = array(); // ERROR cannot infer the type of an array
  _ = array(1, x, i); // ERROR `i`: like those before it, this element must be 'f32'
  _ = array(s); // ERROR an array element cannot be of type 'sampler'
  _ = array<f32, 2>(1); // ERROR has 2 elements, found 1 argument
  _ = array<f32>(1); // ERROR cannot construct 'array<f32>', because it has no fixed size
  _ = Pair(1); // ERROR has 2 members
  _ = Pair(x, vec2f()); // ERROR member 'a' of 'Pair' must be 'i32'
  _ = Counter(); // ERROR it holds an atomic
  _ = sampler(); // ERROR it is a texture or sampler
  Pair(); // ERROR the result of 'Pair' must be used
}
