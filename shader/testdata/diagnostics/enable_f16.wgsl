fn f() {
  var x: f16;
}
