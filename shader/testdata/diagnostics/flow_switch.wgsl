fn f(op: i32) {
  switch op {
    case 1: {}
    case 1: {}
  }
}
