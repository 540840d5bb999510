package spirv_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/snapshot"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/shader"
)

var deviceFeatures = shader.SPIRVOptions{
	RobustBufferAccess2: true, RobustImageAccess: true, DemoteToHelperInvocation: true,
	UniformBufferStandardLayout: true, ZeroInitializeWorkgroupMemory: true, IntegerDotProduct: true,
}

// A sample is an entry point of a file.
type sample struct {
	path, entry string
	stage       *shader.Stage
}

func samples(t *testing.T, pattern string) []sample {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s (%v)", pattern, err)
	}
	var list []sample
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, compile(t, path, string(source))...)
	}
	return list
}

func compile(t *testing.T, path, source string) []sample {
	t.Helper()
	module, err := shader.Compile(filepath.Base(path), source)
	if err != nil {
		t.Fatal(err)
	}
	var list []sample
	m := (*ir.Handle)(module).Module()
	for _, entry := range m.EntryPoints {
		name := m.Functions[entry.Function].Name
		stage, err := module.Specialize(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		list = append(list, sample{path, name, stage})
	}
	return list
}

func (s sample) write(t *testing.T, o shader.SPIRVOptions) []byte {
	t.Helper()
	module, err := s.stage.SPIRV(o)
	if err != nil {
		t.Fatal(err)
	}
	return module
}

func TestSnapshots(t *testing.T) {
	for _, s := range samples(t, "testdata/snapshots/*.wgsl") {
		text := testenv.DisassembleSPIRV(t, s.write(t, shader.SPIRVOptions{DebugNames: true}))
		snapshot.Check(t, strings.TrimSuffix(s.path, ".wgsl")+".spvasm", text)
	}
}

func TestValid(t *testing.T) {
	list := samples(t, "testdata/*/*.wgsl")
	for _, test := range []struct {
		name    string
		options shader.SPIRVOptions
		flags   []string
	}{
		{"default", shader.SPIRVOptions{}, nil},
		{"debug", shader.SPIRVOptions{DebugNames: true, DebugLines: true}, nil},
		{"trusted", shader.SPIRVOptions{NoBoundsChecks: true, NoLoopGuards: true}, nil},
		{"features", deviceFeatures, []string{"--uniform-buffer-standard-layout"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			var modules [][]byte
			for _, s := range list {
				modules = append(modules, s.write(t, test.options))
			}
			// By now the writer's memory has held other modules.
			for i, s := range list {
				if !bytes.Equal(s.write(t, test.options), modules[i]) {
					t.Errorf("%s, %s: a second run gives other bytes", s.path, s.entry)
				}
			}
			for i, err := range testenv.ValidateSPIRV(t, modules, append(test.flags, "--target-env", "vulkan1.1")...) {
				if err != nil {
					t.Errorf("%s, %s: %v", list[i].path, list[i].entry, err)
				}
			}
		})
	}
}

// TestSamplesHoldEveryOperation makes sure that a new builtin gets a spelling.
func TestSamplesHoldEveryOperation(t *testing.T) {
	ops := ir.Ops(ir.OpInvalid, ir.OpLogicalAnd, ir.OpLogicalOr) // never in a function
	ops.Merge(ir.DebugOps)                                       // never in a stage
	for _, s := range samples(t, "testdata/*/*.wgsl") {
		ops.Merge((*ir.StageHandle)(s.stage).Stage().Reach.Ops)
	}
	for op := range ir.NumOps {
		if !ops.Has(op) {
			t.Errorf("no shader in testdata uses %v", op)
		}
	}
}

func TestContents(t *testing.T) {
	const buffer = "@group(0) @binding(0) var<storage, read_write> data: array<u32>;\n"
	const main = "@compute @workgroup_size(1) fn main() "
	for _, test := range []struct {
		source  string
		options shader.SPIRVOptions
		text    string
		want    bool
	}{
		{"fn unused() {}\n" + main + "{}", shader.SPIRVOptions{DebugNames: true}, "unused", false},
		{buffer + main + "{}", shader.SPIRVOptions{}, "StorageBuffer", false},
		{buffer + main + "{ data[0] = 1; }", shader.SPIRVOptions{}, "OpName", false},
		{buffer + main + "{\n data[0] = 1; }", shader.SPIRVOptions{DebugLines: true}, " 3 2\n", true},
		{buffer + main + "{ data[0] = 1; }", shader.SPIRVOptions{}, "Coherent", false},
		{buffer + main + "{ data[0] = 1; storageBarrier(); }", shader.SPIRVOptions{}, "Coherent", true},
		{"@group(0) @binding(0) var t: texture_storage_1d<r32uint, write>;" + main + "{ textureStore(t, 0, vec4u()); textureBarrier(); }",
			shader.SPIRVOptions{}, "Coherent", true},
		{"enable f16; var<immediate> v: vec4h; @fragment fn main(@builtin(sample_index) i: u32) { _ = v[i]; }",
			shader.SPIRVOptions{}, "OpAccessChain %_ptr_PushConstant_uint", false},
		{buffer + main + "{ data[data[0]] = 1; }", shader.SPIRVOptions{}, "OpArrayLength", true},
		{buffer + main + "{ data[data[0]] = 1; }", shader.SPIRVOptions{NoBoundsChecks: true}, "UMin", false},
		{"var<private> a: array<u32, 999>;" + main + "{ _ = a[0]; }", shader.SPIRVOptions{}, "OpConstantNull", false},
		{main + "{ var a: array<u32, 999>; }", shader.SPIRVOptions{}, "OpConstantNull", false},
		{"fn f() { var a: array<u32, 999>; }" + main + "{ f(); }", shader.SPIRVOptions{}, "OpConstantNull", false},
		{"struct S { a: array<u32, 999> }" + main + "{ var s = S(); s = S(); }", shader.SPIRVOptions{}, "OpLoopMerge", true},
		{"enable f16;" + buffer + main + "{ data[0] = u32(f16(data[0])); }", shader.SPIRVOptions{}, "NoContraction", true},
		{"var<private> x: vec2i;" + main + "{ x = abs(-x) + x * 2 - (x << vec2(1)); }", shader.SPIRVOptions{}, "OpIAdd %v2int", false},
		{"@fragment fn main() { discard; }", deviceFeatures, "OpDemoteToHelperInvocation", true},
		{"fn f() -> u32 { loop { if true { return 1; } } }\n" + main + "{ _ = f(); }", shader.SPIRVOptions{}, "OpUnreachable", false},
	} {
		text := testenv.DisassembleSPIRV(t, compile(t, "case.wgsl", test.source)[0].write(t, test.options))
		if strings.Contains(text, test.text) != test.want {
			t.Errorf("%s\nwith %+v, holds %q: want %v\n%s", test.source, test.options, test.text, test.want, text)
		}
	}
}

func TestLimits(t *testing.T) {
	// Each pointer becomes two parameters: a variable and an index.
	var params, structs strings.Builder
	for i := range 200 {
		fmt.Fprintf(&params, "p%d: ptr<function, u32>,", i)
	}
	// A buffer's type is wrapped in one more structure.
	for i := range 255 {
		fmt.Fprintf(&structs, "struct S%d { a: S%d }\n", i+1, i)
	}
	for want, source := range map[string]string{
		"400 parameters": "fn f(" + params.String() + ") {} @fragment fn main() { var a: array<u32, 2>; f(" + strings.Repeat("&a[1],", 200) + "); }",
		"256 levels":     structs.String() + "alias S0 = u32; @group(0) @binding(0) var<storage> s: S255; @fragment fn main() { let copy = s; }",
	} {
		_, err := compile(t, "case.wgsl", source)[0].stage.SPIRV(shader.SPIRVOptions{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}
