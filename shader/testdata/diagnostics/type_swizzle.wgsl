fn f(uv: vec2f) -> vec2f {
  return uv.xz + uv.xg;
}
