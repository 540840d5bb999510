struct Light {
  color: vec4f,
  @if(SPOT) cone: f32,
}

@group(0) @binding(0) var<uniform> light: Light;
