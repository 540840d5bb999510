import package::lights::{Light, light};

@if(FOG || (HAZE && !SKINNED)) @group(0) @binding(1) var<uniform> density: f32;
@if(FOG) override thickness: f32;
@if(FOG) const LAYERS = 2;
@else const LAYERS = 1;
const SIDES = 3;

struct Corner {
  @location(0) at: vec2f,
  @if(SKINNED) @location(1) bone: u32,
}

@vertex
fn place(corner: Corner) -> @builtin(position) vec4f { return vec4(corner.at, 0, 1); }

@fragment
fn shade() -> @location(0) vec4f {
  var color = light.color;
  @if(FOG) color.g = density * thickness;
  @elif(HAZE && !SKINNED) color.b = density;
  return color;
}
