package specialize_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/shader"
)

const main = "@compute @workgroup_size(1) fn main() "

func specialize(t *testing.T, source, entry string, o shader.Overrides) (*ir.Stage, error) {
	t.Helper()
	m, err := shader.Compile("test.wgsl", source)
	if err != nil {
		t.Fatal(err)
	}
	s, err := m.Specialize(entry, o)
	if err != nil {
		return nil, err
	}
	return (*ir.StageHandle)(s).Stage(), nil
}

func TestValues(t *testing.T) {
	for _, c := range []struct {
		decls, expr string
		given       shader.Overrides
		want        string
	}{
		{"override a = 2; override b = a * 3;", "b", nil, "6i"},
		{"override a = 2; override b = a * 3;", "b", shader.Overrides{"a": 5}, "15i"},
		{"override a = 0; override b = 1 / a;", "b", shader.Overrides{"b": 7}, "7i"},
		{"@id(7) override a: u32;", "a", shader.Overrides{"7": 4294967295}, "4294967295u"},
		{"@id(7) override a: i32;", "a", shader.Overrides{"a": -2.9}, "-2i"},
		{"override a: u32;", "a", shader.Overrides{"a": -0.5}, "0u"},
		{"override a: bool;", "a", shader.Overrides{"a": 0.25}, "true"},
		{"override a: f32;", "a", shader.Overrides{"a": 0.1}, "0.1f"},
		{"enable f16; override a: f16;", "a", shader.Overrides{"a": 2049}, "2048.0h"},
		{"override a = 0; override unused: f32;", "a != 0 && 1 / a > 0", nil, "false"},
		{"override a = 0;", "a == 0 || 1 / a > 0", nil, "true"},
		{"override a = 1;", "a != 0 && 1 / a > 0", nil, "true"},
		{"override a = 1;", "vec3(f32(a), 2, 3).zx", nil, "vec2<f32>(3.0f, 1.0f)"},
		{"override a = 1;", "array(vec2(a), vec2(9))[a].y + max(a, 2)", nil, "11i"},
	} {
		s, err := specialize(t, fmt.Sprintf("%s var<private> v = %s; %s{ _ = v; }", c.decls, c.expr, main), "", c.given)
		if err != nil {
			t.Errorf("%s %s with %v: %v", c.decls, c.expr, c.given, err)
		} else if got := s.Initializer(&s.Globals[0]).String(); got != c.want {
			t.Errorf("%s %s with %v: got %s, want %s", c.decls, c.expr, c.given, got, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	const two = "@compute @workgroup_size(1) fn first() {} @compute @workgroup_size(1) fn second() {}"
	const sized = "enable subgroups, subgroup_size_control; override n: u32; @compute @workgroup_size(48) @subgroup_size(n) fn main() {}"
	for _, c := range []struct {
		source, entry string
		given         shader.Overrides
		want          string
	}{
		{"fn f() {}", "", nil, "the module has no entry point"},
		{two, "", nil, "name one of 'first', 'second'"},
		{two, "secnod", nil, "did you mean 'second'"},
		{main + "{}", "", shader.Overrides{"n": 1}, "declares no overrides"},
		{"override block = 1;" + main + "{}", "", shader.Overrides{"blok": 1}, "did you mean 'block'"},
		{"override block = 1;" + main + "{}", "", shader.Overrides{"0": 1}, "no override has the name or id '0'"},
		{"@id(3) override n = 1;" + main + "{}", "", shader.Overrides{"3": 1, "n": 1}, "'n' was given a value twice"},
		{"override n: u32;" + main + "{ _ = n; }", "", nil, "'n' has no default"},
		{"override n: bool;" + main + "{ _ = false && n; }", "", nil, "'n' has no default"},
		{"override n: u32; alias A = array<u32, n>; var<workgroup> w: A;" + main + "{ _ = &w; }", "", nil, "'n' has no default"},
		{"override n: u32; alias A = array<u32, n>; alias B = A; var<workgroup> w: B;" + main + "{ _ = &w; }", "", nil, "'n' has no default"},
		{"override n = 1u;" + main + "{}", "", shader.Overrides{"n": -1}, "does not fit its type 'u32'"},
		{"override n = 1i;" + main + "{}", "", shader.Overrides{"n": 1 << 31}, "does not fit its type 'i32'"},
		{"override n = 1f;" + main + "{}", "", shader.Overrides{"n": 1e39}, "does not fit its type 'f32'"},
		{"enable f16; override n = 1h;" + main + "{}", "", shader.Overrides{"n": 65536}, "does not fit its type 'f16'"},
		{"override n = true;" + main + "{}", "", shader.Overrides{"n": math.NaN()}, "does not fit its type 'bool'"},
		{"override n = 0; override m = 1 / n + 1;" + main + "{ _ = m; }", "", nil, "division by zero"},
		{"override n = 0;" + main + "{ var x = 1; x /= n; }", "", nil, "division by zero"},
		{"override n = 32u;" + main + "{ var x = 1; x = x << n; }", "", nil, "cannot shift"},
		{"override n = 4;" + main + "{ var a: array<f32, 4>; a[n] = 1; }", "", nil, "index 4 is out of bounds"},
		{"override n = 4; var<workgroup> a: array<f32, n>;" + main + "{ a[4] = 1; }", "", nil, "index 4 is out of bounds"},
		{"override n = 0; var<workgroup> a: array<f32, n>;" + main + "{ a[4] = 1; }", "", nil, "the size of 'a' is 0"},
		{"override n = 1u << 30; var<workgroup> a: array<f32, n>;" + main + "{ a[0] = 1; }", "", nil, "'a' takes 4294967296 bytes"},
		{"override n = 6; var<workgroup> b: buffer<n>;" + main + "{ _ = bufferLength(&b); }", "", nil, "multiple of 4"},
		{"override n = -1; @compute @workgroup_size(1, n) fn main() {}", "", nil, "size in y is -1"},
		{"override n = 65536; @compute @workgroup_size(n, n) fn main() {}", "", nil, "more than 4294967295 invocations"},
		{sized, "", shader.Overrides{"n": 12}, "power of two"},
		{sized, "", shader.Overrides{"n": 32}, "not a multiple of the subgroup size 32"},
	} {
		_, err := specialize(t, c.source, c.entry, c.given)
		var found shader.Diagnostics
		if !errors.As(err, &found) || len(found) != 1 || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %v:\ngot  %v\nwant one error with %q", c.source, c.given, err, c.want)
		}
	}
}

func TestLongChainOfOverrides(t *testing.T) {
	const n = 50000
	var source strings.Builder
	source.WriteString("override o0 = 0u;\n")
	for i := range n {
		fmt.Fprintf(&source, "override o%d = o%d + 1;\n", i+1, i)
	}
	fmt.Fprintf(&source, "@compute @workgroup_size(o%d) fn main() {}", n)
	s, err := specialize(t, source.String(), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	if want := [3]uint32{n, 1, 1}; s.Workgroup != want {
		t.Errorf("got %v, want %v", s.Workgroup, want)
	}
}

func TestEntryPointForAStage(t *testing.T) {
	m, err := shader.Compile("test.wgsl", `
		@vertex fn corner() -> @builtin(position) vec4f { return vec4f(); }
		@fragment fn red() {}
		@fragment fn blue() {}`)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		stage       gpu.ShaderStage
		entry, want string
	}{
		{gpu.StageVertex, "", "fn corner("},
		{gpu.StageFragment, "blue", "fn blue("},
		{gpu.StageFragment, "", "name one of 'red', 'blue'"},
		{gpu.StageFragment, "corner", "'corner' is a vertex entry point, not a fragment one"},
		{gpu.StageCompute, "", "the module has no compute entry point"},
	} {
		var got string
		if s, err := m.SpecializeFor(c.stage, c.entry, nil); err != nil {
			got = err.Error()
		} else {
			got = s.WGSL()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("the %s entry point %q: got %q, want %q in it", c.stage, c.entry, got, c.want)
		}
	}
}
