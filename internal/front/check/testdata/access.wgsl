struct Light { color: vec3f, counter: atomic<u32>, rest: array<f32> }
@group(0) @binding(0) var<storage, read_write> light: Light;
@group(0) @binding(1) var image: texture_2d<f32>;
const primes = array(2, 3, 5);

fn f(i: i32, x: f32, m: mat2x2f) {
  var v: vec3f;
  let p = &v;
  let through: vec2f = p.zy + (*p).rg * p[i] + m[1];
  let concrete: i32 = primes[i];
  let abstract_still: f32 = primes[2];

  let late: f32 = primes[i]; // ERROR must be 'f32', not 'i32'
  _ = primes[3]; // ERROR `3`: index 3 is out of bounds
  _ = light.rest[-1]; // ERROR must not be negative
  _ = v[x]; // ERROR an index must be 'i32' or 'u32', not 'f32'
  _ = x[0]; // ERROR cannot index a value of type 'f32'
  _ = light.colour; // ERROR `colour`: 'Light' has no member 'colour'; help: did you mean 'color'?
  _ = v.w; // ERROR either from 'xyz' or from 'rgb'
  _ = v.xg; // ERROR has no member 'xg'
  _ = v.xxxxx; // ERROR at most 4 letters
  _ = x.xxx; // ERROR make a vector with vec3(x)
  _ = m.x; // ERROR index it first
  _ = light.rest.length; // ERROR help: use arrayLength(&light.rest)
  _ = light.counter; // ERROR atomicLoad(&light.counter)
  _ = light.rest; // ERROR cannot be used as a value, because it has no fixed size
  _ = &v.x; // ERROR the address of a vector's components
  _ = &p.xy; // ERROR the address of a vector's components
  _ = &x; // ERROR only variables have addresses; note `x`: 'x' is a parameter
  _ = &image; // ERROR pass it by value
  _ = *v; // ERROR '*' needs a pointer
  _ = Light; // ERROR 'Light' is a type, not a value
  _ = x<f32>; // ERROR 'x' takes no template arguments
}
