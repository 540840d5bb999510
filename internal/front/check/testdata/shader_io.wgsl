requires fragment_depth;
enable clip_distances, dual_source_blending;

struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) @interpolate(linear, centroid) uv: vec2f,
  @location(1) @interpolate(flat, either) id: u32,
}
struct Clipped { @builtin(position) position: vec4f, @builtin(clip_distances) planes: array<f32, 8> }
struct Blended { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f, @builtin(frag_depth, less) depth: f32 }
@vertex fn clip(@location(0) id: u32, @builtin(vertex_index) i: u32) -> Clipped { return Clipped(); }
@fragment fn blend(in: Varyings) -> Blended { return Blended(); }
@fragment fn integer_target() -> @location(0) vec4u { return vec4u(); }

struct Attributes {
  @builtin(postion) a: vec4f, // ERROR 'postion' is not a built-in value; help: did you mean 'position'?
  @builtin(position) b: vec3f, // ERROR must be of type 'vec4<f32>', not 'vec3<f32>'
  @builtin(clip_distances) c: array<f32, 9>, // ERROR an array of at most 8 'f32'
  @builtin(primitive_index) d: u32, // ERROR needs the extension 'primitive_index'
  @builtin(frag_depth, any) f: f32, // ERROR 'any' is not a depth mode; help: use one of: less, greater
  @location(0) g: bool, // ERROR @location needs a numeric scalar or vector
  @interpolate(flat) h: f32, // ERROR only be applied together with @location
  @location(1) @interpolate(smoothly) i: f32, // ERROR is not an interpolation type
  @location(2) @interpolate(flat, center) j: f32, // ERROR help: use one of: first, either
  @location(3) @interpolate(linear) k: i32, // ERROR 'i32' cannot be interpolated
  @location(4) @invariant l: f32, // ERROR only be applied together with @builtin(position)
  @location(0) @blend_src(2) m: f32, // ERROR must be at most 1
  @vertex n: f32, // ERROR help: it is for functions
}
@vertex fn no_follow_on(in: Attributes) -> Attributes { return in; }

struct Twice { @location(1) a: f32, @location(1) b: f32 } // ERROR `b`: @location(1) is used twice; note `a`
struct B1 { @location(0) @blend_src(1) a: f32 } // ERROR needs a member with @blend_src(0) too
struct B2 { @location(0) @blend_src(0) a: f32, @location(1) b: f32 } // ERROR 'b' needs @blend_src
struct B3 { @location(1) @blend_src(0) a: f32 } // ERROR together with @location(0)
struct B4 { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(0) b: f32 } // ERROR @blend_src(0) is used twice
struct B5 { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: vec2f } // ERROR must be of one type

struct Outer { inner: Varyings } // ERROR a fragment input cannot be a structure inside a structure; note `in`
struct Sources { @location(0) @blend_src(0) a: f32, @location(0) @blend_src(1) b: f32 } // ERROR a fragment input cannot have @blend_src
@fragment fn nested(in: Outer) {}
@fragment fn sources(in: Sources) {}
@fragment fn bare(x: f32) {} // ERROR a fragment input needs @location or @builtin
@fragment fn integer(@location(0) x: i32) {} // ERROR help: add @interpolate(flat)
@fragment fn clash(in: Varyings, @location(1) x: f32) {} // ERROR @location(1) is used twice; note `id`
@fragment fn again(in: Varyings, @builtin(position) p: vec4f) {} // ERROR @builtin(position) is used twice
@fragment fn both(@builtin(position) @location(0) p: vec4f) {} // ERROR cannot have both
@fragment fn depth_in(@builtin(frag_depth) d: f32) {} // ERROR @builtin(frag_depth) cannot be a fragment input
@vertex fn no_position() -> @location(0) vec4f { return vec4f(); } // ERROR must return @builtin(position)
@vertex fn no_attribute() -> vec4f { return vec4f(); } // ERROR a vertex output needs @location or @builtin
@compute @workgroup_size(1) fn located(@location(0) x: f32) {} // ERROR a compute input cannot have @location
@compute @workgroup_size(1) fn unmarked(x: u32) {} // ERROR a compute input needs @builtin
@compute @workgroup_size(1) fn result() -> f32 { return 1; } // ERROR cannot return a value
