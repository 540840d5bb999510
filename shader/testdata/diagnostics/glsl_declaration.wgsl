fn shade() {
  vec3 color = vec3(1.0);
  for (int i = 0; i < 4; i++) {}
}
