package pass_test

import (
	"slices"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
)

// added returns how many instructions with an operation the passes add to a body.
func added(t *testing.T, body string, o pass.Options, op ir.Op) int {
	t.Helper()
	o.ZeroedWorkgroup = true
	before := stages(t, body, `
		struct Input { @builtin(local_invocation_id) id: vec3u }
		struct Params { n: u32, i: i32 }
		override tile = 16u;
		@group(0) @binding(0) var<uniform> p: Params;
		@group(0) @binding(1) var<storage, read_write> data: array<u32>;
		var<workgroup> a: array<u32, 64>;
		fn change(x: ptr<function, u32>) { *x = p.n; }
		@compute @workgroup_size(16, 4)
		fn main(in: Input, @builtin(local_invocation_index) index: u32) {`+body+`}`)[0]
	after, err := new(pass.Runner).ForSPIRV(before, o)
	if err != nil {
		t.Fatal(err)
	}
	count := func(s *ir.Stage) (n int) {
		for _, in := range s.Function().Insts {
			if in.Op == op {
				n++
			}
		}
		return n
	}
	return count(after) - count(before)
}

func TestWhichLoopsAreGuarded(t *testing.T) {
	for body, guarded := range map[string]bool{
		`for (var i = 0u; i < p.n; i++) {}`:                                    false,
		`for (var i = 0; p.i > i; i++) { if i == 3 { continue; } }`:            false,
		`for (var i = p.i; i >= 0; i -= 3) {}`:                                 false,
		`for (var i = p.i; i > 0; i += -1) {}`:                                 false,
		`for (var i = 0u; i <= 100; i += tile) {}`:                             false,
		`for (var i = index; i < arrayLength(&data); i += 64) {}`:              false,
		`for (var s = p.n; s > 0; s >>= 1) {}`:                                 false,
		`for (var s = p.n; s != 0; s /= 10) {}`:                                false,
		`for (var d = 1u; d < 256; d *= 2) {}`:                                 false,
		`var i = 0u; while i < p.n { a[0]++; i++; }`:                           false,
		`var i = 0; loop { continuing { i++; break if i >= p.i; } }`:           false,
		`var i = 0; loop { if i < p.i { a[0]++; } else { return; } i++; }`:     false,
		`var i: u32; for (i = 0; i < 4; i++) {} for (i = 0; i < p.n; i++) {}`:  false,
		`for (var i = 0u; i < 0; i++) { a[1u << i] = 0; }`:                     false,
		`for (var i = 0u; i <= p.n; i++) {}`:                                   true, // wraps if n is the greatest u32
		`for (var i = 0u; i < p.n; i += 2) {}`:                                 true,
		`for (var i = p.n; i >= 0; i--) {}`:                                    true,
		`for (var i = 0u; i < 8; i += p.n) {}`:                                 true,
		`for (var i = 0; i < 8; i--) {}`:                                       true,
		`for (var i = 0u; i != 7; i += 2) {}`:                                  true,
		`for (var d = 0u; d < 256; d *= 2) {}`:                                 true,
		`for (var d = 1u; d < p.n; d <<= 1) {}`:                                true,
		`for (var s = p.i; s != 0; s >>= 1) {}`:                                true, // stays at -1
		`for (var s = p.n; s > 0; s >>= 1 + index) {}`:                         true, // a count of 32 is 0
		`for (var x = 0.0; x < 1e9; x += 1) {}`:                                true,
		`for (var i = 0u; i < 8; i++) { i = p.n; }`:                            true,
		`for (var i = 0u; i < 8; i++) { change(&i); }`:                         true,
		`var i = 0; while i < 8 { if p.n == 0 { continue; } i++; }`:            true,
		`var i = 0; while i < 8 { if p.n == 0 { i++; } }`:                      true,
		`var i = 0; let old = i; while i < 8 { i = old + 1; }`:                 true,
		`var i = 0; let old = i; while old < 8 { i++; }`:                       true,
		`loop { var i = 0; if i >= 8 { break; } i++; }`:                        true,
		`for (var i = 0;; i++) { if p.n == 0 { continue; } if i > 8 {break;}}`: true,
	} {
		if got := added(t, body, pass.Options{}, ir.OpVar) > 0; got != guarded {
			t.Errorf("%s\nguarded: got %v, want %v", body, got, guarded)
		}
		if added(t, body, pass.Options{NoLoopGuards: true}, ir.OpVar) > 0 {
			t.Errorf("%s\nis guarded with NoLoopGuards", body)
		}
	}
}

func TestWhichIndexesAreClamped(t *testing.T) {
	for body, clamped := range map[string]bool{
		`a[index] = 0;`:                                                         false,
		`a[in.id.y * tile + in.id.x]++;`:                                        false,
		`a[63 - index] = 0;`:                                                    false,
		`var i = index / 2; a[i << 1] = 0;`:                                     false,
		`a[p.n % 64] = a[p.i & 63] + a[p.n >> 26];`:                             false,
		`a[min(p.n, 63)] = a[clamp(p.i, 0, 63)];`:                               false,
		`a[select(1, i32(index), p.n > 0)] = data[0];`:                          false,
		`for (var i = 0; i < 64; i++) { a[i] = 0; }`:                            false,
		`for (var i = 63; i >= 0; i--) { a[i] = 0; }`:                           false,
		`for (var s = 32u; s > 0; s /= 2) { a[index % 32 + s] = 0; }`:           false,
		`a[index + 1] = 0;`:                                                     true,
		`a[index - 1] = 0;`:                                                     true,
		`a[in.id.x * tile] = 0;`:                                                true,
		`a[p.i % 64] = 0;`:                                                      true,
		`a[min(p.i, 63)] = 0;`:                                                  true,
		`a[p.n >> (26 + index)] = 0;`:                                           true,
		`a[u32(f32(index))] = 0;`:                                               true,
		`let i = 64; a[i] = 0;`:                                                 true,
		`data[1] = 0;`:                                                          true,
		`var i = 0u; change(&i); a[i] = 0;`:                                     true,
		`for (var i = 0; i <= 64; i++) { a[i] = 0; }`:                           true,
		`for (var i = p.i; i < 64; i++) { a[i] = 0; }`:                          true,
		`var i = 0; while i < 64 { i++; a[i] = 0; }`:                            true,
		`var i = 0; while i < 64 { i++; } a[i] = 0;`:                            true,
		`var i = 0; loop { a[i] = 0; if i >= 64 { break; } i++; }`:              true,
		`var i = 0; loop { if i >= 64 { a[i] = 0; break; } i++; }`:              true,
		`for (var i = 0u; i < 64; i++) { a[i] = 0; let q = &i; *q = p.n; }`:     true,
		`var i = 0; loop { a[i] = 0; continuing { i++; break if i > 64; } }`:    true,
		`var i = 0; loop { let old = i; i++; if old >= 64 { break; } a[i]++; }`: true,
		`var i = 0; while i < 64 { i++; } while i < 99 { a[i] = 0; i++; }`:      true,
		`a[(index + 0xffffffff) >> 25] = 0;`:                                    true, // wraps for all but 0
		`a[u32(i32(index) - 1) / 2] = 0;`:                                       true,
		`a[63 / (p.i & 1) - 1] = 0;`:                                            false,
		`a[index * 2 / (p.n & 2)] = 0;`:                                         true, // x/0 is x
		`var i = 0; if p.n > 0 { i = -1; } for (; i < 64; i++) { a[i]++; }`:     true,
	} {
		if got := added(t, body, pass.Options{}, ir.OpMin) > 0; got != clamped {
			t.Errorf("%s\nclamped: got %v, want %v", body, got, clamped)
		}
	}
}

func TestRobustBuffersCheckOnlyRuntimeSizedArrays(t *testing.T) {
	robust := pass.Options{RobustBuffers: true}
	for _, test := range []struct {
		body string
		op   ir.Op
		want int
	}{
		{`data[p.n] = 0;`, ir.OpIf, 0},
		{`data[p.n] = 0;`, ir.OpMin, 1}, // so that the byte offset cannot wrap
		{`data[index] = 0;`, ir.OpMin, 0},
		{`a[p.n] = 0;`, ir.OpMin, 1},
	} {
		if got := added(t, test.body, robust, test.op); got != test.want {
			t.Errorf("%s: %d more of %v, want %d", test.body, got, test.op, test.want)
		}
	}
}

func TestWhichWorkgroupVariablesAreZeroed(t *testing.T) {
	const read = "workgroupBarrier(); _ = a[3] + grid[1][1];"
	const fillGrid = "grid[id.y][id.x] = 1;"
	for body, zeroed := range map[string]bool{
		fillGrid + `a[index] = 1;` + read:                                      false,
		fillGrid + `let i = i32(16 * id.y + id.x); a[i] = 1;` + read:           false,
		fillGrid + `a[id.x * 4 + id.y] = 1;` + read:                            false,
		fillGrid + `if n > 0 { a[index] = 1; } else { a[index] = 2; }` + read:  false,
		`for (var i = 0u; i < n; i++) { a[index] = i;` + fillGrid + read + `}`: false,
		`a[index] = 1; workgroupBarrier(); _ = peek();`:                        false,
		`a[n] = 1;`:                                     false, // never read
		`a[index] = 1; _ = peek();`:                     true,
		`a[index] = 1; let x = a[0];`:                   true,
		`a[index] = 1; storageBarrier(); let x = a[0];`: true,
		`workgroupBarrier(); a[index] = 1; _ = workgroupUniformLoad(&a[0]);`:                                             true,
		`a[index] = 1; grid[id.y][id.y] = 1;` + read:                                                                     true,
		fillGrid + `a[index] += 1;` + read:                                                                               true,
		fillGrid + `if id.y == 0 { a[id.x * 4 + id.y] = 1; } else { a[index] = 1; }` + read:                              true,
		fillGrid + `a[id.x] = 1;` + read:                                                                                 true,
		fillGrid + `a[index / 2] = 1;` + read:                                                                            true,
		fillGrid + `a[id.y * 8 + id.x] = 1;` + read:                                                                      true,
		fillGrid + `if n > 0 { a[index] = 1; }` + read:                                                                   true,
		fillGrid + `if n > 0 { } else { a[index] = 1; }` + read:                                                          true,
		fillGrid + `for (var i = 0u; i < n; i++) { a[index] = 1; }` + read:                                               true,
		fillGrid + `switch n { case 0 { a[index] = 1; } default {` + read + `} }`:                                        true,
		`larger[index] = 1; workgroupBarrier(); let x = larger[64];`:                                                     true,
		`pairs[index].x = 1; workgroupBarrier(); let x = pairs[0];`:                                                      true,
		`a[index] = 1; loop { if n > 0 { continue; } workgroupBarrier(); continuing { let x = a[0]; break if n > 1; } }`: true,
	} {
		s := stages(t, body, `
			@group(0) @binding(0) var<uniform> n: u32;
			var<workgroup> a: array<u32, 64>;
			var<workgroup> grid: array<array<u32, 16>, 4>;
			var<workgroup> larger: array<u32, 65>;
			var<workgroup> pairs: array<vec2u, 64>;
			fn peek() -> u32 { return a[0]; }
			@compute @workgroup_size(16, 4)
			fn main(@builtin(local_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32) {`+body+`}`)[0]
		var runner pass.Runner
		if _, err := runner.ForSPIRV(s, pass.Options{}); err != nil {
			t.Fatal(err)
		}
		if got := slices.ContainsFunc(s.Reach.Globals, runner.NeedsZero); got != zeroed {
			t.Errorf("%s\nzeroed: got %v, want %v", body, got, zeroed)
		}
	}
}
