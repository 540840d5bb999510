package parallel

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

// Package returns a WESL package for [shader.LoadOptions.Packages]. Its module lanes scans
// and reduces values of type T by op, over a workgroup of so many invocations, in the
// way that suits dev:
//
//	import parallel::lanes;
//
//	@compute @workgroup_size(lanes::LANES)
//	fn main(lane: lanes::Lane) {
//		let i = lanes::index(lane);
//		let sums = lanes::scan(lane, data[i]); // exclusive, inclusive and total
//		let total = lanes::reduce(lane, data[i]);
//	}
//
// A kernel that needs several types or operators takes several packages, under different names.
func Package[T Number](dev *runtime.Device, op Operator, lanes int) fs.FS {
	k := kernel{element: elementOf[T](), op: op, tile: tile{lanes: lanes}}
	if dev == nil {
		return k.files(tuning{})
	}
	return k.files(stateOf(dev).tuning)
}

// A kernel names one variant of an entry point. WESL has no generics, so the kernels
// import modules by general names, such as element and item, and the variant says which
// file stands for each. What a kernel does not import is left zero.
type kernel struct {
	file, entry string
	conditions  string // those that are true, between spaces
	tile        tile

	element  element
	op       Operator
	item     string  // a file of wesl/items; if empty, value
	job      string  // a file of wesl/jobs
	user     string  // the user's function
	argument element // what that takes
	a, b     element // the operands of a product
}

// with returns the kernel with a condition true, if it holds.
func (k kernel) with(condition string, holds bool) kernel {
	if holds {
		k.conditions += " " + condition
	}
	return k
}

// localBins is the most bins that a histogram counts in workgroup memory.
const localBins = 2048

func (k kernel) files(t tuning) fs.FS {
	method := "plain"
	if t.subgroups {
		method = "subgroups"
	}
	f := variantFS{
		links: map[string]string{
			"element.wesl":   k.element.file(),
			"argument.wesl":  k.argument.file(),
			"a_element.wesl": k.a.file(),
			"b_element.wesl": k.b.file(),
			"item.wesl":      "items/" + cmp.Or(k.item, "value"),
			"job.wesl":       "jobs/" + k.job,
			"method.wesl":    "methods/" + method,
		},
		texts: fstest.MapFS{
			// Constants and not overrides, which cannot size a lane's own arrays.
			"tuning.wesl": {Data: fmt.Appendf(nil,
				"const LANES = u32(%d); const RUN = %du; const SPINS = %du; const TICKETS = %t; const SIDE = %du; const DEPTH = %du; const LOCAL_BINS = %du;"+
					"const UNIT_SIDE = %du; const UNIT_DEPTH = %du;",
				k.tile.lanes, k.tile.run, t.spins, t.tickets, t.side, t.depth, localBins, t.unit.side, t.unit.depth)},
			"user.wesl": userFile(k.user, "argument"),
		},
	}
	switch k.op {
	case Add, Min, Max:
		f.links["operation.wesl"] = "operators/" + cmp.Or(string(k.op), "add")
	default:
		f.texts["operation.wesl"] = userFile(string(k.op), "element")
	}
	return f
}

// userFile declares T after the user's text, so that errors have the user's line numbers.
func userFile(source, elementModule string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(source + "\nalias T = package::" + elementModule + "::T;\n")}
}

//go:embed wesl
var shaders embed.FS

// A variantFS is the folder wesl, with the files that one variant adds.
type variantFS struct {
	links map[string]string // to a file of the folder, without its extension
	texts fstest.MapFS
}

func (f variantFS) Open(name string) (fs.File, error) {
	if f.texts[name] != nil {
		return f.texts.Open(name)
	}
	if link, ok := f.links[name]; ok {
		name = link + ".wesl"
	}
	return shaders.Open("wesl/" + name)
}

func (k kernel) compile(dev *runtime.Device, t tuning) (*pipeline.Compute, error) {
	conditions := make(map[string]bool)
	for name := range strings.FieldsSeq(k.conditions) {
		conditions[name] = true
	}
	module, err := shader.Load(k.files(t), k.file+".wesl", shader.LoadOptions{Conditions: conditions})
	if err != nil {
		return nil, k.explain(err)
	}
	return pipeline.NewCompute(dev, module, pipeline.ComputeOptions{Entry: k.entry})
}

// explain says what the user's WGSL had to declare. If it lacks that, the compiler's
// errors point only at the package's own files, where it is called.
func (k kernel) explain(err error) error {
	switch {
	case k.op != Add && k.op != Min && k.op != Max:
		return fmt.Errorf("an operator is Add, Min, Max, or WGSL with 'fn identity() -> T' and 'fn combine(a: T, b: T) -> T':\n%w", err)
	case k.job == "select":
		return fmt.Errorf("keep is empty, or WGSL with 'fn keep(x: T) -> bool':\n%w", err)
	case k.file == "histogram":
		return fmt.Errorf("bin is empty, or WGSL with 'fn bin(x: T) -> u32':\n%w", err)
	default:
		return err
	}
}
