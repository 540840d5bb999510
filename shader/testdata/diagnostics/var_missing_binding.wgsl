var<uniform> scale: f32;
