enable chromium_experimental_subgroup_matrix;
enable f16;

@group(0) @binding(0) var<storage, read_write> data: array<vec4u>;
var<workgroup> bytes: buffer<1024>;

@compute @workgroup_size(64)
fn floats() {
	let left = subgroupMatrixLoad<subgroup_matrix_left<f16, 16, 8>, row_major>(&data, 0, 2);
	let right = subgroupMatrixScalarMultiply(subgroup_matrix_right<f16, 32, 16>(1), 2);
	var sum = subgroupMatrixMultiply<f32>(left, right);
	sum = subgroupMatrixMultiplyAccumulate(left, right, sum);
	subgroupMatrixStore<col_major>(&data, 16, sum, 2);
}

@compute @workgroup_size(64)
fn integers() {
	let view = bufferView<array<vec2u>>(&bytes, 16);
	let left = subgroupMatrixLoad<subgroup_matrix_left<i8, 8, 8>, col_major>(view, 0, 1);
	let right = subgroupMatrixScalarSubtract(subgroup_matrix_right<i8, 8, 8>(), 300);
	subgroupMatrixStore<row_major>(view, 8, subgroupMatrixScalarAdd(subgroupMatrixMultiply<u32>(left, right), 1), 4);
}
