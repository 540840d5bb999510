fn swap(a: ptr<function, i32>, b: ptr<function, i32>) {
  let old = *a;
  *a = *b;
  *b = old;
}

fn f() {
  var x = 1;
  swap(&x, &x);
}
