package misuse

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/gpu_test/internal/rig"
	"github.com/glint/glint/runtime"
)

// A user breaks rules on a portable device, whose limits are known.
type user struct {
	rig.Rig
	other rig.Rig // a second device, with all features
	cases *int
}

func TestMisuse(t *testing.T) {
	topics := map[string]func(user){
		"buffers": buffers, "textures": textures, "views": views, "samplers": samplers, "queries": queries, "surfaces": surfaces,
		"layouts": layouts, "bind groups": bindGroups, "shaders against layouts": shadersAgainstLayouts,
		"compute pipelines": computePipelines, "vertex state": vertexState, "fragment state": fragmentState,
		"depth and samples": depthAndSamples, "between stages": betweenStages,
		"encoders": encoders, "debug groups": debugGroups, "buffer copies": bufferCopies, "texture copies": textureCopies, "dispatches": dispatches,
		"attachments": attachments, "render state": renderState, "draws": draws, "bundles": bundles,
	}
	rig.Each(t, func(other rig.Rig) {
		portable := other.Another(true)
		cases := 0
		for _, name := range slices.Sorted(maps.Keys(topics)) {
			portable.Run(name, func(r rig.Rig) {
				topics[name](user{r, rig.Rig{Device: other.Device, T: r.T}, &cases})
				r.OK(r.Wait(r.T.Context())) // the device has come to no harm
			})
		}
		other.T.Logf("%d cases", cases)
	})
}

// refused checks that err names the object, by its label or WGSL name, and states the rule.
func (u user) refused(object, rule string, err error) {
	u.T.Helper()
	*u.cases++
	if err == nil || !strings.Contains(err.Error(), object) || !strings.Contains(err.Error(), rule) {
		u.T.Errorf("want an error with %s and %q, got: %v", object, rule, err)
	}
	isLimit := strings.HasPrefix(rule, "Max") && !strings.HasPrefix(rule, "MaxAnisotropy") || strings.HasPrefix(rule, "feature")
	if err != nil && isLimit != errors.Is(err, runtime.ErrUnsupported) {
		u.T.Errorf("want errors.Is(err, ErrUnsupported) to be %t, for: %v", isLimit, err)
	}
}

// it is the label of the object that a case is about.
const it = `"it"`

func second[T any](_ T, err error) error { return err }

func (u user) buffer(size uint64, usage gpu.BufferUsage) *runtime.Buffer {
	u.T.Helper()
	b, err := u.CreateBuffer(runtime.BufferDescriptor{Label: "it", Size: size, Usage: usage})
	u.OK(err)
	return b
}

const (
	anyBuffer = gpu.BufferCopySrc | gpu.BufferCopyDst | gpu.BufferIndex | gpu.BufferVertex | gpu.BufferUniform |
		gpu.BufferStorage | gpu.BufferIndirect | gpu.BufferQueryResolve
	anyTexture = gpu.TextureCopySrc | gpu.TextureCopyDst | gpu.TextureBinding | gpu.TextureRenderAttachment
	transient  = gpu.TextureRenderAttachment | gpu.TextureTransientAttachment
)

type (
	textureDesc = runtime.TextureDescriptor
	viewDesc    = runtime.TextureViewDescriptor
	entry       = gpu.BindGroupLayoutEntry
	extent      = gpu.Extent3D
)

func size(w, h, d uint32) extent { return extent{Width: w, Height: h, DepthOrArrayLayers: d} }

// usual fills in what a case leaves out of a texture.
func usual(d textureDesc) textureDesc {
	d.Label, d.Size = "it", cmp.Or(d.Size, size(8, 8, 1))
	d.Format, d.Usage = cmp.Or(d.Format, gpu.FormatRGBA8Unorm), cmp.Or(d.Usage, anyTexture)
	return d
}

func (u user) texture(d textureDesc) *runtime.Texture {
	u.T.Helper()
	return u.Texture(usual(d))
}

func (u user) view(d textureDesc) *runtime.TextureView {
	u.T.Helper()
	return u.Whole(u.texture(d))
}

func (u user) foreign() user { return user{u.other, u.Rig, u.cases} }

func destroyed[T interface{ Destroy() }](resource T) T {
	resource.Destroy()
	return resource
}
