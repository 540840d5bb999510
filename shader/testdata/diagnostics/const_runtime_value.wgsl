fn f(n: u32) {
  const twice = n * 2;
  var items: array<f32, n>;
}
