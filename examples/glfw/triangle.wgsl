struct Corner {
  @builtin(position) position: vec4f,
  @location(0) color: vec3f,
}

const positions = array(vec2f(0, 0.75), vec2f(-0.75, -0.75), vec2f(0.75, -0.75));
const colors = array(vec3f(1, 0, 0), vec3f(0, 1, 0), vec3f(0, 0, 1));

@vertex
fn place(@builtin(vertex_index) i: u32) -> Corner {
  return Corner(vec4f(positions[i], 0, 1), colors[i]);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
  return vec4f(corner.color, 1);
}
