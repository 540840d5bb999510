@group(0) @binding(0) var video: texture_external;

fn corner(t: texture_external) -> vec4f { return textureLoad(t, vec2(0u)); }

@fragment
fn main() -> @location(0) vec4f { return corner(video); }
