struct Light { position: vec3f, power: f32 }

fn height(light: Light) -> f32 {
  return light.positon.y;
}
