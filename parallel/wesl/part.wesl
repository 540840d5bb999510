// What one dispatch of a scan covers. An input that is larger than a binding takes several.

struct Part {
  first_tile: u32,
  count: u32,     // of its elements
  last: u32,      // nonzero if the input ends with them
  counter: u32,   // of its tickets
  exclusive: u32, // nonzero if a sum leaves out its own element
  only_post: u32, // nonzero if tiles only post their own sums

  // The elements of a scattered output that are bound. Stores to others are left out.
  window_start: u32,
  window_count: u32,
  row_length: u32, // of a selected row, in units
}

@group(0) @binding(0) var<uniform> part: Part;
