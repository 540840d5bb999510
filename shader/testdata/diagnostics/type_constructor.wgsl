fn opaque(color: vec3f) -> vec4f {
  return vec4f(color);
}
