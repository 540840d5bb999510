package birds

import (
	"testing"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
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
}
