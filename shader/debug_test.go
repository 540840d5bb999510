package shader_test

import (
	"strings"
	"testing"

	"github.com/glint/glint/shader"
)

func TestDebugErrors(t *testing.T) {
	const enable = "enable glint_debug; "
	for source, want := range map[string]string{
		"fn f() { print(1); }":                                     "add 'enable glint_debug;'",
		"fn f() { assert(true); }":                                 "add 'enable glint_debug;'",
		"fn print(x: i32) {} fn f() { print(1); let assert = 1; }": "",
		enable + "fn print() {} fn f() { print(); assert(true); }": "",
		enable + "fn f() { let print = 1; print(1); }":             "not a function",
		enable + "fn f() { let x = print; }":                       "'print' is a function, not a value",
		enable + "var<private> x: assert;":                         "'assert' is a function, not a type",
		enable + "fn f() { let x = print(1); }":                    "'print'",
		enable + "const c = print(1);":                             "outside a function's body",
		enable + "fn f() { print<f32>(1); }":                       "takes no template arguments",
		enable + "fn f() { assert(); }":                            "takes a condition",
		enable + "fn f() { assert(1); }":                           "the condition of 'assert' must be 'bool'",
		enable + "fn f() { var x = 1; print(&x); }":                "not constructible",
		enable + "fn f(s: sampler) { print(s); }":                  "not constructible",
		enable + "fn f() { print(1 << 40); }":                      "i32",
	} {
		_, err := shader.Compile("t.wgsl", source)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", source, err, want)
		}
	}
}

func TestWritersLeaveDebuggingOut(t *testing.T) {
	write := func(statements string) (wgsl, spirv string) {
		m, err := shader.Compile("t.wgsl", `enable glint_debug;
			@group(0) @binding(0) var<storage, read_write> xs: array<f32>;
			fn sum() -> f32 { var total = 0.0; for (var i = 0; i < 9; i++) { total += xs[i]; } return total; }
			@compute @workgroup_size(1) fn main() { xs[0] = sum(); `+statements+` xs[1] = 2; }`)
		if err != nil {
			t.Fatal(err)
		}
		stage, err := m.Specialize("", nil)
		if err != nil {
			t.Fatal(err)
		}
		words, err := stage.SPIRV(shader.SPIRVOptions{})
		if err != nil {
			t.Fatal(err)
		}
		return stage.WGSL(), string(words)
	}
	wantWGSL, wantSPIRV := write("")
	gotWGSL, gotSPIRV := write("print(sqrt(xs[3]), 7); assert(xs[2] > 0 && sum() < 5, xs[2]);")
	if gotWGSL != wantWGSL || gotSPIRV != wantSPIRV {
		t.Errorf("got %d bytes of SPIR-V and\n%s\nwant %d and\n%s", len(gotSPIRV), gotWGSL, len(wantSPIRV), wantWGSL)
	}
}
