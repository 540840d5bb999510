//go:build !glint_cpu && (linux || darwin || windows) && (amd64 || arm64) && !android

package wgpu

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/glint/glint/gpu"
	"github.com/glint/glint/internal/corpus"
	"github.com/glint/glint/internal/ir/pass"
	"github.com/glint/glint/internal/testenv"
	native "github.com/glint/glint/internal/wgpunative"
	"github.com/glint/glint/reflect"
	"github.com/glint/glint/runtime/internal/driver"
	"github.com/glint/glint/shader"
)

func open(t *testing.T) *device {
	t.Helper()
	list, err := Adapters()
	if err != nil {
		testenv.Missing(t, "%v", err)
	}
	d, err := list[0].Open(driver.DeviceDescriptor{Features: list[0].Info().Features})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { d.Close() })
	return d.(*device)
}

func newBuffer(t *testing.T, d *device, contents string) driver.Buffer {
	t.Helper()
	b, err := d.CreateBuffer(&driver.BufferDescriptor{Size: 8, Usage: gpu.BufferCopySrc | gpu.BufferCopyDst, Contents: []byte(contents)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Destroy)
	return b
}

func read(t *testing.T, d *device, b driver.Buffer) string {
	t.Helper()
	reads := []driver.Read{{Buffer: b, Size: 8}}
	if _, err := d.Submit(nil, reads); err != nil {
		t.Fatal(err)
	}
	return collect(t, reads[0].Result)
}

func collect(t *testing.T, r driver.Readback) string {
	t.Helper()
	defer r.Destroy()
	if err := r.Wait(t.Context()); err != nil {
		t.Fatal(err)
	}
	data, err := r.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The runtime lets no such work through. It stands for whatever wgpu-native may refuse.
func TestRefusedWorkIsAnError(t *testing.T) {
	d := open(t)
	b := newBuffer(t, d, "glint")
	var list driver.CommandList
	list.ClearBuffer(b, 0, 8)
	list.CopyBufferToBuffer(b, 0, b, 4, 400)
	for name, try := range map[string]func() error{
		"submission": func() error {
			_, err := d.Submit([]*driver.CommandList{&list}, []driver.Read{{Buffer: b, Size: 8}})
			return err
		},
		"write": func() error { return d.WriteBuffer(b, 4, make([]byte, 64)) },
		"buffer": func() error {
			_, err := d.CreateBuffer(&driver.BufferDescriptor{Size: 1 << 62, Usage: gpu.BufferCopyDst, Contents: []byte{1}})
			return err
		},
		"texture": func() error {
			_, err := d.CreateTexture(&driver.TextureDescriptor{Format: gpu.FormatR8Unorm, Usage: gpu.TextureCopyDst})
			return err
		},
		"queries": func() error {
			_, err := d.CreateQuerySet(gpu.QueryOcclusion, 1<<20)
			return err
		},
		"window": func() error {
			_, err := d.CreateSurface(driver.SurfaceSource{})
			return err
		},
	} {
		if err := try(); !errors.Is(err, driver.ErrUnsupported) || !strings.Contains(err.Error(), "wgpu-native") {
			t.Errorf("%s: got %v, want ErrUnsupported from wgpu-native", name, err)
		}
		if got, want := read(t, d, b), "glint\x00\x00\x00"; got != want {
			t.Errorf("after the %s: got %q, want %q", name, got, want)
		}
	}
}

func TestErrorKinds(t *testing.T) {
	for _, c := range []struct {
		kind    native.ErrorType
		message string
		want    error
	}{
		{native.ErrorTypeOutOfMemory, "Out of Memory", driver.ErrOutOfMemory},
		{native.ErrorTypeValidation, "In wgpuDeviceCreateBuffer\n    Not enough memory left.\n", driver.ErrOutOfMemory},
		{native.ErrorTypeValidation, "In wgpuDeviceCreateBuffer\n    Parent device is lost\n", driver.ErrDeviceLost},
		{native.ErrorTypeInternal, "translation failed", driver.ErrUnsupported},
	} {
		d := new(device)
		if err := d.try(func(*attempt) { d.UncapturedError(c.kind, c.message) }); !errors.Is(err, c.want) {
			t.Errorf("%q: got %v, want %v", c.message, err, c.want)
		}
		called := false
		if err := d.try(func(*attempt) { called = true }); called == errors.Is(c.want, driver.ErrDeviceLost) || called != (err == nil) {
			t.Errorf("after %v: the next call is made: %v, and gives %v", c.want, called, err)
		}
	}
}

// The driver converts these by their numbers. The first and last of each stand for the rest.
func TestEnumerationsLineUp(t *testing.T) {
	for i, same := range []bool{
		native.BufferUsage(gpu.BufferQueryResolve) == native.BufferUsageQueryResolve,
		native.TextureUsage(gpu.TextureRenderAttachment) == native.TextureUsageRenderAttachment,
		native.ShaderStage(gpu.StageCompute) == native.ShaderStageCompute,
		native.CompareFunction(gpu.CompareAlways) == native.CompareFunctionAlways,
		native.TextureViewDimension(gpu.View3D) == native.TextureViewDimension3D,
		native.IndexFormat(gpu.IndexUint32) == native.IndexFormatUint32,
		native.BlendFactor(gpu.BlendOneMinusSrc1Alpha) == native.BlendFactorOneMinusSrc1Alpha,
		from(native.AddressModeClampToEdge, gpu.AddressMirrorRepeat) == native.AddressModeMirrorRepeat,
		from(native.TextureSampleTypeFloat, gpu.SampleUint) == native.TextureSampleTypeUint,
		from(native.StorageTextureAccessWriteOnly, gpu.AccessReadWrite) == native.StorageTextureAccessReadWrite,
		from(native.CullModeNone, gpu.CullBack) == native.CullModeBack,
		from(native.StencilOperationKeep, gpu.StencilDecrementWrap) == native.StencilOperationDecrementWrap,
		from(native.BlendOperationAdd, gpu.BlendMax) == native.BlendOperationMax,
	} {
		if !same {
			t.Errorf("enumeration %d differs", i)
		}
	}
	for _, f := range gpu.TextureFormats() {
		if formatOf(f) == 0 {
			t.Errorf("texture format %v has no number", f)
		}
	}
	for f := gpu.VertexUint8; f.Info().Size > 0; f++ {
		if native.VertexFormatNamed(f.String()) == 0 {
			t.Errorf("vertex format %v has no number", f)
		}
	}
}

func TestRealShadersAreAccepted(t *testing.T) {
	shaders := corpus.Real(t)
	d := open(t)
	accepted := 0
	for _, s := range shaders {
		m, err := shader.Compile(s.Name, s.WGSL)
		if err != nil {
			t.Fatal(err)
		}
		overrides := shader.Overrides{}
		for _, o := range slices.DeleteFunc(reflect.Of(m).Overrides, func(o reflect.Override) bool { return !o.Required }) {
			overrides[o.Name] = 1
		}
		for _, entry := range s.Entries {
			stage, err := m.Specialize(entry.Name, overrides)
			if err != nil {
				t.Fatal(err)
			}
			switch module, err := d.compile(s.Name, stage, pass.FixedFunction{}); {
			case err == nil:
				module.Destroy()
				accepted++
			case d.adapter.info.Features.Has(reflect.OfStage(stage).Features):
				t.Errorf("%s, %s: %v", s.Name, entry.Name, err)
			}
		}
	}
	t.Logf("wgpu-native accepts %d entry points", accepted)
}
