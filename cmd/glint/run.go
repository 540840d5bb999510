package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/glint/glint/cmd/glint/internal/data"
	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

var drivers = []string{"vulkan", "wgpu", "cpu"}

type runFlags struct {
	stageFlags
	tree                treeFlags
	device              runtime.Options
	vertex, output      string
	bind, lengths, save []string
	threads, workgroups dimensions
	size, pixel         dimensions
	explain             bool
	vertices, instances int
	timeout             time.Duration
}

func runCommand(c console) *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run FILE...",
		Short: "Run a compute shader, or draw with a render shader",
		Long: `Run a compute entry point once, or draw once with a vertex and a fragment entry
point. The files form one module. The bindings that the shader may write are
printed as a JSON object, and pictures are saved as PNG. What the shader prints
goes to standard error.

A value is JSON, in which a structure is an object, and a vector, matrix or array
is an array. Or it is the name of a file: JSON, a NumPy .npy, a .csv or .tsv table
with its columns after a colon, raw memory in a .bin, or an image for a texture.
Without a value, a read_write buffer starts as zeros, a storage texture as
transparent black, and a sampler is linear.`,
		Example: `  glint run scale.wgsl --bind data=[1,2,3] --bind 'params={"scale": 2}' --set block=64
  glint run sum.wgsl --bind input=numbers.json --len partial=16 --threads 1024 --sanitize
  glint run fit.wgsl --bind points=survey.csv:x,y --bind w=w.npy --save error=error.npy
  glint run blur.wgsl --bind source=photo.png -o blurred.png
  glint run triangle.wgsl --size 800x600 -o triangle.png`,
		Args: needFiles,
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd.Context(), c, args) },
	}
	f.register(cmd)
	f.tree.register(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.bind, "bind", nil, "give a variable or vertex input a value, as `name=JSON` or name=FILE; repeatable")
	flags.StringArrayVar(&f.lengths, "len", nil, "start a runtime-sized array as n zeros, as `name=n` (default one for each thread)")
	flags.StringArrayVar(&f.save, "save", nil, "write a buffer to a .npy, .json or .bin file, as `name=FILE`, and do not print it; repeatable")
	flags.Var(&f.threads, "threads", "how many invocations, rounded up to whole workgroups (default one for each pixel or element)")
	flags.Var(&f.workgroups, "workgroups", "how many workgroups, in place of --threads")
	flags.StringVar(&f.device.Driver, "driver", "", "the driver's `name`: vulkan, wgpu or cpu (default the best)")
	flags.StringVar(&f.device.Adapter, "adapter", "", "part of the adapter's `name`; see glint devices")
	flags.BoolVar(&f.device.Sanitize, "sanitize", false, "run on the cpu driver, and fail on a data race or an access out of bounds")
	flags.BoolVar(&f.device.TrapNaN, "trap-nan", false, "run on the cpu driver, and fail where a NaN or an infinity is made that is stored or output")
	flags.BoolVar(&f.explain, "explain", false, "draw on the cpu driver, and say what became of the primitives and fragments")
	flags.Var(&f.pixel, "pixel", "as --explain, and list each fragment of the pixel at `X,Y`")
	flags.DurationVar(&f.timeout, "timeout", 0, "stop waiting for the shader after this `time`, such as 10s")
	flags.StringVarP(&f.output, "output", "o", "out.png", "the PNG `file` for a picture")
	flags.Var(&f.size, "size", "a picture's width and height, as `WxH` (default that of a bound image, else 512x512)")
	flags.StringVar(&f.vertex, "vertex", "", "the vertex entry point's `name`, if there are several")
	flags.IntVar(&f.vertices, "vertices", 0, "how many vertices to draw (default as many as are bound, else 3)")
	flags.IntVar(&f.instances, "instances", 1, "how many instances to draw")
	return cmd
}

// dimensions is a flag that holds one to three sizes.
type dimensions []int

func (d *dimensions) Type() string { return "x[,y[,z]]" }

func (d *dimensions) String() string { return strings.Join(each(*d, strconv.Itoa), ",") }

func (d *dimensions) Set(text string) error {
	*d = nil
	for part := range strings.SplitSeq(strings.ReplaceAll(text, "x", ","), ",") {
		n, err := strconv.Atoi(strings.TrimSpace(part))
		if err != nil || n < 0 || len(*d) == 3 {
			return errors.New("want one to three whole numbers, such as 1024 or 64,64")
		}
		*d = append(*d, n)
	}
	return nil
}

func (f *runFlags) validate() error {
	switch {
	case f.device.Driver != "" && !slices.Contains(drivers, f.device.Driver):
		return usagef("unknown driver %q: want %s", f.device.Driver, strings.Join(drivers, ", "))
	case f.device.Sanitize && cmp.Or(f.device.Driver, "cpu") != "cpu":
		return usagef("--sanitize needs the cpu driver")
	case (f.device.TrapNaN || f.explains()) && cmp.Or(f.device.Driver, "cpu") != "cpu":
		return usagef("--trap-nan, --explain and --pixel need the cpu driver")
	case f.pixel != nil && len(f.pixel) != 2:
		return usagef("--pixel needs a column and a row, such as 10,20")
	case f.threads != nil && f.workgroups != nil:
		return usagef("give --threads or --workgroups, not both")
	case f.size != nil && (len(f.size) != 2 || slices.Min(f.size) < 1 || slices.Max(f.size) > data.MaxPicture):
		return usagef("--size needs a width and a height from 1 to %d, such as 800x600", data.MaxPicture)
	case f.vertices < 0 || f.instances < 1:
		return usagef("--vertices and --instances must be positive")
	case f.timeout < 0:
		return usagef("--timeout cannot be negative")
	case f.output == standardStream:
		return usagef("standard output holds the JSON: name a file with -o")
	default:
		return nil
	}
}

// A job is one run of a module.
type job struct {
	*runFlags
	module    *shader.Module
	overrides shader.Overrides
	entries   []reflect.EntryPoint // a compute entry point, or a vertex and a fragment one
	values    *values
}

func (f *runFlags) run(ctx context.Context, c console, paths []string) error {
	j, err := f.prepare(c, paths)
	if err != nil {
		return err
	}
	j.device.Print = new(func(line string) { fmt.Fprintln(c.err, line) })
	if err := j.logDraws(); err != nil {
		return err
	}
	if err := j.execute(ctx); err != nil {
		return err
	}
	j.printDraws(c)
	if err := j.values.savePictures(c, f.output); err != nil {
		return err
	}
	return j.values.printBuffers(c)
}

// prepare does all that needs no device, so that a wrong call fails quickly.
func (f *runFlags) prepare(c console, paths []string) (*job, error) {
	if err := f.validate(); err != nil {
		return nil, err
	}
	overrides, err := f.overrides()
	if err != nil {
		return nil, err
	}
	module, err := f.tree.load(c, paths, f.output)
	if err != nil {
		return nil, err
	}
	reflection := reflect.Of(module)
	entries, err := f.pickEntries(reflection.EntryPoints)
	if err != nil {
		return nil, err
	}
	values, err := f.readValues(reflection, entries)
	if err != nil {
		return nil, err
	}
	return &job{runFlags: f, module: module, overrides: overrides, entries: entries, values: values}, nil
}

func (j *job) execute(ctx context.Context) error {
	dev, err := runtime.Open(j.device)
	if err != nil {
		return err
	}
	// An interrupt ends the wait, so that the cpu driver can say where the shader was.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second one ends the process
	if j.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.timeout)
		defer cancel()
	}
	if len(j.entries) == 1 {
		err = j.compute(ctx, dev)
	} else {
		err = j.draw(ctx, dev)
	}
	// Closing waits for the shader, which is what a timeout or interrupt declined to do.
	if ctx.Err() == nil {
		err = cmp.Or(err, dev.Close())
	}
	return err
}

// pickEntries returns a compute entry point, or a vertex and a fragment one.
func (f *runFlags) pickEntries(all []reflect.EntryPoint) ([]reflect.EntryPoint, error) {
	var vertices, others []reflect.EntryPoint
	for _, e := range all {
		if e.Stage == gpu.StageVertex {
			vertices = append(vertices, e)
		} else {
			others = append(others, e)
		}
	}
	if len(others) == 0 {
		return nil, errors.New("the shader has no compute or fragment entry point")
	}
	e, err := pickEntry(others, "entry", f.entry)
	if err != nil {
		return nil, err
	}
	if e.Stage == gpu.StageCompute {
		return []reflect.EntryPoint{e}, nil
	}
	if len(vertices) == 0 {
		return nil, fmt.Errorf("'%s' needs a vertex entry point: name the file that has one too", e.Name)
	}
	vertex, err := pickEntry(vertices, "vertex", f.vertex)
	if err != nil {
		return nil, err
	}
	return []reflect.EntryPoint{vertex, e}, nil
}

func (j *job) compute(ctx context.Context, dev *runtime.Device) error {
	kernel, err := pipeline.NewCompute(dev, j.module, pipeline.ComputeOptions{Entry: j.entries[0].Name, Overrides: j.overrides})
	if err != nil {
		return err
	}
	threads := j.threadCount(kernel.Workgroup())
	total := 1.0
	for _, n := range threads {
		total *= float64(n)
	}
	bindings, err := j.values.complete(dev, uint64(min(total, data.MaxBuffer)))
	if err != nil {
		return err
	}
	return kernel.Run(ctx, pipeline.Threads(threads...), bindings)
}

// threadCount returns the grid that the flags ask for, or the one that covers the data.
func (j *job) threadCount(workgroup [3]int) []int {
	switch {
	case j.threads != nil:
		return j.threads
	case j.workgroups != nil:
		for i, n := range j.workgroups {
			workgroup[i] *= min(n, math.MaxInt/workgroup[i])
		}
		return workgroup[:]
	case j.values.paints():
		return []int{j.values.size.X, j.values.size.Y}
	case j.values.longest() > 0:
		return []int{j.values.longest()}
	default:
		return workgroup[:]
	}
}

func (j *job) draw(ctx context.Context, dev *runtime.Device) error {
	bindings, err := j.values.complete(dev, 0)
	if err != nil {
		return err
	}
	options := pipeline.RenderOptions{VertexEntry: j.entries[0].Name, FragmentEntry: j.entries[1].Name, Overrides: j.overrides}
	draw := pipeline.Draw{Count: cmp.Or(j.vertices, 3), Instances: j.instances}
	if len(j.values.inputs) > 0 {
		memory, count, err := j.values.vertexBuffer()
		if err != nil {
			return err
		}
		buffer, err := pipeline.NewBuffer(dev, memory)
		if err != nil {
			return err
		}
		draw.Buffers = []pipeline.AnyBuffer{buffer}
		draw.Count = cmp.Or(j.vertices, count)
	}
	render, err := pipeline.NewRender(dev, j.module, options)
	if err != nil {
		return err
	}
	j.values.target, err = render.Image(ctx, j.values.size.X, j.values.size.Y, draw, bindings)
	return err
}
