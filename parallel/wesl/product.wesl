// Matrix products, c(m×n) = a(m×k) · b(k×n), with sums in the type that c is computed in.

import package::{a_element, b_element};
import package::element::{Stored, T};
import package::tuning::{DEPTH, LANES, SIDE};

// The distances in a buffer between neighbors. A transposed operand merely has others.
struct Strides {
  matrix: u32,
  outer: u32, // along m in a and c, and along n in b
  inner: u32, // along k in a and b, and along n in c
}

struct Shape {
  @align(16) a: Strides,
  @align(16) b: Strides,
  @align(16) c: Strides,
  @align(16) m: u32,
  n: u32,
  k: u32,
  add: u32,    // nonzero if the product is added to c
  splits: u32, // how many lanes of `thin` share a sum
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<a_element::Stored>;
@group(0) @binding(2) var<storage> b: array<b_element::Stored>;
@group(0) @binding(3) var<storage, read_write> c: array<Stored>;

fn a_at(matrix: u32, row: u32, k: u32) -> T {
  return T(a[matrix * shape.a.matrix + row * shape.a.outer + k * shape.a.inner]);
}

fn b_at(matrix: u32, column: u32, k: u32) -> T {
  return T(b[matrix * shape.b.matrix + column * shape.b.outer + k * shape.b.inner]);
}

fn put(matrix: u32, row: u32, column: u32, sum: T) {
  if row < shape.m && column < shape.n {
    let i = matrix * shape.c.matrix + row * shape.c.outer + column * shape.c.inner;
    if shape.add != 0 {
      c[i] = Stored(T(c[i]) + sum);
    } else {
      c[i] = Stored(sum);
    }
  }
}

// A workgroup of SIDE × SIDE lanes makes a square tile of c. Each lane keeps four blocks of
// 4 × 4 sums in registers, half a tile apart, so that neighbors read neighboring vectors.
const QUADS = 2 * SIDE; // along a side of the tile

// The operands for DEPTH steps along k.
var<workgroup> a_quads: array<vec4<T>, DEPTH * QUADS>;
var<workgroup> b_quads: array<vec4<T>, DEPTH * QUADS>;

// The step and the quad that a lane fetches. Neighbors fetch along the operand's memory.
fn to_fetch(i: u32, strides: Strides) -> vec2u {
  return select(vec2(i / QUADS, i % QUADS), vec2(i % DEPTH, i / DEPTH), strides.inner == 1);
}

// Past the end of k there are zeros. Past the last row or column, that one is read
// again, for sums that are never stored.
fn fetch(index: u32, tile: vec3u, start: u32) {
  for (var i = index; i < DEPTH * QUADS; i += SIDE * SIDE) {
    let at = to_fetch(i, shape.a);
    let k = start + at.x;
    let rows = min(4 * (tile.y * QUADS + at.y) + vec4u(0, 1, 2, 3), vec4(shape.m - 1));
    var quad = vec4<T>();
    if k < shape.k {
      quad = vec4(a_at(tile.z, rows.x, k), a_at(tile.z, rows.y, k), a_at(tile.z, rows.z, k), a_at(tile.z, rows.w, k));
    }
    a_quads[at.x * QUADS + at.y] = quad;
  }
  for (var i = index; i < DEPTH * QUADS; i += SIDE * SIDE) {
    let at = to_fetch(i, shape.b);
    let k = start + at.x;
    let columns = min(4 * (tile.x * QUADS + at.y) + vec4u(0, 1, 2, 3), vec4(shape.n - 1));
    var quad = vec4<T>();
    if k < shape.k {
      quad = vec4(b_at(tile.z, columns.x, k), b_at(tile.z, columns.y, k), b_at(tile.z, columns.z, k), b_at(tile.z, columns.w, k));
    }
    b_quads[at.x * QUADS + at.y] = quad;
  }
}

// A block's vectors are rows of c.
alias Block = mat4x4<T>;

fn add_products(block: Block, left: vec4<T>, right: vec4<T>) -> Block {
  return Block(block[0] + left.x * right, block[1] + left.y * right, block[2] + left.z * right, block[3] + left.w * right);
}

fn put_block(matrix: u32, row: u32, column: u32, block: Block) {
  for (var i = 0u; i < 4; i++) {
    let sums = block[i];
    put(matrix, row + i, column, sums.x);
    put(matrix, row + i, column + 1, sums.y);
    put(matrix, row + i, column + 2, sums.z);
    put(matrix, row + i, column + 3, sums.w);
  }
}

@compute @workgroup_size(SIDE, SIDE)
fn tiled(@builtin(local_invocation_id) lane: vec3u, @builtin(workgroup_id) tile: vec3u) {
  var top_left = Block();
  var top_right = Block();
  var bottom_left = Block();
  var bottom_right = Block();
  for (var start = 0u; start < shape.k; start += DEPTH) {
    fetch(lane.y * SIDE + lane.x, tile, start);
    workgroupBarrier();
    for (var step = 0u; step < DEPTH; step++) {
      let top = a_quads[step * QUADS + lane.y];
      let bottom = a_quads[step * QUADS + SIDE + lane.y];
      let left = b_quads[step * QUADS + lane.x];
      let right = b_quads[step * QUADS + SIDE + lane.x];
      top_left = add_products(top_left, top, left);
      top_right = add_products(top_right, top, right);
      bottom_left = add_products(bottom_left, bottom, left);
      bottom_right = add_products(bottom_right, bottom, right);
    }
    workgroupBarrier();
  }
  let blocks = array(top_left, top_right, bottom_left, bottom_right);
  for (var i = 0u; i < 4; i++) {
    let row = 4 * (tile.y * QUADS + i / 2 * SIDE + lane.y);
    let column = 4 * (tile.x * QUADS + i % 2 * SIDE + lane.x);
    put_block(tile.z, row, column, blocks[i]);
  }
}

var<workgroup> shares: array<T, LANES>;

// A product whose result is one row or one column, which would leave a tile almost empty.
// Each element of the result has shape.splits lanes.
@compute @workgroup_size(LANES)
fn thin(@builtin(local_invocation_index) index: u32, @builtin(workgroup_id) group: vec3u) {
  let results = LANES / shape.splits;
  let is_row = shape.m == 1;

  // Neighbors read along the matrix's memory.
  let along_k = select(shape.a.inner, shape.b.inner, is_row) == 1;
  let result = group.x * results + select(index % results, index / shape.splits, along_k);
  let split = select(index / results, index % shape.splits, along_k);
  let row = select(result, 0, is_row);
  let column = select(0, result, is_row);

  var sum = T();
  if row < shape.m && column < shape.n {
    for (var k = split; k < shape.k; k += shape.splits) {
      sum += a_at(group.z, row, k) * b_at(group.z, column, k);
    }
  }
  shares[index] = sum;
  workgroupBarrier();
  if split == 0 {
    for (var other = 1u; other < shape.splits; other++) {
      sum += shares[index + other * select(results, 1, along_k)];
    }
    put(group.z, row, column, sum);
  }
}
