fn spin() {
  loop {}
}
