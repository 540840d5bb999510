package pass_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/pass"
)

// drivers run a stage through the passes as the vulkan and wgpu drivers do.
var drivers = map[string]func(*ir.Stage) (*ir.Stage, error){
	"vulkan": func(s *ir.Stage) (*ir.Stage, error) {
		return new(pass.Runner).ForSPIRV(s.For(ir.Consumer{Inlines: true}), pass.Options{})
	},
	"wgpu": func(s *ir.Stage) (*ir.Stage, error) { return pass.ForNaga(s, 27, pass.FixedFunction{}) },
}

func TestRealShadersAreFarBelowTheLimits(t *testing.T) {
	const margin = 8
	for driver, ready := range drivers {
		var mostInstructions, mostMemory uint64
		for _, c := range corpus.Real(t) {
			for _, s := range stages(t, c.Name, c.WGSL) {
				s, err := ready(s)
				if err != nil {
					t.Fatalf("%s on %s: %v", c.Name, driver, err)
				}
				instructions, memory := pass.Cost(s)
				if margin*instructions > pass.MaxInlined || margin*memory > pass.MaxMemory {
					t.Errorf("%s on %s has %d instructions and %d bytes, want at most 1/%d of each limit", c.Name, driver, instructions, memory, margin)
				}
				mostInstructions = max(mostInstructions, instructions)
				mostMemory = max(mostMemory, memory)
			}
		}
		t.Logf("%s: at most %d instructions and %d bytes", driver, mostInstructions, mostMemory)
	}
}

// TestLargeValuesCostWhatIsUsed stands in for a clock: what makes a driver slow
// over these is a copy of the whole value, which the cost would show.
func TestLargeValuesCostWhatIsUsed(t *testing.T) {
	const head = `
		struct Table { rows: array<vec4u, 1024> }
		@group(0) @binding(0) var<uniform> u: Table;
		@group(0) @binding(1) var<storage> r: array<Table>;
		@group(0) @binding(2) var<storage, read_write> w: array<Table>;
		@group(0) @binding(3) var<storage, read_write> i: u32;
		fn row(rows: array<vec4u, 1024>) -> u32 { return rows[i].x; }
		fn pick(t: Table) -> u32 { return row(t.rows); }
		fn through(p: ptr<uniform, Table>) -> u32 { return pick(*p); }
		const zeros = array<array<u32, 1000>, 65000>();
		@compute @workgroup_size(1) fn main() { %s }`
	for _, body := range []string{
		"i = pick(u);",
		"i = pick(r[i]) + pick(r[0]);",
		"i = through(&u);",
		"let copy = u; let rows = copy.rows; i = rows[i].y;",
		"var copy = r[i]; i = copy.rows[i].y + pick(copy);",
		"i = pick(w[i]);",
		"let copy = w[0]; i = copy.rows[i].x + copy.rows[0].y;",
		"w[i] = w[0];",
		"w[i] = u;",
		"w[i] = Table();",
		"i = zeros[i][i];",
	} {
		for driver, ready := range drivers {
			s, err := ready(stages(t, body, fmt.Sprintf(head, body))[0])
			if err == nil {
				err = ir.Verify(s)
			}
			if err != nil {
				t.Fatalf("%s on %s: %v", body, driver, err)
			}
			if instructions, memory := pass.Cost(s); instructions > 100 || memory > 0 {
				t.Errorf("%s on %s has %d instructions and %d bytes, want at most 100 and none", body, driver, instructions, memory)
			}
		}
	}
}

func TestLimitsAreOnlyForDrivers(t *testing.T) {
	s := stages(t, "case", "@compute @workgroup_size(1) fn main() { var a: array<array<u32, 2048>, 2048>; a[0][0] = 1; }")[0]
	for driver, ready := range drivers {
		if _, err := ready(s); err == nil || !strings.Contains(err.Error(), "needs 16777216 bytes") {
			t.Errorf("%s: got %v, want an error about memory", driver, err)
		}
	}
	if _, err := new(pass.Runner).ForSPIRV(s, pass.Options{}); err != nil {
		t.Errorf("for any consumer: %v", err)
	}
}
