fn f(step: i32) {
  let total = 0;
  total += step;
  step = 2;
}
