var<private> shared_value: i32;
var<workgroup> counter: atomic<i32>;

fn copy(to: ptr<function, i32>, source: ptr<function, i32>) { *to = *source; }
fn sum(a: ptr<function, i32>, b: ptr<function, i32>) -> i32 { return *a + *b; }
fn first_only(a: ptr<function, i32>, b: ptr<function, i32>) { *a = 1; _ = b; }
fn forward(a: ptr<function, i32>, b: ptr<function, i32>) { let c = a; copy(c, b); }
fn swizzles(a: ptr<function, vec4f>, b: ptr<function, vec4f>) { a.xy = b.zw; }

fn peek() -> i32 { return shared_value; }
fn write_and_peek(p: ptr<private, i32>) { *p = peek(); }
fn read_and_peek(p: ptr<private, i32>) -> i32 { return *p + peek(); }
fn read_and_poke(p: ptr<private, i32>) { shared_value = *p; }
fn bump(p: ptr<workgroup, atomic<i32>>) { atomicStore(p, atomicLoad(&counter)); }
fn watch(p: ptr<workgroup, atomic<i32>>) -> i32 { return atomicLoad(p) + workgroupUniformLoad(&counter); }

fn f() {
  var a: array<i32, 2>;
  var b: i32;
  var v: vec4f;
  let p = &b;
  copy(&a[0], &b);
  sum(&b, p);
  first_only(&b, p);
  read_and_peek(&shared_value);
  watch(&counter);

  copy(&a[0], &a[1]); // ERROR `&a[1]`: two arguments point into 'a', and 'copy' writes through one of them; note `&a[0]`
  forward(p, &b); // ERROR two arguments point into 'b'
  swizzles(&v, &v); // ERROR two arguments point into 'v'
  write_and_peek(&shared_value); // ERROR 'write_and_peek' writes 'shared_value' through this pointer, and also reads it by name
  read_and_poke(&shared_value); // ERROR reads 'shared_value' through this pointer, and also writes it
  bump(&counter); // ERROR writes 'counter' through this pointer
}
