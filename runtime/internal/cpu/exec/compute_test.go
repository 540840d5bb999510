package exec

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

const untouched = 0xdead

// Each case runs as one workgroup of 4, whose invocations are i.
func TestCompute(t *testing.T) {
	for _, test := range []struct {
		name, decls, body string
		unsound           bool // it goes out of bounds on purpose
		want              []uint32
	}{
		{
			name: "integer edges",
			body: `let zero = i / 4; let least = i32(zero + 0x80000000);
				out[i] = array(7 / zero, 7 % zero, u32(least / (i32(zero) - 1)), 1u << (33 + zero))[i];`,
			want: []uint32{7, 0, 0x80000000, 2},
		},
		{
			name:  "barrier and zeroed workgroup memory",
			decls: "var<workgroup> tile: array<u32, 4>; var<workgroup> flag: u32;",
			body: `tile[i] += 10 * i; if i == 2 { flag += 5; } let f = workgroupUniformLoad(&flag);
				storageBarrier(); textureBarrier(); out[i] = tile[3 - i] + f;`,
			want: []uint32{35, 25, 15, 5},
		},
		{
			name: "stores out of bounds are dropped", unsound: true,
			body: `var a = array(1u, 2, 3); a[i + 2] = 9; out[i * 0x40000001] = a[0] + a[1] + a[2]; out[3 + i] = out[100 + i];`,
			want: []uint32{12, untouched, untouched, 0},
		},
		{
			name: "pointers, results and private variables",
			decls: `var<private> calls = 100u;
				fn bump(p: ptr<function, u32>, by: u32) -> u32 { calls++; if by == 0 { return 0; } *p += by; return *p; }
				fn put(p: ptr<storage, array<u32>, read_write>, i: u32, x: u32) { p[i] = x + arrayLength(p); }`,
			body: `var v = vec2(10u, 20u); var a = array(1u, 2); var x = 1u; v[i % 2]++;
				let r = bump(&a[i % 2], i) + bump(&x, 1); put(&out, i, r + calls + 1000 * v.x);`,
			want: []uint32{11108, 10111, 11111, 10113},
		},
		{
			name: "large values",
			decls: `struct Big { tag: u32, rows: array<array<u32, 70>, 2> }
				const ramp = array(0u, ` + strings.Repeat("1u, 2u, 3u, ", 23) + `);
				var<private> saved = Big(3, array(ramp, array<u32, 70>()));
				var<workgroup> mutual: Big;
				fn changed(b: Big, at: u32) -> Big { var copy = b; copy.rows[1][at] = 50; if at == 0 { return b; } return copy; }`,
			body: `let before = saved; saved.rows[0][i] = 7; if i == 0 { mutual = changed(before, 2); } workgroupBarrier();
				let b = changed(Big(i, mutual.rows), i); out[i] = before.rows[0][i] + b.rows[1][i] + b.tag + ramp[69 - i];`,
			want: []uint32{3, 54, 55, 59},
		},
		{
			name: "dynamic index of a value",
			body: `let a = array(i, 2 * i, 3, 4, 5, 6); out[i] = a[i] + array(10u, 20, 30, 40, 50)[i + 1];`,
			want: []uint32{20, 32, 43, 54},
		},
		{
			name: "switch",
			body: `switch i { case 1: { out[i] = 10; } default: { if i == 0 { break; } out[i] = 20; } case 3, 7: { out[i] = 30; } }`,
			want: []uint32{untouched, 10, 20, 30},
		},
		{
			name:  "atomics",
			decls: "var<workgroup> a: array<atomic<i32>, 8>;",
			body: `let x = i32(i) - 1; atomicSub(&a[0], x); atomicMin(&a[1], x); atomicMax(&a[2], x); atomicXor(&a[3], 1 << i);
				atomicStore(&a[4 + i], 6); atomicOr(&a[4 + i], 1); atomicAnd(&a[4 + i], 5);
				let swap = atomicCompareExchangeWeak(&a[4 + i], 4 + x, 9); workgroupBarrier();
				out[i] = u32(atomicLoad(&a[i]) + 2); out[4 + i] = u32(atomicExchange(&a[4 + i], 0) + 100 * swap.old_value) + u32(swap.exchanged);`,
			want: []uint32{0, 1, 4, 17, 505, 505, 510, 505},
		},
		{
			name: "subgroup scans of the active invocations",
			body: `if i != 1 { let x = i + 1;
				out[i] = subgroupAdd(x) * 10000 + subgroupExclusiveAdd(x) * 100 + subgroupInclusiveMul(x);
				out[4 + i] = subgroupBallot(i != 0).x * 1000 + subgroupExclusiveMul(x + 1) * 10 + u32(subgroupElect()); }`,
			want: []uint32{80001, untouched, 80103, 80412, 12011, untouched, 12020, 12080},
		},
		{
			name: "subgroup and quad shuffles",
			body: `let x = i + 1; out[i] = subgroupShuffle(x, 3 - i) * 1000 + subgroupShuffleXor(x, 1) * 100 + subgroupBroadcastFirst(x) * 10 + subgroupBroadcast(x, 2);
				out[4 + i] = quadSwapX(x) * 1000 + quadSwapY(x) * 100 + quadSwapDiagonal(x) * 10 + quadBroadcast(x, 1);
				let up = subgroupShuffleUp(x, 1); let down = subgroupShuffleDown(x, 1); if i == 1 { out[8] = up * 10 + down; }`,
			want: []uint32{4213, 3113, 2413, 1313, 2342, 1432, 4122, 3212, 13},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			stage := stageOf(t, "enable subgroups; diagnostic(off, subgroup_uniformity);"+outDecl+test.decls+
				"@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {"+test.body+"}")
			for _, m := range modes {
				if m.sanitize && test.unsound {
					continue
				}
				got := m.run(t, stage, [3]uint32{1, 1, 1}, slices.Repeat([]uint32{untouched}, len(test.want)))
				if !slices.Equal(got, test.want) {
					t.Errorf("%s: got %d, want %d", m.name, got, test.want)
				}
			}
		})
	}
}

func TestMemoryLayout(t *testing.T) {
	for _, test := range []struct {
		name, source string
		want         []uint32
	}{
		{
			"padding and halves",
			`enable f16; struct S { a: vec3h, @align(16) b: u32 }
			@group(0) @binding(0) var<storage, read_write> out: S;
			@compute @workgroup_size(1) fn main() { out = S(vec3h(1, 2, -2), 7); out.a.y += out.a.x; }`,
			[]uint32{0x42003c00, 0xffffc000, 0xffffffff, 0xffffffff, 7, 0xffffffff, 0xffffffff, 0xffffffff},
		},
		{
			"buffer views",
			`struct S { head: u32, tail: array<vec2u> }
			@group(0) @binding(0) var<storage, read_write> out: buffer;
			fn size(p: ptr<storage, buffer, read_write>) -> u32 { return bufferLength(p); }
			@compute @workgroup_size(1) fn main() {
				var odd = 5u; *bufferView<u32>(&out, odd) = size(&out);
				let s = bufferView<S>(&out, 8); s.head = arrayLength(&s.tail);
				let a = bufferArrayView<array<u32>>(&out, 16, odd * 2); a[1] = arrayLength(a); a[2] = 9;
				*bufferView<vec4u>(&out, odd * 7) = vec4u(9); bufferArrayView<array<u32>>(&out, 28, odd * 2)[0] = 9;
			}`,
			[]uint32{0xffffffff, 32, 2, 0xffffffff, 0xffffffff, 2, 0xffffffff, 0xffffffff},
		},
	} {
		for _, m := range []mode{modes[0], modes[2]} {
			got := m.run(t, stageOf(t, test.source), [3]uint32{1, 1, 1}, slices.Repeat([]uint32{0xffffffff}, len(test.want)))
			if !slices.Equal(got, test.want) {
				t.Errorf("%s, %s: got %#x, want %#x", test.name, m.name, got, test.want)
			}
		}
	}
}

// The value that is loaded takes the register of its address.
func TestUniformLoadReachesEveryLane(t *testing.T) {
	const sevens = 0x47004700 // two f16
	for element, want := range map[string]uint32{"u32": sevens, "f16": 7} {
		stage := stageOf(t, "enable f16;"+outDecl+`@group(0) @binding(1) var<storage> table: array<`+element+`>;
			@compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32) {
				out[i] = max(u32(table[arrayLength(&out) / 8]), i / 8);
			}`)
		out := make([]byte, 4*16)
		res := resources(stage, map[string]Binding{"out": {Bytes: out}, "table": {Bytes: bytesOf([]uint32{0, sevens, sevens})}})
		if err := modes[0].compile(t, stage).Dispatch(t.Context(), res, [3]uint32{1, 1, 1}); err != nil {
			t.Fatal(err)
		}
		if got := wordsOf(out); !slices.Equal(got, slices.Repeat([]uint32{want}, 16)) {
			t.Errorf("%s: got %d, want %d in each", element, got, want)
		}
	}
}

func TestGridInputs(t *testing.T) {
	stage := stageOf(t, "enable subgroups;"+outDecl+`
		struct Ids { @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u }
		@compute @workgroup_size(3, 2, 7) fn main(ids: Ids, @builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) n: vec3u,
			@builtin(global_invocation_index) index: u32, @builtin(workgroup_index) group: u32, @builtin(local_invocation_index) local: u32,
			@builtin(subgroup_id) s: u32, @builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_size) size: u32, @builtin(num_subgroups) count: u32) {
			let ok = all(id == ids.group * vec3(3, 2, 7) + ids.local) && all(n == vec3(13, 2, 3)) &&
				local == dot(ids.local, vec3(1, 3, 6)) && group == dot(ids.group, vec3(1, 13, 26)) &&
				local == s * size + lane && count == (41 + size) / size;
			out[dot(id, vec3(1, 39, 39 * 4))] += select(0, index + 1, ok);
		}`)
	for _, m := range modes {
		for i, got := range m.run(t, stage, [3]uint32{13, 2, 3}, make([]uint32, 39*4*21)) {
			if got != uint32(i+1) {
				t.Fatalf("%s: invocation %d wrote %d", m.name, i, got)
			}
		}
	}
}

func TestAtomicsAcrossCores(t *testing.T) {
	stage := stageOf(t, `@group(0) @binding(0) var<storage, read_write> out: array<atomic<u32>>;
		@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
			atomicAdd(&out[0], 1); atomicMax(&out[1], id.x); atomicAdd(&out[3 + id.x], 1);
			if id.x % 64 == 0 { loop { let old = atomicLoad(&out[2]); if atomicCompareExchangeWeak(&out[2], old, old + 2).exchanged { break; } } }
		}`)
	got := modes[0].run(t, stage, [3]uint32{4000, 1, 1}, make([]uint32, 3))
	if diff := cmp.Diff([]uint32{256000, 255999, 8000}, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// callTree returns a shader that calls its innermost function 2**depth times.
func callTree(depth int) string {
	source := outDecl + "fn f0(x: u32) -> u32 { return x + 1; }\n"
	for i := 1; i <= depth; i++ {
		source += fmt.Sprintf("fn f%d(x: u32) -> u32 { return f%[2]d(f%[2]d(x)); }\n", i, i-1)
	}
	return source + fmt.Sprintf("@compute @workgroup_size(1) fn main() { out[0] = f%d(out[0]); }", depth)
}

func TestCallsDoNotBlowUp(t *testing.T) {
	if got := modes[0].run(t, stageOf(t, callTree(18)), [3]uint32{1, 1, 1}, []uint32{5}); got[0] != 5+1<<18 {
		t.Errorf("got %d, want %d", got[0], 5+1<<18)
	}
}

// Each array here is found to need memory one translation after the one before.
func TestLongChainOfArrays(t *testing.T) {
	body := "var a0 = array(1u, 0); a0[out[0]] = 1;"
	for i := 1; i <= 8; i++ {
		body += fmt.Sprintf("var a%d = array(0u, 0); a%[1]d[a%d[0] - 1] = 1;", i, i-1)
	}
	stage := stageOf(t, outDecl+"@compute @workgroup_size(1) fn main() {"+body+"out[0] = a8[0] + 4; }")
	if got := modes[0].run(t, stage, [3]uint32{1, 1, 1}, []uint32{0}); got[0] != 5 {
		t.Errorf("got %d, want 5", got[0])
	}
}

func TestArraysReuseMemory(t *testing.T) {
	const repeats, length = 200, 2048
	stage := stageOf(t, outDecl+fmt.Sprintf("alias A = array<u32, %d>;", length)+`
		fn at(a: A, i: u32) -> u32 { return a[i]; }
		@compute @workgroup_size(16) fn main(@builtin(local_invocation_index) i: u32) { var a: A; var b: A;`+
		strings.Repeat("a = b; { var fresh: A; fresh[i] += 1; b[i] = at(a, i) + fresh[i]; }", repeats)+"out[i] = b[i]; }")
	if p := modes[0].compile(t, stage); p.arrayBytes > 4*4*length*p.lanes {
		t.Errorf("each invocation has room for %d arrays, want at most 4", p.arrayBytes/(4*length*p.lanes))
	}
	if got := modes[0].run(t, stage, [3]uint32{1, 1, 1}, make([]uint32, 16)); !slices.Equal(got, slices.Repeat([]uint32{repeats}, 16)) {
		t.Errorf("got %d, want %d in each", got, repeats)
	}
}

func TestZeroValuesTakeNoRoom(t *testing.T) {
	stage := stageOf(t, `struct S { head: u32, rows: array<array<u32, 100>, 3> }
		@group(0) @binding(0) var<storage, read_write> out: S;
		@compute @workgroup_size(1) fn main() { let i = out.head; out = S(); out.head = array(5u, 6, 7, 8, 9)[i] + S().rows[i][i]; }`)
	if n := len(modes[0].compile(t, stage).constants); n != 4*5 {
		t.Errorf("the constants take %d bytes, want those of one array of 5", n)
	}
	got := modes[0].run(t, stage, [3]uint32{1, 1, 1}, slices.Repeat([]uint32{2}, 301))
	if want := append([]uint32{7}, make([]uint32, 300)...); !slices.Equal(got, want) {
		t.Errorf("got %d, want 7 and zeros", got)
	}
}

func TestWorkgroupWaitsForEarlierOne(t *testing.T) {
	stage := stageOf(t, `@group(0) @binding(0) var<storage, read_write> out: atomic<u32>;
		@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) { while atomicLoad(&out) != id.x {} atomicAdd(&out, 1); }`)
	if got := modes[0].run(t, stage, [3]uint32{20, 1, 1}, []uint32{0}); got[0] != 20 {
		t.Errorf("got %d, want 20", got[0])
	}
}

func TestContextStopsShader(t *testing.T) {
	const head = outDecl + "@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {\n"
	const finite = "for (var k = 0u; k < out[0] + 3; k++) {\n"
	for _, test := range []struct{ source, want string }{
		{head + "while out[0] == 0 {\n" + finite + "}}}", "test.wgsl:3:1: 'main' was stopped in this loop"},
		{head + finite + "while k == 2 && id.x == 700 {\n}}}", "test.wgsl:4:1: 'main' was stopped in this loop"},
		{callTree(60), "'main' was stopped: "},
	} {
		stage := stageOf(t, test.source)
		p, err := Compile(stage, Options{})
		if err != nil {
			t.Fatal(err)
		}
		groups := [3]uint32{stage.Workgroup[0], 1, 1}
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		err = p.Dispatch(ctx, resources(stage, map[string]Binding{"out": {Bytes: make([]byte, 4)}}), groups)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("got error %v, want the deadline and %q", err, test.want)
		}
	}
}

// To copy a large array takes a loop, but not one that the user could find.
func TestStopNamesNoCopy(t *testing.T) {
	stage := stageOf(t, "var<workgroup> a: array<u32, 999>; var<workgroup> b: array<u32, 999>; @compute @workgroup_size(1) fn main() { a = b; }")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := modes[0].compile(t, stage).Dispatch(ctx, &Resources{}, [3]uint32{1, 1, 1})
	if got, want := fmt.Sprint(err), "'main' was stopped: context canceled"; got != want {
		t.Errorf("got error %q, want %q", got, want)
	}
}

func TestLimits(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{"@compute @workgroup_size(64, 64) fn main() {}", "4096 invocations"},
		{"@compute @workgroup_size(1024) fn main() { var a: array<array<u32, 9000>, 9>; out[0] = a[out[0]][1]; }", "for each invocation"},
		{"var<workgroup> w: array<array<u32, 60000>, 2000>; @compute @workgroup_size(1) fn main() { w[0][0] = 1; }", "'w'"},
	} {
		if _, err := Compile(stageOf(t, outDecl+test.source), Options{}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got error %v, want one with %q", test.source, err, test.want)
		}
	}
}

func TestSanitizerReports(t *testing.T) {
	for _, test := range []struct{ body, want string }{
		{
			"out[id.x + 1] = 1;",
			"test.wgsl:4:1: out-of-bounds write to 'out' by invocation (3, 0, 0) (local (1, 0, 0) of workgroup (1, 0, 0)): index 4 with length 4",
		},
		{
			"let v = vec2u(); out[id.x] = v[id.x];",
			"test.wgsl:4:30: out-of-bounds read of 'v' by invocation (2, 0, 0) (local (0, 0, 0) of workgroup (1, 0, 0)): index 2 with length 2",
		},
		{
			"if id.x == 0 { w.m[1].x = 1; }\nlet c = w.m[id.x];",
			"test.wgsl:5:9: data race on workgroup variable 'w': w.m[1].x is read by invocation (1, 0, 0) (local (1, 0, 0) of workgroup (0, 0, 0))\n" +
				"test.wgsl:4:16: note: it is also written by invocation (0, 0, 0) (local (0, 0, 0) of workgroup (0, 0, 0)), with no workgroupBarrier() between",
		},
		{
			"let c = out[2]; storageBarrier();\nout[id.x] = 1;",
			"test.wgsl:5:1: data race on storage variable 'out': out[2] is written by invocation (2, 0, 0) (local (0, 0, 0) of workgroup (1, 0, 0))\n" +
				"test.wgsl:4:9: note: it is also read by invocation (0, 0, 0) (local (0, 0, 0) of workgroup (0, 0, 0)), and no barrier can order different workgroups",
		},
	} {
		stage := stageOf(t, outDecl+"struct W { a: u32, m: mat2x2f } var<workgroup> w: W;\n"+
			"@compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {\n"+test.body+"}")
		err := modes[1].compile(t, stage).Dispatch(t.Context(), resources(stage, map[string]Binding{"out": {Bytes: make([]byte, 16)}}), [3]uint32{2, 1, 1})
		if diff := cmp.Diff(test.want, fmt.Sprint(err)); diff != "" {
			t.Errorf("%s: (-want +got)\n%s", test.body, diff)
		}
	}
}
