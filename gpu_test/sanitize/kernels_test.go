package sanitize

var boundsBugs = []kernel{
	{name: "off by one", want: "write to 'dst' by invocation (15, 0, 0) (local (7, 0, 0) of workgroup (1, 0, 0)): index 16 with length 16", body: `
		dst[g + 1] = 1; // !`},
	{name: "stencil at the edge", want: "index -1 with length 16", body: `
		dst[g] = src[i32(g) - 1] + src[g]; // !`},
	{name: "guard with <=", want: "index 16", body: `
		for (var i = g; i <= arrayLength(&src); i += 16) {
			dst[g] += src[i]; // !
		}`},
	{name: "global index into a tile", want: "write to 'tile' by invocation (8, 0, 0)", body: `
		tile[g] = src[g]; // !`},
	{name: "select is no guard", want: "read of 'src'", body: `
		dst[g] = select(0, src[g + 4], g + 4 < 16); // !`},
	{name: "column spills into the next row", want: "'grid'", decls: "var<workgroup> grid: array<array<u32, 4>, 4>;", body: `
		grid[0][l] = 1; // !`},
	{name: "local stack overflows", want: "write to 'stack'", body: `
		var stack: array<u32, 3>;
		for (var top = 0u; top < l; top++) {
			stack[top] = g; // !
		}`},
	{name: "private array", want: "'recent'", decls: "var<private> recent: array<u32, 2>;", body: `
		dst[g] = recent[l]; // !`},
	{name: "vector component", want: "read of 'v'", body: `
		let v = vec3(g);
		dst[g] = v[l % 4]; // !`},
	{name: "constant table", want: "read of 'weights'", decls: "const weights = array(1u, 4, 6, 4, 1);", body: `
		dst[g] = weights[l]; // !`},
	{name: "histogram bin", want: "atomic operation on 'bins'", body: `
		atomicAdd(&bins[src[g] / 3], 1); // !`},
	{name: "through a pointer parameter", want: "write to 'dst'", body: "put(&dst[2 * g]);", decls: `
		fn put(p: ptr<storage, u32, read_write>) {
			*p = 1; // !
		}`},
	{name: "index in a callee", want: "read of 'row' by invocation (3, 0, 0)", body: "var row: array<u32, 3>; dst[g] = at(&row, l);", decls: `
		fn at(p: ptr<function, array<u32, 3>>, i: u32) -> u32 {
			return p[i]; // !
		}`},
	{name: "large parameter", want: "read of 'row' by invocation (7, 0, 0)", body: "dst[g] = at(array<u32, 70>(), 10 * l);", decls: `
		fn at(row: array<u32, 70>, i: u32) -> u32 {
			return row[i]; // !
		}`},
	{name: "index that wraps to a valid address", want: "index 1073741824 with length 16", body: `
		dst[g] = src[l << 30]; // !`},
	{name: "least index", want: "index -2147483648 with length 8", body: `
		tile[i32(l << 31)] = 1; // !`},
	{name: "index that is known early", want: "index 8 with length 8", body: `
		let last = 8;
		dst[g] = tile[last]; // !`},
	{name: "matrix column", want: "write to 'm' by invocation (2, 0, 0)", body: `
		var m: mat2x4f;
		m[l].y = 1; // !`},
	{name: "load that is not used", want: "read of 'src'", body: `
		let unused = src[g + 1]; // !`},
	{name: "array sized by an override", want: "index 5 with length 5", decls: "override n = 5; var<workgroup> some: array<u32, n>;", body: `
		some[l] = 1; // !`},
	{name: "64-bit element", want: "index 7 with length 7", decls: "var<workgroup> sums: array<atomic<u64>, 7>;", body: `
		atomicAdd(&sums[l], 1); // !`},
	{name: "view past a buffer", want: "offset 28", decls: "var<workgroup> raw: buffer<28>;", body: `
		*bufferView<u32>(&raw, 4 * l) = 1; // !`},
}

var workgroupRaces = []kernel{
	{name: "64-bit total", want: "'sum'", decls: "var<workgroup> sum: f64;", body: `
		sum += f64(src[g]); // !`},
	{name: "no barrier after the load", want: "tile[7] is read by invocation (0, 0, 0)", body: `
		tile[l] = src[g]; // !
		dst[g] = tile[7 - l]; // !`},
	{name: "no barrier before the next tile", want: "no workgroupBarrier() between", body: `
		for (var t = 0u; t < 2; t++) {
			tile[l] = src[8 * t + l]; // !
			workgroupBarrier();
			dst[g] += tile[(l + 1) % 8]; // !
		}`},
	{name: "reduction that trusts the warp", want: "data race on workgroup variable 'tile'", body: `
		tile[l] = src[g];
		workgroupBarrier();
		for (var s = 4u; s > 0; s /= 2) {
			if l < s {
				let other = tile[l + s]; // !
				tile[l] += other; // !
			}
		}`},
	{name: "scan in place", want: "tile[1] is written by invocation (1, 0, 0)", body: `
		for (var s = 1u; s < 8; s *= 2) {
			if l >= s { tile[l] += tile[l - s]; } // !
			workgroupBarrier();
		}`},
	{name: "storage barrier for workgroup memory", want: "no workgroupBarrier() between", body: `
		tile[l] = g; // !
		storageBarrier();
		dst[g] = tile[l ^ 1]; // !`},
	{name: "sum without an atomic", want: "'total'", body: `
		total += src[g]; // !`},
	{name: "broadcast without a barrier", want: "written by invocation (0, 0, 0)", body: `
		if l == 0 { total = src[w]; } // !
		dst[g] = total; // !`},
	{name: "one of many readers writes", want: "read by invocation (7, 0, 0)", body: `
		dst[g] = total; // !
		if l == 0 { total = 1; } // !`},
	{name: "atomic flag orders nothing", want: "'total'", body: `
		if l == 0 { total = 5; atomicStore(&bins[0], 1); } // !
		if l == 1 && atomicLoad(&bins[0]) == 1 { dst[g] = total; } // !`},
	{name: "whole structure against a member", want: "pair.b", decls: "struct Pair { a: u32, b: u32 } var<workgroup> pair: Pair;", body: `
		if l == 0 { pair = Pair(1, 2); } // !
		if l == 1 { pair.b = 3; } // !`},
	{name: "components of one vector", want: "along with another component", decls: "var<workgroup> quads: array<vec4u, 2>;", body: `
		quads[l / 4][l % 4] = g; // !`},
	{name: "through pointer parameters", want: "tile[1] is read by invocation (0, 0, 0)", body: "put(&tile[l]); dst[g] = fetch(&tile, l ^ 1);", decls: `
		fn put(p: ptr<workgroup, u32>) {
			*p = 1; // !
		}
		fn fetch(p: ptr<workgroup, array<u32, 8>>, i: u32) -> u32 {
			return p[i]; // !
		}`},
	{name: "plain member beside an atomic", want: "slot.owner", decls: "struct Slot { n: atomic<u32>, owner: u32 } var<workgroup> slot: Slot;", body: `
		if atomicAdd(&slot.n, 1) < 2 { slot.owner = l; } // !`},
	{name: "copy of a large array", want: "wide[0] is read by invocation (1, 0, 0)", decls: "var<workgroup> wide: array<u32, 70>;", body: `
		wide[l] = g; // !
		let all = wide; // !
		dst[g] = all[l];`},
	{name: "only in the second workgroup", want: "of workgroup (1, 0, 0)", body: `
		tile[l] = g; // !
		if w == 0 { workgroupBarrier(); }
		dst[g] = tile[l ^ 1]; // !`},
	{name: "halves of one word", want: "halves[1] is read", decls: "var<workgroup> halves: array<f16, 8>;", body: `
		halves[l] = f16(g); // !
		dst[g] = u32(halves[l ^ 1]); // !`},
	{name: "views of two types", want: "raw at byte 4", decls: "var<workgroup> raw: buffer<32>;", body: `
		if l == 0 { *bufferView<vec2u>(&raw, 0) = vec2(1); } // !
		if l == 1 { dst[g] = u32(*bufferView<f16>(&raw, 4)); } // !`},
	{name: "in a helper function", want: "tile[0]", body: "mark(l / 2);", decls: `
		fn mark(i: u32) {
			tile[i] = i; // !
		}`},
}

var storageRaces = []kernel{
	{name: "local index into the output", want: "no barrier can order different workgroups", body: `
		dst[l] = g; // !`},
	{name: "every leader adds to one total", want: "dst[0] is read by invocation (8, 0, 0)", body: `
		if l == 0 { dst[0] += 1; } // !`},
	{name: "blur in place", want: "data race on storage variable 'dst'", body: `
		let right = dst[(g + 1) % 16]; // !
		dst[g] = right; // !`},
	{name: "workgroup barrier for storage", want: "no storageBarrier() between", body: `
		dst[g] = g; // !
		workgroupBarrier();
		tile[l] = dst[g ^ 1]; // !`},
	{name: "barrier as if over the grid", want: "of workgroup (1, 0, 0)", body: `
		dst[g] = g; // !
		storageBarrier();
		tile[l] = dst[15 - g]; // !`},
	{name: "last workgroup reads the rest", want: "dst[0] is read by invocation (8, 0, 0)", body: `
		if l == 0 { dst[w] = 1; } // !
		storageBarrier();
		if g == 8 { tile[0] = dst[0]; } // !`},
	{name: "uniform load orders no storage", want: "no storageBarrier() between", body: `
		dst[g] = g; // !
		let n = workgroupUniformLoad(&total);
		tile[l] = dst[g ^ 1] + n; // !`},
	{name: "ends of a long grid", groups: 70000, want: "invocation (559999, 0, 0) (local (7, 0, 0) of workgroup (69999, 0, 0))", body: `
		if g % 559999 == 0 { dst[0] = g; } // !`},
	{name: "scatter that collides", want: "dst[0]", body: `
		dst[src[g] % 13] = g; // !`},
}

var soundKernels = []kernel{
	{name: "map", body: "dst[g] += 2 * src[g];"},
	{name: "guards", body: "let p = &src[g + 8]; if g + 8 < arrayLength(&src) && src[g + 8] > 0 { dst[g] = *p; }"},
	{name: "shared reads", body: "tile[l] = dst[0] + total;"},
	{name: "reduction", body: `
		tile[l] = src[g];
		for (var s = 4u; s > 0; s /= 2) {
			workgroupBarrier();
			if l < s { tile[l] += tile[l + s]; }
		}
		if l == 0 { dst[w] = tile[0]; }`},
	{name: "scan", body: `
		tile[l] = src[g];
		for (var s = 1u; s < 8; s *= 2) {
			workgroupBarrier();
			var add = 0u;
			if l >= s { add = tile[l - s]; }
			workgroupBarrier();
			tile[l] += add;
		}
		dst[g] = tile[l];`},
	{name: "histogram", body: `
		atomicAdd(&bins[src[g] % 4], 1);
		workgroupBarrier();
		if l < 4 { dst[4 * w + l] = atomicLoad(&bins[l]); }`},
	{name: "compaction", body: "if src[g] % 2 == 0 { dst[8 * w + atomicAdd(&bins[0], 1)] = g; }"},
	{name: "uniform load", body: `
		if l == 0 { total = w; }
		dst[g] = workgroupUniformLoad(&total);
		if l == 1 { total = 0; }`},
	{name: "storage barrier", body: "dst[g] = g; storageBarrier(); let other = dst[g ^ 1]; storageBarrier(); dst[g] = other;"},
	{name: "short circuit", body: "if l == 0 && total == 0 { total = 1; } if l != 0 || dst[w] == 0 { tile[l] = 1; }"},
	{name: "barrier in a callee", decls: "fn sync() { workgroupBarrier(); }", body: "tile[l] = g; sync(); dst[g] = tile[l ^ 1];"},
	{name: "uniform load of an atomic", body: "atomicAdd(&bins[0], 1); dst[g] = workgroupUniformLoad(&bins[0]); atomicAdd(&bins[0], 1);"},
	{name: "columns of one matrix", decls: "var<workgroup> m: mat4x3f;", body: "if l < 4 { m[l] = vec3f(1); m[l].x += 1; }"},
	{name: "scalar in a vector's padding", decls: "struct P { v: vec3u, s: u32 } var<workgroup> p: P;", body: "if l == 0 { p.v.x = 1; p.v = vec3(2); } if l == 1 { p.s = 3; }"},
	{name: "loop that is never entered", body: "for (var i = 0u; i < src[0]; i++) { dst[g] = src[g + 99]; }"},
	{name: "adjacent halves", decls: "var<workgroup> halves: array<f16, 8>;", body: "halves[l] = f16(g); dst[g] = u32(halves[l]);"},
	{name: "different members", decls: "struct Pair { a: u32, b: u32 } var<workgroup> pairs: array<Pair, 4>;", body: `
		if l % 2 == 0 { pairs[l / 2].a = g; } else { pairs[l / 2].b = g; }`},
	{name: "neighbors of 64 bits", decls: "var<workgroup> wide: array<i64, 8>;", body: `
		wide[l] = i64(src[g]) << 32;
		workgroupBarrier();
		dst[g] = u32(wide[7 - l] >> 32);`},
}
