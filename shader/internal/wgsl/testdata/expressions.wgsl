@group(0) @binding(0) var<storage, read_write> sink: vec4f;
var<private> counter: i32;
const weights = array(0.25, 0.5, 0.25);

fn next() -> i32 { counter++; return counter; }

@compute @workgroup_size(1)
fn order() {
  var a: array<i32, 4>;
  counter += next();
  a[next()] = next() - counter;
  a[next()] += 1;
  let p = &a[counter];
  counter = 0;
  *p = 7;
  if counter > 0 && next() > 0 { a[0] = 1; }
  _ = next();
  sink.x = f32(a[1]);
}

@compute @workgroup_size(1)
fn precedence(@builtin(global_invocation_id) id: vec3u) {
  let a = i32(id.x);
  let b = -(-a) - (a - 1) * (a % 3) + (a << 2u);
  let c = ((a & b & 7) | (a ^ ~b)) >> (id.y + 1);
  let d = select((a < b), b > c, (a == b) == (b != c) || !(a >= c && b <= c));
  sink = vec4f(vec2f(id.zy), f32(d), f32(c));
}

@compute @workgroup_size(1)
fn constants() {
  let most = 2147483647;
  counter = most + 1 + i32(-2147483648);
  let huge = 0x1.fffffep127f;
  sink = vec4(huge * 2, -0.0, weights[counter], weights[counter + 1]) * vec4(2.0);
  let past = 4;
  sink[past] = 1;
  sink *= mat4x4f();
}
