package gpu_test

import (
	"fmt"

	"github.com/glint/glint/gpu"
)

func ExampleTextureFormat_Capabilities() {
	fmt.Println(gpu.FormatRGBA32Float.Capabilities(0))
	fmt.Println(gpu.FormatRGBA32Float.Capabilities(gpu.FeatureFloat32Filterable))
	// Output:
	// renderable|write-only|read-only
	// filterable|renderable|write-only|read-only
}
