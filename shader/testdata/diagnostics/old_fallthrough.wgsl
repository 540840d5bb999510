fn run(op: i32) {
  switch op {
    case 0: { fallthrough; }
    default: {}
  }
}
