package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/glint/glint/internal/snapshot"
	"github.com/glint/glint/shader"
)

const (
	faulty = "fn f() {\n  let x: u32 = 1.5;\n}\n"
	warned = "diagnostic(off, no_such_rule);\n"
	racy   = "@group(0) @binding(0) var<storage, read_write> last: u32;\n" +
		"@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { last = i; }"
	endless = "@group(0) @binding(0) var<storage, read_write> n: u32;\n@compute @workgroup_size(1) fn main() { while n == 0 {} }"
)

// workspace moves the test to a new folder that holds the test data and these files.
func workspace(t *testing.T, files map[string]string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my shaders")
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	t.Setenv("GLINT_DRIVER", "cpu")
	t.Setenv("GLINT_ADAPTER", "")
	for name, text := range files {
		writeFile(t, name, text)
	}
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A call is a command line, in which ~ stands for a space, with its exit status
// and a part of what it prints: on standard error if it fails, else anywhere.
type call struct {
	line   string
	status int
	want   string
}

// check runs the call with a faulty shader on standard input, and returns its standard output.
func (c call) check(t *testing.T) string {
	t.Helper()
	args := each(strings.Fields(c.line), func(arg string) string { return strings.ReplaceAll(arg, "~", " ") })
	var stdout, stderr bytes.Buffer
	status := execute(t.Context(), args, console{strings.NewReader(faulty), &stdout, &stderr})
	printed := stderr.String()
	if status == exitOK {
		printed += stdout.String()
	}
	if status != c.status || !strings.Contains(printed, c.want) || strings.Contains(stderr.String(), "\x1b") {
		t.Errorf("glint %s: got status %d, want %d and %q\n%s%s", c.line, status, c.status, c.want, &stdout, &stderr)
	}
	return stdout.String()
}

func checkAll(t *testing.T, calls []call) {
	t.Helper()
	for _, c := range calls {
		c.check(t)
	}
}

func TestUsage(t *testing.T) {
	checkAll(t, []call{
		{"", 2, "Available Commands"},
		{"--version", 0, "glint version "},
		{"chek", 2, "Did you mean this?"},
		{"check --fast", 2, "Run 'glint check --help'"},
		{"devices extra", 2, "extra"},
	})
	for _, name := range []string{"check", "compile", "link", "reflect", "run", "gen"} {
		call{name, 2, "name at least one WGSL file"}.check(t)
		call{name + " missing.wgsl", 2, "missing.wgsl"}.check(t)
	}
	for _, name := range []string{"check", "compile", "reflect", "run", "gen", "link", "fmt", "devices"} {
		call{name + " --help", 0, "Examples:"}.check(t)
	}
}

func TestCheck(t *testing.T) {
	workspace(t, map[string]string{
		"a b/deep/faulty.wgsl": "\uFEFF" + strings.ReplaceAll(faulty, "\n", "\r\n"), "a b/warned.wgsl": warned, "a b/notes.txt": "?",
		"empty/notes.txt": "", "uses.wgsl": "const b = a;", "defines.wgsl": "const a = 1;",
	})
	checkAll(t, []call{
		{"check scale.wgsl", 0, ""},
		{"check a~b/warned.wgsl", 0, "a b/warned.wgsl:1:17: warning: "},
		{"check a~b", 1, "faulty.wgsl:2:16: error: "},
		{"check a~b", 1, "warned.wgsl:1:17: warning: "},
		{"check -", 1, "<stdin>:2:16: error: "},
		{"check empty", 2, "holds no .wgsl file"},
		{"check uses.wgsl defines.wgsl", 1, "uses.wgsl:1:11: error: "},
		{"check --join uses.wgsl defines.wgsl", 0, ""},
		{"check --join uses.wgsl -", 2, "standard input"},
		{"check --json scale.wgsl", 0, "[]\n"},
	})
	var got shader.Diagnostics
	err := json.Unmarshal([]byte(call{"check --json a~b", 1, ""}.check(t)), &got)
	if err != nil || len(got) != 2 || got[0].Line != 2 || got[1].Severity != shader.Warning {
		t.Errorf("got %#v, %v; want an error and a warning", got, err)
	}
}

func TestCompile(t *testing.T) {
	workspace(t, map[string]string{"library.wgsl": "fn f() {}", "old.spv": "old"})
	checkAll(t, []call{
		{"compile -g scale.wgsl", 0, "params"},
		{"compile -t wgsl --set block=0x20 scale.wgsl", 0, "@workgroup_size(32)"},
		{"compile -t ir library.wgsl", 0, "f"},
		{"compile -t ir -e bump --set 4=true everything.wgsl", 0, "atomicSub"},
		{"compile -o plain~text.wgsl scale.wgsl", 0, ""},
		{"check plain~text.wgsl", 0, ""},
		{"compile -t spirv -o scale.spv scale.wgsl", 0, ""},
		{"compile -o old.spv -", 1, "<stdin>:2:16"},
		{"compile -o missing/a.spv scale.wgsl", 1, "cannot write missing/a.spv"},
		{"compile -o scale.wgsl scale.wgsl", 2, "also an input"},
		{"compile -o scale.wgsl .", 2, "also an input"},
		{"compile -t msl scale.wgsl", 2, "unknown target"},
		{"compile library.wgsl", 1, "no entry point"},
		{"compile everything.wgsl", 2, "bump, invert, place, paint"},
		{"compile -e bump everything.wgsl", 1, "wrap"},
		{"compile --set blok=1 scale.wgsl", 1, "blok"},
		{"compile --set block scale.wgsl", 2, "want name=value"},
		{"compile --set block=many scale.wgsl", 2, "want a number"},
		{"compile --set block=1 --set block=2 scale.wgsl", 2, "twice"},
	})
	if code, old := readFile(t, "scale.spv"), readFile(t, "old.spv"); !strings.HasPrefix(code, "\x03\x02\x23\x07") || old != "old" {
		t.Errorf("got %.4q and %q; want SPIR-V, and the old file whole", code, old)
	}
}

func TestOutputThatIsStandardOutputIsNotReplaced(t *testing.T) {
	workspace(t, map[string]string{"log": "before\n"})
	log, err := os.OpenFile("log", os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	status := execute(t.Context(), strings.Fields("compile -t wgsl -o log scale.wgsl"), console{nil, log, log})
	if got := readFile(t, "log"); status != exitOK || !strings.HasPrefix(got, "before\nstruct Params") {
		t.Errorf("got status %d and %q, want the text after what was there", status, got)
	}
}

func TestReflect(t *testing.T) {
	snapshot.Check(t, "testdata/everything.json", call{"reflect testdata/everything.wgsl", 0, ""}.check(t))
	snapshot.Check(t, "testdata/layouts.txt", call{"reflect --table testdata/everything.wgsl", 0, ""}.check(t))
	call{"reflect --set block=12 testdata/scale.wgsl", 0, "12,"}.check(t)
}

func TestRun(t *testing.T) {
	const params = ` --bind params={"scale":2,"bias":[0,0,0.5]}`
	const header = `run everything.wgsl -e bump --set 4=true --bind shift=1 --bind header=`
	workspace(t, map[string]string{
		"my data.json": "\uFEFF[1,\r\n2]\r\n", "data.bin": "\x00\x00\x80\x3f", "short.bin": "ab", "racy.wgsl": racy, "endless.wgsl": endless,
		"data.txt": "[1]", "data.csv": "1,2,3\n", "wide.json": "\xff\xfe[\x001\x00]\x00", "comma.json": "[1,\n2,\n]", "empty.json": "",
		"ragged.bin": "123456", "long.bin": strings.Repeat("1", 36),
		"debug.wgsl": "enable glint_debug;\n@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) { print(i); assert(i < 1); }",
		"view.wgsl":  "@group(0) @binding(0) var<storage, read_write> b: buffer;\n@compute @workgroup_size(1) fn main() { *bufferView<u32>(&b, 4) = 9; }",
	})
	checkAll(t, []call{
		{"run scale.wgsl --bind data=[1,2,3]" + params, 0, "{\n  \"data\": [2.5, 4.5, 6.5]\n}\n"},
		{"run scale.wgsl --bind data=my~data.json --driver cpu" + params, 0, "[2.5, 4.5]"},
		{"run scale.wgsl --bind data=data.bin" + params, 0, "[2.5]"},
		{"run scale.wgsl --bind data=data.txt" + params, 0, "[2.5]"},
		{"run scale.wgsl --bind data=wide.json" + params, 0, "[2.5]"},
		{"run scale.wgsl --bind data=[1,2,3] --set block=1 --threads 2" + params, 0, "[2.5, 4.5, 3]"},
		{"run scale.wgsl --set block=2 --workgroups 2" + params, 0, "[0.5, 0.5, 0.5, 0.5]"},
		{"run scale.wgsl --len data=1" + params, 0, "[0.5]"},
		{`run scale.wgsl --bind data=["NaN","Infinity","-Infinity"]` + params, 0, `["NaN", "Infinity", "-Infinity"]`},
		{header + `{"flag":1,"turn":[1,2,3,4,5,0.5],"weights":[[1,2,3],[4,5,6]],"items":[[1,2,3],[0,0,4294967294]]}`, 0,
			`{"flag": -3, "turn": [[1, 2, 3], [4, 5, 0.5]], "weights": [[1, 2, 3], [4, 5, 6]], "items": [[2, 3, 4], [1, 1, 4294967295]]}`},
		{"run scale.wgsl --bind data=data.csv:3 --save data=out.npy" + params, 0, "wrote out.npy\n{}"},
		{"run scale.wgsl --bind data=out.npy --save data=out.bin" + params, 0, "wrote out.bin"},
		{"run scale.wgsl --bind data=out.bin --save data=out.json" + params, 0, "wrote out.json"},
		{"run scale.wgsl --bind data=out.json" + params, 0, "[55.5]"},
		{"run view.wgsl --len b=2", 0, `"b": [0, 9]`},
		{"run debug.wgsl", 1, "debug.wgsl:2:80: invocation (1, 0, 0): i = 1\n"},
		{"run debug.wgsl", 1, "invocation (1, 0, 0): i < 1 is false"},
		{"run racy.wgsl --sanitize", 1, "racy.wgsl:2"},
		{"run endless.wgsl --timeout 20ms", 1, "deadline"},

		{"run scale.wgsl --bind data=[1]", 2, "'params' (Params) has no value"},
		{"run scale.wgsl --bind dat=[1]", 2, `it uses ["data" "params"]`},
		{"run scale.wgsl --bind data=[1,", 2, "not JSON"},
		{"run scale.wgsl --bind data=[1]]", 2, "more after the value"},
		{"run scale.wgsl --bind data=[]", 2, "at least one element"},
		{"run scale.wgsl --bind data=1", 2, "want an array"},
		{"run scale.wgsl --bind data=[1,1e39]", 2, "data[1] is f32, which cannot hold 1e39"},
		{"run scale.wgsl --bind data=missing.json", 2, "missing.json"},
		{"run scale.wgsl --bind data=short.bin", 2, "holds 2 bytes"},
		{"run scale.wgsl --bind data=ragged.bin", 2, "end inside an element"},
		{"run scale.wgsl --bind params=long.bin", 2, "Params needs 32"},
		{"run scale.wgsl --bind data=data.csv", 2, "as in FILE:3"},
		{"run scale.wgsl --bind data=scale.wgsl", 2, "scale.wgsl is not JSON"},
		{"run scale.wgsl --save data=out.txt", 2, "must end in .npy"},
		{"run scale.wgsl --save params=out.npy", 2, "only a read_write buffer"},
		{"run scale.wgsl --bind data=comma.json", 2, "not JSON: line 3"},
		{"run scale.wgsl --bind data=empty.json", 2, "it is empty"},
		{"run scale.wgsl --bind data=1,2,3", 2, "neither a file nor JSON"},
		{"run scale.wgsl -o scale.wgsl", 2, "also an input"},
		{"run scale.wgsl --timeout -1s", 2, "negative"},
		{"run scale.wgsl --bind params=2", 2, "want an object"},
		{`run scale.wgsl --bind params={"scale":1}`, 2, "params.bias has no value"},
		{`run scale.wgsl --bind params={"scal":1}`, 2, "no member 'scal'"},
		{`run scale.wgsl --bind params={"bias":[1]}`, 2, "params.bias is vec3<f32>: want 3 elements, not 1"},
		{header + `{"flag":1.5}`, 2, "header.flag is atomic<i32>, which cannot hold 1.5"},
		{"run scale.wgsl --len data=99999999999", 2, "limit"},
		{"run scale.wgsl --len params=1", 2, "no runtime-sized array"},
		{"run scale.wgsl --threads 1,2,3,4", 2, "one to three"},
		{"run scale.wgsl --threads 1 --workgroups 1", 2, "threads"},
		{"run scale.wgsl --driver metal", 2, "unknown driver"},
		{"run scale.wgsl --driver vulkan --sanitize", 2, "cpu driver"},
		{"run everything.wgsl", 2, "bump, invert, paint"},
	})
}

func TestRunPictures(t *testing.T) {
	photo := image.NewNRGBA(image.Rect(0, 0, 3, 2))
	copy(photo.Pix, bytes.Repeat([]byte{255, 0, 0, 255}, 6))
	var data bytes.Buffer
	if err := png.Encode(&data, photo); err != nil {
		t.Fatal(err)
	}
	workspace(t, map[string]string{"photo.png": data.String(), "namesake.wgsl": `@group(0) @binding(0) var<uniform> at: vec4f;
		@vertex fn vs(@location(2) at: vec4f) -> @builtin(position) vec4f { return at; }
		@fragment fn fs() -> @location(0) vec4f { return at; }`})
	checkAll(t, []call{
		{"run namesake.wgsl --bind at=[0,0,0,1]", 2, "--bind at@2=VALUE"},
		{"run namesake.wgsl --bind at=[0,0,0,1] --bind at@2=[[0,0,0,1]] --size 1x1", 0, "wrote out.png"},
		{"run everything.wgsl -e invert --bind photo=photo.png", 0, "wrote out.png"},
		{"run everything.wgsl -e paint --bind corner=[[-1,-1],[3,-1],[-1,3]] --size 4x5 -o green~screen.png", 0, "wrote green screen.png"},
		{"run everything.wgsl -e invert --bind photo=scale.wgsl", 2, "want a PNG"},
		{"run everything.wgsl -e paint", 2, "'corner'"},
		{"run everything.wgsl -e paint --size 4", 2, "a width and a height"},
	})
	for _, c := range []struct {
		file string
		size image.Point
		want color.NRGBA
	}{{"out.png", image.Pt(3, 2), color.NRGBA{0, 255, 255, 255}}, {"green screen.png", image.Pt(4, 5), color.NRGBA{0, 255, 0, 255}}} {
		got, err := png.Decode(strings.NewReader(readFile(t, c.file)))
		if err != nil {
			t.Fatal(err)
		}
		if size, last := got.Bounds().Size(), color.NRGBAModel.Convert(got.At(c.size.X-1, c.size.Y-1)); size != c.size || last != c.want {
			t.Errorf("%s: got %v of %v, want %v of %v", c.file, size, last, c.size, c.want)
		}
	}
}

func TestRunKeepsSixteenBits(t *testing.T) {
	photo := image.NewGray16(image.Rect(0, 0, 1, 1))
	photo.SetGray16(0, 0, color.Gray16{Y: 127})
	var file bytes.Buffer
	if err := png.Encode(&file, photo); err != nil {
		t.Fatal(err)
	}
	workspace(t, map[string]string{"deep.png": file.String(), "double.wgsl": `
		@group(0) @binding(0) var photo: texture_2d<f32>;
		@group(0) @binding(1) var linear: sampler;
		@group(0) @binding(2) var doubled: texture_storage_2d<rgba32float, write>;
		@group(0) @binding(3) var<storage, read_write> level: u32;
		@compute @workgroup_size(1) fn main() {
			let gray = textureSampleLevel(photo, linear, vec2(0.5), 0).r;
			level = u32(round(gray * 65535));
			textureStore(doubled, vec2(0), vec4(vec3(2 * gray), 1));
		}`})
	call{"run double.wgsl --bind photo=deep.png", 0, `"level": 127`}.check(t)
	got, err := png.Decode(strings.NewReader(readFile(t, "out.png")))
	if err != nil {
		t.Fatal(err)
	}
	if red, _, _, _ := got.At(0, 0).RGBA(); red != 254 {
		t.Errorf("got a level of %d, want 254", red)
	}
}

func TestGen(t *testing.T) {
	workspace(t, map[string]string{"mine.go": "package kernels\n", "_common.wgsl": "", "robot_arm.wgsl": "", "uses.wgsl": "const b = a;", "defines.wgsl": "const a = 1;"})
	checkAll(t, []call{
		{"gen --check scale.wgsl", 1, "scale.wgsl.go is missing"},
		{"gen scale.wgsl", 0, ""},
		{"gen --check scale.wgsl", 0, ""},
		{"gen -o - scale.wgsl", 0, "package kernels\n"},
		{"gen -o - -p other --prefix big -t cogentcore scale.wgsl", 0, "func BigScaleBindGroupLayouts()"},
		{"gen -o - --join defines.wgsl uses.wgsl", 0, "B = 1"},
		{"gen -o mine.go scale.wgsl", 2, "was not written by glint gen"},
		{"gen _common.wgsl", 2, "out of some builds"},
		{"gen robot_arm.wgsl", 2, "out of some builds"},
		{"gen -o arm.go robot_arm.wgsl", 0, ""},
		{"gen -p func scale.wgsl", 2, "cannot name a Go package"},
		{"gen -t rust scale.wgsl", 2, "unknown target"},
		{"gen -", 2, "standard input"},
	})
	source, code := readFile(t, "scale.wgsl"), readFile(t, "scale.wgsl.go")
	writeFile(t, "scale.wgsl", "\uFEFF"+strings.ReplaceAll(source, "\n", "\r\n"))
	call{"gen --check scale.wgsl", 0, ""}.check(t)
	writeFile(t, "scale.wgsl", strings.ReplaceAll(source, "data", "values"))
	call{"gen --check scale.wgsl", 1, "scale.wgsl.go is stale"}.check(t)
	writeFile(t, "scale.wgsl", faulty)
	call{"gen scale.wgsl", 1, "scale.wgsl:2:16"}.check(t)
	if readFile(t, "scale.wgsl.go") != code {
		t.Error("a check or a failed run changed the output")
	}
}

func TestDevices(t *testing.T) {
	call{"devices", 0, "\ncpu "}.check(t)
	call{"devices --json", 0, `"shader-f16"`}.check(t)
}
