// One fault gives one error, however often its result is used.
alias Broken = vec3; // ERROR takes 1 template argument
struct Holder { a: Broken }
const unknown_value = missing + 1; // ERROR 'missing' is not declared
const egg = hen; // ERROR 'egg'
const hen = egg;
override late = unknown_value;
var<workgroup> tile: array<Holder, unknown_value>;
fn take(h: Holder) -> Broken { return h.a; }

@compute @workgroup_size(late) fn main(in: Holder) {
  var x = take(in);
  x.y += unknown_value * egg;
  let p: ptr<function, f32> = &tile[x];
  *p = vec2(x, *p).x;
  if x { x++; }
  switch x { case egg, default {} }
  let typed: f32 = x;
  let still_checked: i32 = typed; // ERROR must be 'i32', not 'f32'
}
