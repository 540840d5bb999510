package gpu

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// The name of a plain format spells out its channels, their size and their kind.
func TestFormatsAgreeWithTheirNames(t *testing.T) {
	plain := regexp.MustCompile(`^([rgba]+)(8|16|32)([a-z]+)(-srgb)?$`)
	seen := map[string]bool{}
	for _, f := range TextureFormats() {
		name, info := f.String(), f.Info()
		if seen[name] || info.Channels == 0 {
			t.Errorf("%s is named twice, or has no row", name)
		}
		seen[name] = true
		if linear, srgb := strings.CutSuffix(name, "-srgb"); f.Linear().String() != linear || info.SRGB != srgb {
			t.Errorf("%s: Linear is %s, and SRGB is %t", name, f.Linear(), info.SRGB)
		}
		if info.Depth != strings.Contains(name, "depth") || info.Stencil != strings.Contains(name, "stencil") {
			t.Errorf("%s: wrong aspects in %+v", name, info)
		}
		if m := plain.FindStringSubmatch(name); m != nil {
			got := fmt.Sprint(info.Channels, 8*info.BlockSize/info.Channels, " ", info.Kind)
			if want := fmt.Sprint(len(m[1]), " ", m[2], " ", m[3]); got != want {
				t.Errorf("%s: want %s, got %s", name, want, got)
			}
		}
	}
}

func TestVertexFormatsAgreeWithTheirNames(t *testing.T) {
	for f := VertexUint8; f < VertexUnorm1010102; f++ {
		info := f.Info()
		got := strings.TrimSuffix(fmt.Sprintf("%s%dx%d", info.Kind, 8*info.Size/info.Components, info.Components), "x1")
		if got != f.String() {
			t.Errorf("the facts of %s describe %s", f, got)
		}
	}
}

func TestCapabilities(t *testing.T) {
	for _, c := range []struct {
		format TextureFormat
		have   Features
		want   FormatCapabilities
	}{
		{FormatR32Float, 0, CanRender | CanMultisample | storage | CanStorageReadWrite},
		{FormatRG32Float, FeatureFloat32Filterable | FeatureFloat32Blendable, CanFilter | CanRender | CanBlend | storage},
		{FormatBGRA8Unorm, FeatureBGRA8UnormStorage, CanFilter | target | CanStorageWrite},
		{FormatR16Unorm, 0, 0},
		{FormatR16Unorm, tier1, CanRender | CanBlend | CanMultisample | storage},
		{FormatBC4RUnorm, FeatureTextureCompressionBC, CanFilter},
		{200, ^Features(0), 0},
	} {
		if got := c.format.Capabilities(c.have); got != c.want {
			t.Errorf("%s with %s: want %s, got %s", c.format, c.have, c.want, got)
		}
	}
}

func TestAspects(t *testing.T) {
	for f, want := range map[TextureFormat][3]TextureFormat{
		FormatR8Unorm:              {FormatR8Unorm, 0, 0},
		FormatStencil8:             {FormatStencil8, 0, FormatStencil8},
		FormatDepth16Unorm:         {FormatDepth16Unorm, FormatDepth16Unorm, 0},
		FormatDepth24PlusStencil8:  {FormatDepth24PlusStencil8, FormatDepth24Plus, FormatStencil8},
		FormatDepth32FloatStencil8: {FormatDepth32FloatStencil8, FormatDepth32Float, FormatStencil8},
	} {
		if got := [3]TextureFormat{f.Aspect(AspectAll), f.Aspect(AspectDepthOnly), f.Aspect(AspectStencilOnly)}; got != want {
			t.Errorf("%s: want %v, got %v", f, want, got)
		}
	}
}

// The last value of each type has the right name only if no name before it is missing.
func TestNames(t *testing.T) {
	for value, want := range map[fmt.Stringer]string{
		FeatureShaderF16 | FeatureTextureFormatsTier2: "shader-f16|texture-formats-tier2",
		BufferQueryResolve | 1<<20:                    "QUERY_RESOLVE|0x100000",
		TextureRenderAttachment:                       "RENDER_ATTACHMENT",
		TextureUsage(0):                               "none",
		StageCompute:                                  "compute",
		CanStorageReadWrite:                           "read-write",
		Texture3D:                                     "3d",
		View3D:                                        "3d",
		View3D + 1:                                    "invalid(7)",
		TextureFormat(200):                            "invalid(200)",
		VertexFormat(200):                             "invalid(200)",
		AspectStencilOnly:                             "stencil-only",
		QueryTimestamp:                                "timestamp",
		PresentImmediate:                              "immediate",
		BindingExternalTexture:                        "external-texture",
		SampleUint:                                    "uint",
		AccessReadWrite:                               "read-write",
		AddressMirrorRepeat:                           "mirror-repeat",
		FilterLinear:                                  "linear",
		CompareAlways:                                 "always",
		PointList:                                     "point-list",
		FrontCW:                                       "cw",
		CullBack:                                      "back",
		StencilDecrementWrap:                          "decrement-wrap",
		LoadKeep:                                      "load",
		StoreDiscard:                                  "discard",
		BlendMax:                                      "max",
		BlendOneMinusSrc1Alpha:                        "one-minus-src1-alpha",
		StepInstance:                                  "instance",
		IndexUint32:                                   "uint32",
	} {
		if got := value.String(); got != want {
			t.Errorf("%T: want %s, got %s", value, want, got)
		}
	}
}
