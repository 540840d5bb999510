fn bump(counter: ptr<function, i32>) { *counter += 1; }

fn f() {
  var n = 0;
  bump(n);
}
