package runtime

import (
	goreflect "reflect"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/shader"
)

// callAll calls each method of a handle with zero arguments, and with pointers to zero values.
func callAll(t *testing.T, handle any) {
	for method, f := range goreflect.ValueOf(handle).Methods() {
		for _, pointers := range []bool{false, true} {
			var args []goreflect.Value
			for in := range f.Type().Ins() {
				arg := goreflect.Zero(in)
				if pointers && in.Kind() == goreflect.Pointer {
					arg = goreflect.New(in.Elem())
				}
				args = append(args, arg)
			}
			if f.Type().IsVariadic() {
				args = args[:len(args)-1]
			}
			if method.Name != "Close" && method.Name != "Destroy" || pointers {
				t.Logf("%T.%s", handle, method.Name)
				f.Call(args)
			}
		}
	}
}

func TestZeroValuesDoNotPanic(t *testing.T) {
	d := openCPU(t)
	texture := must(d.CreateTexture(TextureDescriptor{Size: gpu.Extent3D{Width: 1}, Format: gpu.FormatR8Unorm, Usage: gpu.TextureCopySrc}))
	for _, handle := range []any{
		new(Device), new(Buffer), new(Texture), new(TextureView), new(Sampler), new(QuerySet), new(Surface),
		new(BindGroupLayout), new(PipelineLayout), new(BindGroup), new(ComputePipeline), new(RenderPipeline),
		new(CommandEncoder), (*CommandEncoder)(nil), new(ComputePass), new(RenderPass), new(RenderBundleEncoder), new(RenderBundle),
		texture, must(d.CreateBuffer(BufferDescriptor{Size: 4, Usage: gpu.BufferMapRead})), must(d.CreateQuerySet(QuerySetDescriptor{Count: 1})),
	} {
		callAll(t, handle)
	}
	_, err := d.CreateComputePipeline(ComputePipelineDescriptor{Compute: ProgrammableStage{Module: new(shader.Module)}})
	wantError(t, err, nil, "creating compute pipeline")
	callAll(t, openCPU(t))

	_, err = new(Device).CreateCommandEncoder("").Finish()
	wantError(t, err, nil, "did not come from Open")
	wantError(t, d.Wait(nil), nil, "the context is nil") //nolint:staticcheck // which is the case at hand
}

func TestCopiesAreRefused(t *testing.T) {
	d := openCPU(t)
	b := must(d.CreateBuffer(BufferDescriptor{Size: 4, Usage: gpu.BufferCopyDst}))
	e := d.CreateCommandEncoder("")
	encoderCopy := *e
	commands := must(e.Finish())
	commandsCopy := *commands
	ok(t, d.Submit(commands)) // after which their memory is another encoder's

	encoderCopy.ClearBuffer(b, 0, 4)
	_, err := encoderCopy.Finish()
	wantError(t, err, nil, "a copy")
	wantError(t, d.Submit(&commandsCopy), nil, "a copy")
}

func TestEmptyQuerySetReadsNothing(t *testing.T) {
	if got, err := must(openCPU(t).CreateQuerySet(QuerySetDescriptor{})).Read(t.Context()); len(got) != 0 || err != nil {
		t.Errorf("want no results, got %v, %v", got, err)
	}
}
