struct Params {
  scale: f32,
  @align(4) offset: vec3f,
}
@group(0) @binding(0) var<uniform> params: Params;
