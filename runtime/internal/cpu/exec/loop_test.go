package exec

import (
	"slices"
	"testing"
)

// The sanitized mode unrolls nothing, so the modes check one another too.
func TestUnrolledLoopsKeepTheirMeaning(t *testing.T) {
	for _, test := range []struct {
		body string
		want []uint32 // the sum, for x from 0 to 3
	}{
		{"for (var i = 0u; i < 4; i++) { sum += i * x; }", []uint32{0, 6, 12, 18}},
		{"for (var i = 5u; i < 4; i++) { sum++; }", []uint32{0, 0, 0, 0}},
		{"for (var i = 0u; i < 4; i++) { if i == x { break; } sum += 10; }", []uint32{0, 10, 20, 30}},
		{"for (var i = 0u; i < 4; i++) { if i == x { continue; } sum += i; }", []uint32{6, 5, 4, 3}},
		{"for (var i = 0u; i < 8; i++) { if i > 1 { i += x; } sum++; }", []uint32{8, 5, 4, 4}},
		{"var i = 0u; while i < 3 { if i == x { break; } i++; } sum = i;", []uint32{0, 1, 2, 3}},
		{"for (var i = 0u; i < 3; i++) { if i == x { out[x] = 70 + i; return; } sum++; }", []uint32{70, 71, 72, 3}},
		{"for (var i = 0u; i < 2; i = sum / 50) { sum++; }", []uint32{100, 100, 100, 100}},
		{"for (var i = -1; i <= 1; i++) { for (var j = 0u; j < 3; j++) { if j > x { break; } sum++; } }", []uint32{3, 6, 9, 9}},
		{"var a = array(1u, 2, 3); for (var i = 0u; i < 3; i++) { a[i] *= x; var b: u32; b += a[i]; sum += b; }", []uint32{0, 6, 12, 18}},
		{"var i = 0u; loop { if !(i < 9) { break; } sum++; continuing { i++; break if i > x; } }", []uint32{1, 2, 3, 4}},
	} {
		stage := stageOf(t, outDecl+`@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) x: u32) {
			var sum = 0u; `+test.body+` out[x] = sum; }`)
		for _, m := range modes {
			if got := m.run(t, stage, [3]uint32{1, 1, 1}, make([]uint32, 4)); !slices.Equal(got, test.want) {
				t.Errorf("%s, %s: got %v, want %v", test.body, m.name, got, test.want)
			}
		}
	}
}
