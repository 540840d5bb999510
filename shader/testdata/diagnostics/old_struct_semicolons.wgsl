struct Light {
  position: vec3f;
  power: f32;
};
