struct Params { enabled: bool }
@group(0) @binding(0) var<uniform> params: Params;
