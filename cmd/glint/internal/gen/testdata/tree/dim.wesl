// It has the name of the structure that it imports, and of the variable.
struct Light { level: f32 }
@group(1) @binding(0) var<storage, read_write> light: Light;

@compute @workgroup_size(1)
fn main() { light.level = package::lights::light.color.r / 2; }
