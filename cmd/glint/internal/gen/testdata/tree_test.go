package birds

import (
	"image/color"
	"testing"

	"github.com/glint/glint/pipeline"
	"github.com/glint/glint/runtime"
)

func TestVariants(t *testing.T) {
	dev := must(runtime.Open(runtime.Options{Driver: "cpu"}))
	defer dev.Close()
	red := TreeLight{Color: [4]float32{1, 0, 0, 1}}
	b := TreeMeshBindings{Light: red, Density: 0.5}
	draw := pipeline.Draw{Buffers: []pipeline.AnyBuffer{must(pipeline.NewBuffer(dev, []TreeMeshVertex{{[2]float32{-1, -1}}, {[2]float32{3, -1}}, {[2]float32{-1, 3}}}))}}
	for conditions, want := range map[TreeMeshConditions]color.NRGBA{
		{}:           {255, 0, 0, 255},
		{Fog: true}:  {255, 51, 0, 255},
		{Haze: true}: {255, 0, 128, 255},
	} {
		mesh := must(NewTreeMesh(dev, conditions, TreeMeshOverrides{Thickness: 0.4}, pipeline.RenderOptions{}))
		if got := must(mesh.Image(t.Context(), 1, 1, draw, b)).NRGBAAt(0, 0); got != want {
			t.Errorf("%+v: got %v, want %v", conditions, got, want)
		}
	}

	// A condition that changes a type is in a name, and the other types are shared.
	spot := must(NewTreeMeshSpot(dev, TreeMeshConditions{}, TreeMeshOverrides{}, pipeline.RenderOptions{}))
	must(spot.Image(t.Context(), 1, 1, draw, TreeMeshSpotBindings{Light: TreeLightSpot{Cone: 1}}))
	_ = TreeMeshSpotVertex(TreeMeshVertex{})
	_ = TreeMeshSkinnedVertex{Bone: 1}

	dim := TreeDimBindings{LightsLight: red, Light: new(TreeLight2)}
	if err := must(NewTreeDim(dev, TreeDimOverrides{})).Run(t.Context(), pipeline.Threads(1), dim); err != nil || dim.Light.Level != 0.5 {
		t.Errorf("got %v, %v; want a level of 0.5", dim.Light, err)
	}
}
