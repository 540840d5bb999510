var<workgroup> counter: atomic<u32>;
var<private> plain: f32;
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

fn nothing() {}
fn twice(x: f32) -> f32 { return 2 * x; }
@must_use fn needed() -> i32 { return 1; }
@compute @workgroup_size(1) fn entry() {}

@must_use fn void() {} // ERROR @must_use needs a function that returns a value
@size(4) fn sized() {} // ERROR help: it is for structure members
fn atomic_param(a: atomic<u32>) {} // ERROR a parameter cannot be of type 'atomic<u32>'
fn pointer_result() -> ptr<private, f32> { return &plain; } // ERROR a function's result cannot be of type ... it is a pointer
fn located(@location(0) x: f32) {} // ERROR a parameter of a function that is no entry point

fn f(i: i32, x: f32, v: vec2f, p: ptr<function, f32>) {
  nothing();
  twice(1);
  atomicAdd(&counter, 1);
  workgroupBarrier();
  atomic_param(1);

  _ = nothing(); // ERROR 'nothing' returns no value
  _ = workgroupBarrier(); // ERROR 'workgroupBarrier' returns no value
  needed(); // ERROR the result of 'needed' must be used; help: to drop it, write _ = needed();
  sin(x); // ERROR the result of 'sin' must be used
  entry(); // ERROR cannot call 'entry', which is an entry point
  twice(); // ERROR 'twice' takes 1 argument, found 0
  twice(i); // ERROR `i`: argument 'x' of 'twice' must be 'f32', not 'i32'
  twice(p); // ERROR help: read through the pointer with *p
  twice<f32>(1); // ERROR takes no template arguments
  x(1); // ERROR 'x' is a parameter, not a function

  _ = sin(i); // ERROR no overload of 'sin' takes (i32); note ... help: convert with f32(i)
  _ = max(v, 1); // ERROR help: make a vector with vec2<f32>(1)
  _ = abs(p); // ERROR help: read through the pointer with *p
  _ = textureSample(image); // ERROR the closest overloads are:
  _ = sin<f32>(x); // ERROR 'sin' takes no template arguments
  _ = bitcast(x); // ERROR 'bitcast' takes 1 template argument
  _ = bitcast<vec2u>(x); // ERROR no overload of 'bitcast<vec2<u32>>'
  _ = sqrt(-1.0); // ERROR `sqrt(-1.0)`
  _ = clamp(x, 2, 1); // ERROR is greater than
  _ = max(1u, -1); // ERROR cannot be represented as 'u32'
  _ = subgroupAdd(x); // ERROR needs the extension 'subgroups'
  _ = textureSample(image, linear, v, vec2(i)); // ERROR `i`: argument 'offset' of 'textureSample' must be a const-expression
}
