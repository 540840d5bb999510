package runtime

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/glint/glint/gpu"
)

func TestTransfersLargerThanABuffer(t *testing.T) {
	d := openCPU(t)
	for _, c := range []struct {
		format gpu.TextureFormat
		size   gpu.Extent3D
		length int
	}{
		{gpu.FormatR8Unorm, gpu.Extent3D{Width: 3, Height: 2, DepthOrArrayLayers: 5}, 30},        // two layers at a time
		{gpu.FormatR8Unorm, gpu.Extent3D{Width: 3, Height: 11, DepthOrArrayLayers: 2}, 66},       // five rows
		{gpu.FormatBC1RGBAUnorm, gpu.Extent3D{Width: 8, Height: 28, DepthOrArrayLayers: 2}, 224}, // five rows of blocks
		{gpu.FormatDepth16Unorm, gpu.Extent3D{Width: 2, Height: 3, DepthOrArrayLayers: 3}, 36},   // one layer
	} {
		texture := must(d.CreateTexture(TextureDescriptor{Size: c.size, Format: c.format, Usage: gpu.TextureCopySrc | gpu.TextureCopyDst}))
		want := make([]byte, c.length)
		must(rand.NewChaCha8([32]byte{}).Read(want))
		d.limits.MaxBufferSize = 5 * rowAlignment
		ok(t, texture.Write(TextureRegion{}, want))
		for _, d.limits.MaxBufferSize = range []uint64{5 * rowAlignment, 1 << 20} {
			got := make([]byte, c.length)
			ok(t, texture.Read(t.Context(), TextureRegion{}, got))
			if !bytes.Equal(got, want) {
				t.Errorf("%s %v in buffers of %d bytes:\nwant %v\ngot  %v", c.format, c.size, d.limits.MaxBufferSize, want, got)
			}
		}
	}
}
