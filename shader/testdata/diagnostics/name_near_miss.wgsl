fn light(normal: vec3f, direction: vec3f) -> f32 {
  return dot(normalise(normal), directon);
}
