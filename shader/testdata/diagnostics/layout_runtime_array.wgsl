struct Mesh {
  points: array<vec4f>,
  count: u32,
}
