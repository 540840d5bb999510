package exec

import (
	"slices"
	"testing"
)

// Each body has a shape that linking rewrites to need fewer masks, or one that it must leave alone.
func TestUnmaskedCodeKeepsItsMeaning(t *testing.T) {
	for _, test := range []struct {
		body string
		want []uint32 // the sum, for x from 0 to 3
	}{
		{"sum = u32(x > 0 && x < 3) + 2 * u32(x == 0 || x == 2);", []uint32{2, 1, 3, 0}},
		{"sum = 5; if x > 1 { sum = sum * x + 1; }", []uint32{5, 5, 11, 16}},
		{"sum = 5; if x > 1 {} else { sum = x; }", []uint32{0, 1, 5, 5}},
		{"if x != 1 { if x > 0 { sum = 7; } sum++; }", []uint32{1, 0, 8, 8}},
		{"if x > 1 { out[0] = 9; sum = 1; } workgroupBarrier(); sum += out[0];", []uint32{9, 9, 10, 10}},
		{"while sum < many && sum * sum < 5 * x { sum++; }", []uint32{0, 3, 4, 4}},
		{"while sum < many && sum != x + 5 && sum * sum < 5 * x { sum++; }", []uint32{0, 3, 4, 4}},
		{"loop { sum++; if sum == x || sum > 2 { break; } }", []uint32{3, 1, 2, 3}},
		{"while sum < x || sum < 2 { sum++; }", []uint32{2, 2, 2, 3}},
		{"loop { sum++; let done = sum >= x && sum > 1; if done { sum += 10 * u32(done); break; } }", []uint32{12, 12, 12, 13}},
		{"sum = x; if x > 2 { sum = 1; } while sum < 3 { sum += 2; }", []uint32{4, 3, 4, 3}},
		{"loop { sum += 10; if sum > 15 * x { break; } sum++; if x == 2 { break; } }", []uint32{10, 21, 11, 54}},
		{"loop { sum++; if sum == x { out[x] = 70 + sum; return; } if sum == 2 { break; } }", []uint32{2, 71, 72, 2}},
		{"loop { sum++; if sum % 2 == 1 { continue; } if sum > x { sum *= 10; break; } }", []uint32{20, 20, 40, 40}},
		{"for (var i = 0u; i < many / 2; i++) { while sum < x * i { sum++; } sum++; }", []uint32{2, 2, 3, 4}},
		{"var a = 1u; while sum < x { let old = a; a += sum; sum = old; } sum += 10 * a;", []uint32{10, 11, 32, 53}},
	} {
		stage := stageOf(t, outDecl+`@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) x: u32) {
			let many = arrayLength(&out); var sum = 0u; `+test.body+` out[x] = sum; }`)
		for _, m := range []mode{modes[0], modes[2]} {
			if got := m.run(t, stage, [3]uint32{1, 1, 1}, make([]uint32, 4)); !slices.Equal(got, test.want) {
				t.Errorf("%s, %s: got %v, want %v", test.body, m.name, got, test.want)
			}
		}
	}
}
