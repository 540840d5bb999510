package birds

import (
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
	"github.com/glint/glint/shader"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestGenerated(t *testing.T) {
	dev := must(runtime.Open(runtime.Options{Driver: "cpu"}))
	defer dev.Close()

	bird := Bird{Position: [3]float32{1, 2, 3}, Heading: [3]PaddedVec3F32{{X: 1}, {Y: 1}, {Z: 1}}, Age: 1}
	b := FlockPipelineBindings{
		Params:      Params{Wind: [3]float32{1, 0, 0}, Dt: 2, Lures: [2]PaddedVec3F32{1: {Y: 1}}},
		Flock:       &Flock{Birds: []Bird{bird, bird}},
		TrailBuffer: must(pipeline.NewBuffer(dev, []PaddedVec3F32{{}, {Z: 1}})),
		Scores:      make([]int32, 2),
		Total:       new(float32),
	}
	flock := must(NewFlockPipeline(dev, FlockPipelineOverrides{Block: new(uint32(2)), Wrap: true}))
	if err := flock.Run(t.Context(), pipeline.Threads(2), b); err != nil {
		t.Fatal(err)
	}
	if b.Flock.Count != 2 || b.Flock.Birds[1].Position != [3]float32{3, 4, 5} || b.Scores[1] != int32(1+Neighbours) || *b.Total != MaxSpeed {
		t.Errorf("got %+v, %v and %v", b.Flock, b.Scores, *b.Total)
	}

	names := must(NewNamesPipeline3(dev, NamesPipeline3Overrides{Go2: new(float32(2))}))
	var result Func2
	job := must(names.Start(t.Context(), pipeline.Threads(1), NamesPipeline3Bindings{Map2: &result, Data: []Names{{}, {X: 3}}, DataBuffer2: 5, Defer: 1}))
	if err := job.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	if result.Map.X速度 != 30 {
		t.Errorf("got %+v, want a speed of 30", result)
	}

	must(NewDraw(dev, DrawOverrides{}, pipeline.RenderOptions{}))
	must(TintStage(TintOverrides{}))
	must(NewOddX1VarX(dev, OddX1VarXOverrides{}))
	must(NewOddKernel(dev, OddKernelOverrides{}))
	_ = OddShared{}
}

func TestBatch(t *testing.T) {
	dev := must(runtime.Open(runtime.Options{Driver: "cpu"}))
	defer dev.Close()
	newTarget := func(depth gpu.TextureFormat, colors ...gpu.TextureFormat) *pipeline.Target {
		return must(pipeline.NewTarget(dev, pipeline.TargetOptions{Colors: colors, Depth: depth, Width: 1, Height: 1}))
	}
	shadow, hdr, frame := newTarget(gpu.FormatDepth32Float), newTarget(0, gpu.FormatRGBA16Float), newTarget(0, gpu.FormatRGBA8Unorm)
	wall := must(NewScreen(dev, ScreenOverrides{Size: 4}, pipeline.RenderOptions{Target: shadow, DepthTest: true}))
	caster := must(NewScene(dev, SceneOverrides{}, pipeline.RenderOptions{Target: shadow, DepthTest: true, DepthOnly: true}))
	scene := must(NewScene(dev, SceneOverrides{}, pipeline.RenderOptions{Target: hdr}))
	post := must(NewPost(dev, must(ScreenModule()), PostOverrides{Gain: 0.25}, pipeline.RenderOptions{Target: frame, Overrides: shader.Overrides{"size": 4}}))

	triangle := pipeline.Draw{Count: 3}
	object := SceneBindings{Object: Object{Color: [4]float32{4}, Depth: 0.2}}
	batch := pipeline.NewBatch(dev)
	pass := batch.Pass(pipeline.PassOptions{Target: shadow})
	wall.DrawIn(pass, triangle, ScreenBindings{})
	caster.DrawIn(pass, triangle, object)
	pass = batch.Pass(pipeline.PassOptions{Target: hdr})
	allocations := testing.AllocsPerRun(100, func() {
		object.Object.Color[1]++
		scene.DrawIn(pass, triangle, object)
	})
	post.DrawIn(batch.Pass(pipeline.PassOptions{Target: frame}), triangle, PostBindings{ColorTarget: hdr, ColorTextureTarget: shadow})

	names := must(NewNamesPipeline3(dev, NamesPipeline3Overrides{Go2: new(float32(2))}))
	result := must(pipeline.NewEmptyBuffer[Func2](dev, 1))
	names.Dispatch(batch, pipeline.Threads(1), NamesPipeline3Bindings{Map2Buffer: result, Data: []Names{{X: 3}}, DataBuffer2: 5})
	if err := batch.Submit(); err != nil {
		t.Fatal(err)
	}
	pixel := must(pipeline.ReadImage(t.Context(), frame.Color(0))).NRGBAAt(0, 0)
	if speed := must(result.Read(t.Context()))[0].Map.X速度; pixel.R != 255 || pixel.G != 51 || speed != 30 || allocations != 0 {
		t.Errorf("got %v, a speed of %v and %v allocations for a draw; want {255 51 0 255}, 30 and 0", pixel, speed, allocations)
	}
}
