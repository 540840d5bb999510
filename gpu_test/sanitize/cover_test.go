package sanitize

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/glint/glint/internal/cover"
	"github.com/glint/glint/internal/testenv"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// Each line that has statements ends with how often they run, over two variants of 4 invocations.
var coveredFiles = map[string]string{
	"main.wesl": `import package::shapes::{halve};
enable glint_debug;
struct Pair { a: u32, b: u32 }
const verbose = false;
@group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
fn uncalled() {
	out[0] = 1; // = 0
}
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
	const two = 2u; /* é { ; */ var sum = 0u; // = 8
	_ = two;
	let p = &sum;
	if verbose { // = 8
		sum = 9; // = 0
	} else if i == 0 && sum == 0 { // = 8
		return; // = 2
		sum = 8; // = 0
	} else {
		*p += 1; // = 6
	}
	for (var k = 0u; k < two; k++) { // = 6
		if k == 1 { continue; } sum += halve(i); // = 12 6 6
	}
	switch i { // = 6
		case 1, 2: { sum++; } // = 4
		case 7: { sum--; } // = 0
		default: { }
	}
	loop { // = 6
		sum++; // = 6
		continuing { break if true; } // = 6
	}
	@if(FAST) sum *= 2; // = 3
	@if(NEVER) { sum *= 3; } // = 0
	assert(sum > 0, sum); // = 6
	out[i] = sum; // = 6
}
`,
	"shapes.wesl": "\uFEFF" + strings.ReplaceAll(`fn halve(n: u32) -> u32 {
	return n / 2; // = 6
}
fn unimported() -> u32 {
	return 1; // = 0
}
`, "\n", "\r\n"),
}

func TestCoverage(t *testing.T) {
	goTool := testenv.Tool(t, "go")
	t.Chdir(t.TempDir())
	if err := os.Mkdir("shaders", 0o777); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{}
	for name, text := range coveredFiles {
		if err := os.WriteFile(filepath.Join("shaders", name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(text, "\n") {
			if _, counts, ok := strings.Cut(line, "// ="); ok {
				want[fmt.Sprint(name, ":", i+1)] = strings.TrimRight(counts, "\r")
			}
		}
	}

	defer cover.Start("wgsl.out")()
	for _, fast := range []bool{false, true} {
		dev := must(runtime.Open(runtime.Options{Driver: "cpu"}))
		module := must(shader.Load(os.DirFS("shaders"), "main.wesl", shader.LoadOptions{Conditions: map[string]bool{"FAST": fast}}))
		compute := must(pipeline.NewCompute(dev, module, pipeline.ComputeOptions{}))
		if err := compute.Run(t.Context(), pipeline.Workgroups(1), pipeline.Bindings{"out": make([]uint32, 4)}); err != nil {
			t.Error(err)
		}
		if err := dev.Close(); err != nil {
			t.Fatal(err)
		}
	}
	got := map[string]string{}
	block := regexp.MustCompile(`(?m)(\w+\.wesl:\d+)\.\d+,\d+\.\d+ 1( \d+)$`)
	for _, match := range block.FindAllStringSubmatch(string(must(os.ReadFile("wgsl.out"))), -1) {
		got[match[1]] += match[2]
	}
	if !maps.Equal(got, want) {
		t.Errorf("got the counts\n%v\nwant\n%v", got, want)
	}

	if output, err := exec.CommandContext(t.Context(), goTool, "tool", "cover", "-html=wgsl.out", "-o", "wgsl.html").CombinedOutput(); err != nil {
		t.Fatalf("go tool cover: %v\n%s", err, output)
	}
	page := string(must(os.ReadFile("wgsl.html")))
	for _, part := range []string{`title="0">sum = 9</span>`, `title="8">var sum = 0u</span>`, `title="6">return n / 2</span>`} {
		if !strings.Contains(page, part) {
			t.Errorf("the page lacks %s", part)
		}
	}
}
