// The steps of a decoder other than its products, for one token at a time. Sums are always f32.

import constants::{HEADS, POSITIONS, WIDTH};
import package::reduce::{LANES, largest, sum};

@if(F16) enable f16;

@if(F16) alias Stored = f16;
@else alias Stored = f32;

const HEAD_WIDTH = WIDTH / HEADS;

@group(0) @binding(0) var<uniform> position: u32;
@group(0) @binding(1) var<storage> weights: array<Stored>;

@group(1) @binding(0) var<storage> input: array<f32>;
@group(1) @binding(1) var<storage, read_write> output: array<f32>;
@group(1) @binding(2) var<storage, read_write> tokens: array<u32>;
@group(1) @binding(3) var<storage, read_write> cache: array<Stored>;

// The weights have a row for each token, and then one for each position.
@compute @workgroup_size(LANES)
fn embed(@builtin(global_invocation_id) id: vec3u) {
  let position_row = arrayLength(&weights) / WIDTH - POSITIONS + position;
  output[id.x] = f32(weights[tokens[position] * WIDTH + id.x]) + f32(weights[position_row * WIDTH + id.x]);
}

// RMSNorm, with the weights as gains.
@compute @workgroup_size(LANES)
fn normalize(@builtin(local_invocation_index) lane: u32) {
  var squares = 0.0;
  for (var i = lane; i < WIDTH; i += LANES) {
    squares += input[i] * input[i];
  }
  let scale = inverseSqrt(sum(lane, squares) / WIDTH + 1e-5);
  for (var i = lane; i < WIDTH; i += LANES) {
    output[i] = input[i] * scale * f32(weights[i]);
  }
}

@compute @workgroup_size(LANES)
fn gelu(@builtin(global_invocation_id) id: vec3u) {
  let x = output[id.x];
  output[id.x] = x / (1 + exp(-1.702 * x));
}

var<workgroup> scores: array<f32, POSITIONS>;

// Each workgroup is a head. The input is a query, a key and a value, and the cache has
// a key and a value for each position.
@compute @workgroup_size(LANES)
fn attend(@builtin(workgroup_id) head: vec3u, @builtin(local_invocation_index) lane: u32) {
  let start = head.x * HEAD_WIDTH;
  for (var i = start + lane; i < start + HEAD_WIDTH; i += LANES) {
    cache[2 * position * WIDTH + i] = Stored(input[WIDTH + i]);
    cache[(2 * position + 1) * WIDTH + i] = Stored(input[2 * WIDTH + i]);
  }
  storageBarrier();

  var best = -1e30;
  for (var past = lane; past <= position; past += LANES) {
    var score = 0.0;
    for (var i = start; i < start + HEAD_WIDTH; i++) {
      score += input[i] * f32(cache[2 * past * WIDTH + i]);
    }
    scores[past] = score * inverseSqrt(HEAD_WIDTH);
    best = max(best, scores[past]);
  }

  // Softmax, from which the best score is taken so that exp cannot overflow.
  best = largest(lane, best);
  var total = 0.0;
  for (var past = lane; past <= position; past += LANES) {
    scores[past] = exp(scores[past] - best);
    total += scores[past];
  }
  total = sum(lane, total);

  for (var i = start + lane; i < start + HEAD_WIDTH; i += LANES) {
    var mixed = 0.0;
    for (var past = 0u; past <= position; past++) {
      mixed += scores[past] * f32(cache[(2 * past + 1) * WIDTH + i]);
    }
    output[i] = mixed / total;
  }
}

// Writes the first token with the largest logit to the next position.
@compute @workgroup_size(LANES)
fn choose(@builtin(local_invocation_index) lane: u32) {
  var mine = lane;
  for (var token = lane + LANES; token < arrayLength(&input); token += LANES) {
    mine = select(mine, token, input[token] > input[mine]);
  }
  let best = largest(lane, input[mine]);
  let first = -largest(lane, select(-1e30, -f32(mine), input[mine] == best));
  if lane == 0 {
    tokens[position + 1] = u32(first);
  }
}
