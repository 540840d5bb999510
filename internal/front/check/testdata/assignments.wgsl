struct Data { n: atomic<u32>, rest: array<f32> }
@group(0) @binding(0) var<storage, read_write> data: Data;
@group(0) @binding(1) var<storage> input: vec4f;
@group(0) @binding(2) var<uniform> scale: f32;
const limit = 1;

fn f(i: i32, s: sampler) {
  var v: vec4i;
  var x = 1.0;
  let p = &v;
  let fixed = 1;
  v = vec4(1);
  v *= 2;
  v[i]++;
  p.x <<= 1;
  _ = &data;

  v.zx = vec2(1, 2);
  p.wzy.xy += vec2(1);
  v.xx[i] = 1;
  v.xxy.yz = vec2(1);
  v.xx = vec2(1); // ERROR repeats a component
  v.xy.xx = vec2(1); // ERROR repeats a component
  v.xy.x++; // ERROR '++' cannot be applied to part of a swizzle
  input.xy = vec2(1); // ERROR read-only memory in the 'storage' address space

  x = i; // ERROR `i`: cannot assign 'i32' to 'f32'; help: convert with f32(i)
  x += i; // ERROR cannot add 'f32' and 'i32'
  x *= vec2f(); // ERROR '*=' gives 'vec2<f32>', which cannot be assigned to 'f32'
  x--; // ERROR '--' needs 'i32' or 'u32', not 'f32'; help: write x -= 1
  v /= 0; // ERROR division by zero
  fixed = 2; // ERROR note `fixed` ... help: declare it with 'var'
  i++; // ERROR 'i' is a parameter ... help: copy it to a variable
  limit = 2; // ERROR 'limit' is a constant
  p = p; // ERROR help: write through it with *p
  s = s; // ERROR cannot assign to a texture or sampler
  scale = 1; // ERROR read-only memory in the 'uniform' address space; note `scale`
  input.x = 1; // ERROR help: declare it with the access mode 'read_write'
  data.n = 1; // ERROR atomicStore(&data.n, 0)
  data.rest = 1; // ERROR as a whole
}
