// A product of f16 matrices on the device's matrix units, with sums in f32.
//
// A workgroup makes a square tile of c, and each of four subgroups a quarter of it. Operands
// pass through workgroup memory, which aligns them and pads them with zeros, so any size,
// stride and slice will do.

import package::product::{a_at, b_at, put, shape};
import package::tuning::{LANES, UNIT_DEPTH, UNIT_SIDE};

enable chromium_experimental_subgroup_matrix;
enable f16;

const TILE = 64u;
const HALF = TILE / 2;
const DEPTH = 32u;               // the steps along k that are fetched at once
const BLOCKS = HALF / UNIT_SIDE; // along a side of a quarter
const BLOCK = UNIT_SIDE * UNIT_SIDE;

alias Left = subgroup_matrix_left<f16, UNIT_DEPTH, UNIT_SIDE>;
alias Right = subgroup_matrix_right<f16, UNIT_SIDE, UNIT_DEPTH>;
alias Sums = subgroup_matrix_result<f32, UNIT_SIDE, UNIT_SIDE>;

var<workgroup> a_tile: array<f16, TILE * DEPTH>; // a row for each row of c
var<workgroup> b_tile: array<f16, DEPTH * TILE>; // a row for each step
var<workgroup> blocks: array<f32, 4 * BLOCK>;    // one from each quarter, on its way to c

// The step, and the row or column, that a lane fetches. Neighbors fetch along the operand's memory.
fn to_fetch(i: u32, k_stride: u32) -> vec2u {
  return select(vec2(i / TILE, i % TILE), vec2(i % DEPTH, i / DEPTH), k_stride == 1);
}

fn fetch(index: u32, tile: vec3u, start: u32) {
  for (var i = index; i < TILE * DEPTH; i += LANES) {
    let in_a = to_fetch(i, shape.a.inner);
    let row = tile.y * TILE + in_a.y;
    var left = 0h;
    if start + in_a.x < shape.k && row < shape.m {
      left = f16(a_at(tile.z, row, start + in_a.x));
    }
    a_tile[in_a.y * DEPTH + in_a.x] = left;

    let in_b = to_fetch(i, shape.b.inner);
    let column = tile.x * TILE + in_b.y;
    var right = 0h;
    if start + in_b.x < shape.k && column < shape.n {
      right = f16(b_at(tile.z, column, start + in_b.x));
    }
    b_tile[in_b.x * TILE + in_b.y] = right;
  }
}

// The row and the column in the tile at which a block of a quarter starts.
fn corner(quarter: u32, block: u32) -> vec2u {
  return vec2(quarter / 2, quarter % 2) * HALF + vec2(block / BLOCKS, block % BLOCKS) * UNIT_SIDE;
}

// LANES holds four of the largest subgroups. If the device chooses smaller ones, the rest only fetch.
@compute @workgroup_size(LANES)
fn main(@builtin(local_invocation_index) index: u32, @builtin(subgroup_id) quarter: u32, @builtin(workgroup_id) tile: vec3u) {
  var sums: array<Sums, BLOCKS * BLOCKS>;
  for (var start = 0u; start < shape.k; start += DEPTH) {
    fetch(index, tile, start);
    workgroupBarrier();
    if quarter < 4 {
      for (var step = 0u; step < DEPTH; step += UNIT_DEPTH) {
        for (var block = 0u; block < BLOCKS * BLOCKS; block++) {
          let at = corner(quarter, block);
          let left = subgroupMatrixLoad<Left, row_major>(&a_tile, at.x * DEPTH + step, DEPTH);
          let right = subgroupMatrixLoad<Right, row_major>(&b_tile, step * TILE + at.y, TILE);
          sums[block] = subgroupMatrixMultiplyAccumulate(left, right, sums[block]);
        }
      }
    }
    workgroupBarrier();
  }

  for (var block = 0u; block < BLOCKS * BLOCKS; block++) {
    if quarter < 4 {
      subgroupMatrixStore<row_major>(&blocks, quarter * BLOCK, sums[block], UNIT_SIDE);
    }
    workgroupBarrier();
    for (var i = index; i < 4 * BLOCK; i += LANES) {
      let at = tile.yx * TILE + corner(i / BLOCK, block) + vec2(i % BLOCK / UNIT_SIDE, i % UNIT_SIDE);
      put(tile.z, at.x, at.y, blocks[i]);
    }
    workgroupBarrier();
  }
}
