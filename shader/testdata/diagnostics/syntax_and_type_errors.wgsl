struct Light {
  color: vec3f;
}
let gain = 2.0;
const count: u32 = -1;

fn shade(light: Light) -> vec3f {
  return light.color * gain * missing;
}
