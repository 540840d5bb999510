@group(0) @binding(0) var image: texture_2d<f32>;
var<private> size: vec2u;

@compute @workgroup_size(1)
fn main() { size = textureDimensions(image, 0) + textureDimensions(image, i32(size.x)); }
