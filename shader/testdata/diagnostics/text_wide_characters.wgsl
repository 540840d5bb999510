fn f() {
  let 朝焼け = 1; let réflexion = 朝焼け + 夕焼け空の色;
}
