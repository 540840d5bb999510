struct In { @location(0) position: vec2f, @location(1) red: f32 }

@vertex
fn main(in: In, @location(2) color: vec3f) -> @builtin(position) vec4f { return vec4f(in.position, in.red, color.g); }
