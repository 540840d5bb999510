fn aim(target: vec3f) -> vec3f {
  return normalize(target);
}
