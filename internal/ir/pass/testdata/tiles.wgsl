enable chromium_experimental_subgroup_matrix;

@group(0) @binding(0) var<storage, read_write> data: array<u32>;
var<workgroup> tiles: array<array<u32, 16>, 2>;

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) id: vec3u) {
	let m = subgroupMatrixLoad<subgroup_matrix_left<i8, 8, 8>, row_major>(&tiles[id.x], 0, 2);
	subgroupMatrixStore<col_major>(&data, i32(id.y), subgroupMatrixScalarAdd(m, i32(id.z)), 4);
}
