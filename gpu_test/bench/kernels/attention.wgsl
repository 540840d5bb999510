// Each token takes the mean of all values, weighed by the softmax of its query's products
// with the keys. The softmax is updated key by key, so no row of scores is stored.
@group(0) @binding(0) var<storage, read_write> outputs: array<Head>;
@group(0) @binding(1) var<storage> queries: array<Head>;
@group(0) @binding(2) var<storage> keys: array<Head>;
@group(0) @binding(3) var<storage> values: array<Head>;

const quarters = 8;
alias Head = array<vec4f, quarters>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var mean = Head();
  var highest = -1e30;
  var total = 0.0;
  for (var token = 0u; token < arrayLength(&keys); token++) {
    var score = 0.0;
    for (var i = 0; i < quarters; i++) {
      score += dot(queries[id.x][i], keys[token][i]);
    }
    let next = max(highest, score);
    let fade = exp(highest - next);
    let weight = exp(score - next);
    for (var i = 0; i < quarters; i++) {
      mean[i] = mean[i] * fade + values[token][i] * weight;
    }
    total = total * fade + weight;
    highest = next;
  }
  for (var i = 0; i < quarters; i++) {
    outputs[id.x][i] = mean[i] / total;
  }
}
